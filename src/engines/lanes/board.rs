//! The live options of every lane.

use pulp::Simd;

use super::bits::{Bits, boxed_array};
use super::number::Nibble;
use super::transpose::Slices;

pub(super) struct Board<S: Simd> {
    /// For each cell and digit, the lanes in which that option is live.
    pub(super) live: Box<[[Bits<S>; 9]; 81]>,
    /// For each cell, the lanes in which it has two or more live options. In the rest it is *closed*.
    pub(super) open: Box<[Bits<S>; 81]>,
}

/// Tells apart the lanes that are in none, one, and more of the sets that it is shown.
#[derive(Clone, Copy)]
pub(super) struct Tally<S: Simd> {
    pub(super) once: Bits<S>,
    pub(super) twice: Bits<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { once: Bits::none(simd), twice: Bits::none(simd) }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, set: Bits<S>) {
        self.twice |= self.once & set;
        self.once |= set;
    }
}

impl<S: Simd> Board<S> {
    pub(super) fn new(simd: S) -> Self {
        Self { live: boxed_array([Bits::none(simd); 9]), open: boxed_array(Bits::none(simd)) }
    }

    /// Starts the puzzles in `givens` in `lanes`, and leaves the other lanes as they are.
    #[inline(always)]
    pub(super) fn load(&mut self, lanes: Bits<S>, givens: &Slices<S>) {
        for cell in 0..81 {
            let digits = givens.get(cell).decode();
            let blank = !Bits::union(&digits);
            for (live, given) in self.live[cell].iter_mut().zip(digits) {
                *live = lanes.select(given | blank, *live);
            }
            self.open[cell] = lanes.select(blank, self.open[cell]);
        }
    }

    /// Copies the grids in `lanes`, which must have no open cell, to `solutions`.
    #[inline(always)]
    pub(super) fn save(&self, lanes: Bits<S>, solutions: &mut Slices<S>) {
        for cell in 0..81 {
            let mut value = solutions.get(cell);
            value.assign(lanes, &Nibble::encode(&self.live[cell]));
            solutions.set(cell, value);
        }
    }
}
