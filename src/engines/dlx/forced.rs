//! The moves that are forced before any choice: a cell with one digit, or a digit with one place in a house.
//!
//! These are the items of size 1, which Algorithm X would take first anyway. Taking them on digit
//! sets spares linking the options that they would at once remove.

use std::hint::select_unpredictable;

use crate::sudoku::{CellId, Digit, DigitSet, Grid, HouseId, Puzzle, Shape};

/// A cell that is still to be filled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blank {
    pub(super) cell: CellId,
    pub(super) digits: DigitSet,
    /// Its houses, if it has the usual three. A loop of known length is twice as fast.
    pub(super) usual_houses: Option<[HouseId; 3]>,
}

impl Blank {
    #[inline(always)]
    fn for_each_house(&self, shape: &Shape, visit: impl FnMut(HouseId)) {
        match &self.usual_houses {
            Some(houses) => houses.iter().copied().for_each(visit),
            None => shape.houses_of(self.cell).iter().copied().for_each(visit),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct House {
    placed: DigitSet,
    /// The digits that had one place in the last round. They cannot have gained another.
    lone: DigitSet,
    /// The digits that have had a place so far in this round, and those that have had several.
    once: DigitSet,
    twice: DigitSet,
}

#[derive(Debug, Default)]
pub(super) struct Forced {
    houses: Vec<House>,
    blanks: Vec<Blank>,
}

impl Forced {
    /// Puts the givens and the forced digits in `grid`. Returns false if the givens clash.
    pub(super) fn settle(&mut self, puzzle: &Puzzle, grid: &mut Grid) -> bool {
        let shape = puzzle.shape();
        self.houses.clear();
        self.houses.resize(shape.house_count(), House::default());
        self.blanks.clear();
        let mut clashes = DigitSet::EMPTY;
        for (cell, &digits) in shape.cell_ids().zip(puzzle.marks()) {
            let blank = Blank { cell, digits, usual_houses: shape.houses_of(cell).try_into().ok() };
            match digits.single() {
                Some(digit) => clashes = clashes | place(shape, &mut self.houses, grid, &blank, digit),
                None => self.blanks.push(blank),
            }
        }
        if !clashes.is_empty() {
            return false;
        }
        // A round that fills nothing may still find lone digits for the next.
        let mut was_fruitful = true;
        while !self.blanks.is_empty() {
            let is_fruitful = self.take_singles(shape, grid);
            if !(self.find_lone_digits() && was_fruitful || is_fruitful) {
                break;
            }
            was_fruitful = is_fruitful;
        }
        true
    }

    /// The cells that are left, in order. One may have no digits, or a house may have no place for one.
    pub(super) fn blanks(&self) -> &[Blank] {
        &self.blanks
    }

    pub(super) fn placed_in(&self, house: HouseId) -> DigitSet {
        self.houses[house.index()].placed
    }

    /// Goes once round the blanks, and returns whether it filled any.
    fn take_singles(&mut self, shape: &Shape, grid: &mut Grid) -> bool {
        let (houses, blanks, mut kept) = (&mut self.houses[..], &mut self.blanks[..], 0);
        for at in 0..blanks.len() {
            let (blank, mut lone) = (blanks[at], DigitSet::EMPTY);
            let mut digits = blank.digits;
            blank.for_each_house(shape, |house| {
                (digits, lone) = (digits - houses[house.index()].placed, lone | houses[house.index()].lone);
            });
            let forced = select_unpredictable((digits & lone).is_empty(), digits, digits & lone);
            if let Some(digit) = forced.single() {
                place(shape, houses, grid, &blank, digit);
                continue;
            }
            blank.for_each_house(shape, |house| {
                let House { once, twice, .. } = &mut houses[house.index()];
                (*once, *twice) = (*once | digits, *twice | *once & digits);
            });
            blanks[kept] = Blank { digits, ..blank };
            kept += 1;
        }
        let is_fruitful = kept < blanks.len();
        self.blanks.truncate(kept);
        is_fruitful
    }

    /// Ends a round, and returns whether any house has a digit with one place.
    fn find_lone_digits(&mut self) -> bool {
        let mut any = DigitSet::EMPTY;
        for house in &mut self.houses {
            let House { placed, once, twice, .. } = *house;
            *house = House { placed, lone: once - twice - placed, ..House::default() };
            any = any | house.lone;
        }
        !any.is_empty()
    }
}

/// Returns `digit` as a set if one of the houses had it already.
#[inline(always)]
fn place(shape: &Shape, houses: &mut [House], grid: &mut Grid, blank: &Blank, digit: Digit) -> DigitSet {
    grid.place(blank.cell, digit);
    let mut before = DigitSet::EMPTY;
    blank.for_each_house(shape, |house| {
        let placed = &mut houses[house.index()].placed;
        (before, *placed) = (before | *placed, *placed | digit.into());
    });
    before & digit.into()
}
