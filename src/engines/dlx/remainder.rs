//! The part of the cover matrix that a puzzle's givens and forced moves leave.

use super::forced::{Blank, Forced};
use crate::cover::{ItemId, ItemKind, OptionId, Problem};
use crate::sudoku::{CellId, Digit, Shape};

/// Its items and options are in the order of the whole [`Matrix`](super::matrix::Matrix).
pub(super) struct Remainder {
    problem: Problem,
    /// By option.
    moves: Vec<(CellId, Digit)>,
    /// By house and digit. Only the entries for missing digits mean anything.
    items: Vec<ItemId>,
}

impl Remainder {
    pub(super) fn new() -> Self {
        Self { problem: Problem::new(), moves: Vec::new(), items: Vec::new() }
    }

    pub(super) fn load(&mut self, shape: &Shape, forced: &Forced) {
        let Self { problem, moves, items } = self;
        let size = shape.size();
        problem.clear();
        moves.clear();
        items.resize(shape.house_count() * size, ItemId::default());
        forced.blanks().iter().for_each(|_| _ = problem.add_item(ItemKind::Primary));
        for house in shape.house_ids() {
            for digit in (shape.digits() - forced.placed_in(house)).iter() {
                items[house.index() * size + digit.index()] = problem.add_item(ItemKind::Primary);
            }
        }
        for (index, &Blank { cell, digits }) in forced.blanks().iter().enumerate() {
            let houses = shape.houses_of(cell);
            for digit in digits.iter() {
                let in_houses = houses.iter().map(|house| items[house.index() * size + digit.index()]);
                problem.add_option(std::iter::once(ItemId::new(index)).chain(in_houses));
                moves.push((cell, digit));
            }
        }
    }

    pub(super) fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(super) fn decode(&self, option: OptionId) -> (CellId, Digit) {
        self.moves[option.index()]
    }
}
