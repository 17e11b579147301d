//! The moves that are forced before any choice: a cell with one digit, or a digit with one place in a house.
//!
//! These are the items of size 1, which Algorithm X would take first anyway. Taking them on digit
//! sets spares linking the options that they would at once remove.

use crate::sudoku::{CellId, Digit, DigitSet, Grid, HouseId, Puzzle, Shape};

/// A cell that is still to be filled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blank {
    pub(super) cell: CellId,
    pub(super) digits: DigitSet,
}

#[derive(Clone, Copy, Debug, Default)]
struct House {
    placed: DigitSet,
    /// The digits that have a place among the blanks, and those that have several.
    once: DigitSet,
    twice: DigitSet,
}

#[derive(Debug, Default)]
pub(super) struct Forced {
    houses: Vec<House>,
    blanks: Vec<Blank>,
}

impl Forced {
    /// Puts the givens and the forced digits in `grid`. Returns false if they contradict each other.
    pub(super) fn settle(&mut self, puzzle: &Puzzle, grid: &mut Grid) -> bool {
        let shape = puzzle.shape();
        self.houses.clear();
        self.houses.resize(shape.house_count(), House::default());
        self.blanks.clear();
        let mut clashes = DigitSet::EMPTY;
        for (cell, &digits) in shape.cell_ids().zip(puzzle.marks()) {
            if let Some(digit) = digits.single() {
                clashes = clashes | self.placed_near(shape, cell) & digits;
                self.place(shape, grid, cell, digit);
            } else {
                self.blanks.push(Blank { cell, digits });
            }
        }
        if !clashes.is_empty() {
            return false;
        }
        loop {
            let before = self.blanks.len();
            self.take_singles(shape, grid);
            if self.blanks.len() == before {
                self.keep_lone_places(shape);
                self.take_singles(shape, grid);
                if self.blanks.len() == before {
                    return true;
                }
            }
        }
    }

    /// The cells that are left, in order. One may have no digits, or a house may have no place for one.
    pub(super) fn blanks(&self) -> &[Blank] {
        &self.blanks
    }

    pub(super) fn placed_in(&self, house: HouseId) -> DigitSet {
        self.houses[house.index()].placed
    }

    fn placed_near(&self, shape: &Shape, cell: CellId) -> DigitSet {
        shape.houses_of(cell).iter().fold(DigitSet::EMPTY, |placed, &house| placed | self.placed_in(house))
    }

    fn place(&mut self, shape: &Shape, grid: &mut Grid, cell: CellId, digit: Digit) {
        grid.place(cell, digit);
        for house in shape.houses_of(cell) {
            let placed = &mut self.houses[house.index()].placed;
            *placed = *placed | digit.into();
        }
    }

    /// Narrows each blank by what is placed, and fills those that have one digit left.
    fn take_singles(&mut self, shape: &Shape, grid: &mut Grid) {
        let mut kept = 0;
        for at in 0..self.blanks.len() {
            let Blank { cell, digits } = self.blanks[at];
            let digits = digits - self.placed_near(shape, cell);
            if let Some(digit) = digits.single() {
                self.place(shape, grid, cell, digit);
            } else {
                self.blanks[kept] = Blank { cell, digits };
                kept += 1;
            }
        }
        self.blanks.truncate(kept);
    }

    /// Leaves each blank that is the only place for a digit in some house with just that digit.
    fn keep_lone_places(&mut self, shape: &Shape) {
        self.houses.iter_mut().for_each(|house| *house = House { placed: house.placed, ..House::default() });
        for &Blank { cell, digits } in &self.blanks {
            for house in shape.houses_of(cell) {
                let House { once, twice, .. } = &mut self.houses[house.index()];
                (*once, *twice) = (*once | digits, *twice | *once & digits);
            }
        }
        for Blank { cell, digits } in &mut self.blanks {
            let houses = shape.houses_of(*cell).iter().map(|house| &self.houses[house.index()]);
            let shared = houses.fold(*digits, |shared, house| shared & house.twice);
            // Of two such digits the other is left with no place, which the search finds at once.
            *digits = (*digits - shared).lowest().map_or(*digits, DigitSet::from);
        }
    }
}
