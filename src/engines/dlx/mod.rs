//! The `dlx` engine: a puzzle as an exact-cover problem, searched on dancing links.

mod matrix;
mod text;
mod trace;

pub use text::encode;
pub(crate) use trace::TracedDlx;

use super::finding::Backtracker;
use crate::count::Tally;
use crate::cover::{Branching, MemoPlan, Search};
use crate::stop::{Step, Stop};
use crate::sudoku::{Digit, Grid, Puzzle, Shape};
use matrix::Matrix;

pub(super) struct Dlx {
    /// The matrix of the latest puzzle's shape.
    matrix: Matrix,
    search: Search,
    /// The givens, with any digit in the cells that the search fills.
    givens: Grid,
}

impl Dlx {
    pub(super) fn new(shape: &Shape) -> Self {
        let givens = Grid::of_ones(shape.size());
        Self { matrix: Matrix::new(shape), search: Search::default(), givens }
    }
}

impl Backtracker for Dlx {
    fn start(&mut self, puzzle: &Puzzle) {
        let shape = puzzle.shape();
        if self.matrix.shape() != shape {
            self.matrix = Matrix::new(shape);
        }
        let (matrix, branching) = (&self.matrix, Branching::Adaptive { leading: shape.cell_count() });
        self.search.start(matrix.problem(), branching, matrix.chosen(puzzle), matrix.allowed(puzzle));
        self.givens = givens_of(puzzle);
    }

    fn advance(&mut self, stop: &Stop) -> Step {
        self.search.advance(stop)
    }

    fn count_on(&mut self, plan: &MemoPlan, limit: Option<u64>, stop: &Stop) -> Option<(Step, Tally)> {
        Some((self.search.count(self.matrix.problem(), plan, limit, stop), self.search.found()))
    }

    fn end_count(&mut self) {
        self.search.forget();
    }

    fn grid(&self) -> Grid {
        let mut grid = self.givens.clone();
        for option in self.search.path() {
            let (cell, digit) = self.matrix.decode(option);
            grid.place(cell, digit);
        }
        grid
    }
}

/// The givens, with any digit in the other cells.
fn givens_of(puzzle: &Puzzle) -> Grid {
    let digits = puzzle.marks().iter().map(|marks| marks.lowest().unwrap_or(Digit::from_index(0)));
    Grid::from_digits(puzzle.shape().size(), digits)
}
