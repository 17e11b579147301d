//! The cover matrix searched by the textbook's Algorithm X, with each node reported.

use super::matrix::Matrix;
use crate::cover::{Choice, Textbook};
use crate::engines::Outcome;
use crate::engines::trace::{Move, Traced, Visit, Watcher};
use crate::stop::Step;
use crate::sudoku::{Puzzle, Shape};

pub(crate) struct TracedDlx {
    matrix: Matrix,
    search: Textbook,
}

impl TracedDlx {
    pub(crate) fn new(shape: &Shape) -> Self {
        Self { matrix: Matrix::new(shape), search: Textbook::default() }
    }
}

impl Traced for TracedDlx {
    fn trace(&mut self, puzzle: &Puzzle, watch: Watcher<'_>) -> Outcome {
        let (matrix, mut grid) = (&self.matrix, super::givens_of(puzzle));
        // The last digit tried in each cell is the one that it has in the solution.
        let mut follow = |Choice { depth, option, is_forced }| {
            let (cell, digit) = matrix.decode(option);
            grid.place(cell, digit);
            watch(Visit { depth, cell, digit, how: if is_forced { Move::Forced } else { Move::Guess } })
        };
        match self.search.solve(matrix.problem(), matrix.chosen(puzzle), matrix.allowed(puzzle), &mut follow)
        {
            Step::Solution => Outcome::Solved(grid),
            Step::Exhausted => Outcome::Unsolvable,
            Step::Stopped => Outcome::Unknown,
        }
    }
}
