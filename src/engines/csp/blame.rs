//! Steering a hard search toward the cells that take part in its conflicts.
//!
//! Without this, a contradiction among cells with many candidates is found again under every guess
//! made elsewhere. Restarts throw away the guesses that were made before the blame was known.

use std::cmp::Ordering;

use super::marks::Conflict;
use crate::sudoku::{CellId, DigitSet, Shape};

/// A search is hard after this many conflicts with no solution between them.
/// Unit tests lower it, so that their small searches restart too.
const PATIENCE: u64 = if cfg!(test) { 3 } else { 1000 };
/// The conflicts between the first two restarts. Each later run is half as long again.
const SHORTEST_RUN: u64 = if cfg!(test) { 2 } else { 100 };

#[derive(Default)]
pub(super) struct Blame {
    of_cell: Vec<u64>,
    /// Since the last solution.
    conflicts: u64,
    is_hard: bool,
    /// After a solution there are no restarts, which would report it again.
    has_solution: bool,
    next_restart: u64,
    run: u64,
}

impl Blame {
    pub(super) fn reset(&mut self, shape: &Shape) {
        let mut of_cell = std::mem::take(&mut self.of_cell);
        of_cell.clear();
        of_cell.resize(shape.cell_count(), 1);
        *self = Self { of_cell, next_restart: PATIENCE, run: SHORTEST_RUN, ..Self::default() };
    }

    pub(super) fn is_hard(&self) -> bool {
        self.is_hard
    }

    pub(super) fn note_solution(&mut self) {
        (self.conflicts, self.has_solution) = (0, true);
    }

    /// Blames the cells of `conflict`, and returns whether to restart.
    pub(super) fn record(&mut self, conflict: Conflict, shape: &Shape) -> bool {
        let cells = match &conflict {
            Conflict::Cell(cell) => std::slice::from_ref(cell),
            Conflict::House(house) => shape.cells_of(*house),
        };
        for cell in cells {
            self.of_cell[cell.index()] += 1;
        }
        self.conflicts += 1;
        self.is_hard |= self.conflicts >= PATIENCE;
        let restart = !self.has_solution && self.conflicts == self.next_restart;
        if restart {
            self.next_restart += self.run;
            self.run += self.run / 2;
        }
        restart
    }

    /// Orders two cells by their number of candidates divided by their blame.
    pub(super) fn compare(&self, a: (CellId, DigitSet), b: (CellId, DigitSet)) -> Ordering {
        let scaled = |digits: DigitSet, other: CellId| digits.len() as u64 * self.of_cell[other.index()];
        scaled(a.1, b.0).cmp(&scaled(b.1, a.0))
    }
}
