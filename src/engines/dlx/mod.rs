//! The `dlx` engine: a puzzle as an exact-cover problem, searched on dancing links.

mod matrix;
mod text;

pub use text::encode;

use super::finding::Backtracker;
use crate::cover::{Branching, Search};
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
        let matrix = &self.matrix;
        let cells = || shape.cell_ids().map(|cell| (cell, puzzle.marks_of(cell)));
        let chosen = cells().filter_map(|(cell, marks)| Some(matrix.option(cell, marks.single()?)));
        let allowed = cells()
            .filter(|(_, marks)| marks.single().is_none())
            .flat_map(|(cell, marks)| marks.iter().map(move |digit| matrix.option(cell, digit)));
        self.search.start(
            matrix.problem(),
            Branching::Adaptive { leading: shape.cell_count() },
            chosen,
            allowed,
        );

        let digits = cells().map(|(_, marks)| marks.lowest().unwrap_or(Digit::from_index(0)));
        self.givens = Grid::from_digits(shape.size(), digits);
    }

    fn advance(&mut self, stop: &Stop) -> Step {
        self.search.advance(stop)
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
