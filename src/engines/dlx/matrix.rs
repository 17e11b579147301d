//! The cover matrix of a shape.
//!
//! There is an option for each cell and digit, and it covers "this cell has a digit" and, for each
//! house of the cell, "this house has this digit". The classic shape has 729 options and 324 items.

use crate::cover::{ItemId, ItemKind, OptionId, Problem};
use crate::sudoku::{CellId, Digit, HouseId, Puzzle, Shape};

/// What an item demands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Constraint {
    CellIsFilled(CellId),
    HouseHasDigit(HouseId, Digit),
}

pub(super) struct Matrix {
    shape: Shape,
    problem: Problem,
    /// By item.
    constraints: Vec<Constraint>,
}

impl Matrix {
    pub(super) fn new(shape: &Shape) -> Self {
        let mut constraints: Vec<_> = shape.cell_ids().map(Constraint::CellIsFilled).collect();
        for house in shape.house_ids() {
            constraints.extend(shape.digits().iter().map(|digit| Constraint::HouseHasDigit(house, digit)));
        }
        let mut problem = Problem::new();
        let items: Vec<_> = constraints.iter().map(|_| problem.add_item(ItemKind::Primary)).collect();
        let (cell_items, house_items) = items.split_at(shape.cell_count());
        for cell in shape.cell_ids() {
            for digit in shape.digits().iter() {
                let in_house = |house: &HouseId| house_items[house.index() * shape.size() + digit.index()];
                let houses = shape.houses_of(cell).iter().map(in_house);
                problem.add_option(std::iter::once(cell_items[cell.index()]).chain(houses));
            }
        }
        Self { shape: shape.clone(), problem, constraints }
    }

    pub(super) fn shape(&self) -> &Shape {
        &self.shape
    }

    pub(super) fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(super) fn constraint(&self, item: ItemId) -> Constraint {
        self.constraints[item.index()]
    }

    pub(super) fn option(&self, cell: CellId, digit: Digit) -> OptionId {
        OptionId::new(cell.index() * self.shape.size() + digit.index())
    }

    /// The options of the puzzle's givens.
    pub(super) fn chosen(&self, puzzle: &Puzzle) -> impl Iterator<Item = OptionId> {
        self.shape.cell_ids().filter_map(|cell| Some(self.option(cell, puzzle.marks_of(cell).single()?)))
    }

    /// The options of the candidates of all other cells.
    pub(super) fn allowed(&self, puzzle: &Puzzle) -> impl Iterator<Item = OptionId> {
        let open = self.shape.cell_ids().filter(|&cell| puzzle.marks_of(cell).single().is_none());
        open.flat_map(move |cell| puzzle.marks_of(cell).iter().map(move |digit| self.option(cell, digit)))
    }

    /// The options of the candidates of all cells. Checkpoints rely on their order.
    pub(super) fn candidates(&self, puzzle: &Puzzle) -> impl Iterator<Item = OptionId> {
        let of_cell = move |cell| puzzle.marks_of(cell).iter().map(move |digit| self.option(cell, digit));
        self.shape.cell_ids().flat_map(of_cell)
    }

    /// The inverse of [`Matrix::option`].
    pub(super) fn decode(&self, option: OptionId) -> (CellId, Digit) {
        let size = self.shape.size();
        (CellId::new(option.index() / size), Digit::from_index(option.index() % size))
    }
}

/// A puzzle as an exact-cover problem, with the items and options that [`encode`](crate::engines::encode) prints.
///
/// It has the same number of solutions, so this is the way to give its count a checkpoint or shards.
///
/// ```
/// use quadrille::{Puzzle, Shape, cover};
///
/// let problem = cover::Problem::from(&Puzzle::empty(&Shape::boxes(2, 2)?));
/// assert_eq!(cover::Solver::new().count(&problem).exact(), Some(288));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl From<&Puzzle> for Problem {
    fn from(puzzle: &Puzzle) -> Self {
        let (matrix, mut problem) = (Matrix::new(puzzle.shape()), Self::new());
        problem.reset(matrix.problem.item_count());
        problem.set_leading(matrix.shape.cell_count());
        for option in matrix.candidates(puzzle) {
            problem.add_option(matrix.problem.items_of(option).iter().copied());
        }
        problem
    }
}
