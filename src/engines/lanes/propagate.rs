//! Removing options by naked singles, hidden singles and locked candidates.
//!
//! A *band* is three parallel lines that share three boxes, and a *triad* is the three cells that a
//! line shares with a box. A digit goes in one triad of each line and of each box, which turns all
//! three rules into one question: in which triads must it go? A sweep asks that of the three
//! horizontal bands and then of the three vertical ones.

use pulp::Simd;

use super::bits::Bits;
use super::board::{Board, Tally};

/// What sweeps have found out about each lane.
#[derive(Clone, Copy)]
pub(super) struct Swept<S: Simd> {
    /// Some sweep met a contradiction.
    pub(super) dead: Bits<S>,
    /// The last sweep closed a cell. If it did not, it has checked all closed cells against each other.
    pub(super) progressed: Bits<S>,
}

/// What is known of one digit in one triad.
#[derive(Clone, Copy)]
struct Facts<S: Simd> {
    /// It must go in the triad, and only one of the cells can take it.
    pinned: Bits<S>,
    /// It is in a closed cell of the triad, or must go elsewhere in the line or the box.
    taken: Bits<S>,
}

/// Space for the facts of one band, by digit and triad.
pub(super) struct Sweeper<S: Simd> {
    simd: S,
    facts: [[Facts<S>; 9]; 9],
}

/// The cells of a band whose lines are `LINE` apart and whose cells are `STEP` apart.
struct Band<'a, S: Simd, const LINE: usize, const STEP: usize> {
    live: &'a mut [[Bits<S>; 9]],
    open: &'a mut [Bits<S>],
}

impl<S: Simd> Sweeper<S> {
    pub(super) fn new(simd: S) -> Self {
        Self { simd, facts: [[Facts { pinned: Bits::none(simd), taken: Bits::none(simd) }; 9]; 9] }
    }

    #[inline(always)]
    pub(super) fn sweep(&mut self, board: &mut Board<S>, times: usize) -> Swept<S> {
        let mut swept = Swept { dead: Bits::none(self.simd), progressed: Bits::none(self.simd) };
        for _ in 0..times {
            swept.progressed = Bits::none(self.simd);
            for band in 0..3 {
                self.narrow(Band::<S, 9, 1>::new(board, 27 * band), &mut swept);
            }
            for band in 0..3 {
                self.narrow(Band::<S, 1, 9>::new(board, 3 * band), &mut swept);
            }
        }
        swept
    }

    #[inline(always)]
    fn narrow<const LINE: usize, const STEP: usize>(
        &mut self,
        mut band: Band<S, LINE, STEP>,
        swept: &mut Swept<S>,
    ) {
        for (digit, facts) in self.facts.iter_mut().enumerate() {
            swept.dead |= band.study(digit, facts);
        }
        for triad in 0..9 {
            band.apply(triad, &self.facts, swept);
        }
    }
}

/// Triads are numbered line by line. These are the two others in a triad's line, and in its box.
const IN_LINE: [[usize; 2]; 9] = [[1, 2], [0, 2], [0, 1], [4, 5], [3, 5], [3, 4], [7, 8], [6, 8], [6, 7]];
const IN_BOX: [[usize; 2]; 9] = [[3, 6], [4, 7], [5, 8], [0, 6], [1, 7], [2, 8], [0, 3], [1, 4], [2, 5]];

impl<'a, S: Simd, const LINE: usize, const STEP: usize> Band<'a, S, LINE, STEP> {
    #[inline(always)]
    fn new(board: &'a mut Board<S>, first: usize) -> Self {
        let span = first..first + 2 * LINE + 8 * STEP + 1;
        Self { live: &mut board.live[span.clone()], open: &mut board.open[span] }
    }

    #[inline(always)]
    fn cells_of(triad: usize) -> [usize; 3] {
        let first = triad / 3 * LINE + triad % 3 * 3 * STEP;
        [first, first + STEP, first + 2 * STEP]
    }

    /// Works out the `facts` of `digit`, and returns the lanes in which they contradict each other.
    #[inline(always)]
    fn study(&self, digit: usize, facts: &mut [Facts<S>; 9]) -> Bits<S> {
        let none = self.open[0].cleared();
        let (mut possible, mut several, mut placed) = ([none; 9], [none; 9], [none; 9]);
        for triad in 0..9 {
            let [a, b, c] = Self::cells_of(triad);
            let [x, y, z] = [self.live[a][digit], self.live[b][digit], self.live[c][digit]];
            possible[triad] = x | y | z;
            several[triad] = Bits::majority(x, y, z);
            placed[triad] = (x & !self.open[a]) | (y & !self.open[b]) | (z & !self.open[c]);
        }
        let mut must = [none; 9];
        for triad in 0..9 {
            let ([a, b], [c, d]) = (IN_LINE[triad], IN_BOX[triad]);
            must[triad] = placed[triad] | !((possible[a] | possible[b]) & (possible[c] | possible[d]));
        }
        let mut dead = none;
        for triad in 0..9 {
            let ([a, b], [c, d]) = (IN_LINE[triad], IN_BOX[triad]);
            let elsewhere = must[a] | must[b] | must[c] | must[d];
            // This also catches a digit with no place in a line or a box: it "must" go in all three triads.
            dead |= must[triad] & elsewhere;
            facts[triad] = Facts { pinned: must[triad] & !several[triad], taken: placed[triad] | elsewhere };
        }
        dead
    }

    /// Removes from the cells of `triad` the options that the facts rule out.
    #[inline(always)]
    fn apply(&mut self, triad: usize, facts: &[[Facts<S>; 9]; 9], swept: &mut Swept<S>) {
        for cell in Self::cells_of(triad) {
            let (live, was_open) = (&mut self.live[cell], self.open[cell]);
            let mut is_pinned = was_open.cleared();
            for digit in 0..9 {
                is_pinned |= live[digit] & facts[digit][triad].pinned;
            }
            // A closed cell keeps its digit, a pinned one what is pinned, and any other what is not taken.
            let is_free = was_open & !is_pinned;
            let mut left = Tally::new(was_open.simd());
            for digit in 0..9 {
                let Facts { pinned, taken } = facts[digit][triad];
                live[digit] &= !was_open | pinned | (is_free & !taken);
                left.add(live[digit]);
            }
            swept.dead |= !left.once;
            swept.progressed |= was_open & !left.twice;
            self.open[cell] = left.twice;
        }
    }
}
