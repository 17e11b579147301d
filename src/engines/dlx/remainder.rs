//! The part of the cover matrix that a puzzle's givens and forced moves leave.

use super::forced::{Blank, Forced};
use crate::cover::{ItemId, OptionId, Problem};
use crate::sudoku::{CellId, Digit, HouseId, Shape};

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
        moves.clear();
        items.resize(shape.house_count() * size, ItemId::default());
        let mut item_count = forced.blanks().len();
        for (house, items) in shape.house_ids().zip(items.chunks_exact_mut(size)) {
            for digit in (shape.digits() - forced.placed_in(house)).iter() {
                items[digit.index()] = ItemId::new(item_count);
                item_count += 1;
            }
        }
        problem.reset(item_count);
        for (index, &Blank { cell, digits, usual_houses }) in forced.blanks().iter().enumerate() {
            for digit in digits.iter() {
                let (own, item) =
                    (ItemId::new(index), |house: &HouseId| items[house.index() * size + digit.index()]);
                match &usual_houses {
                    Some([row, column, region]) => {
                        problem.add_option([own, item(row), item(column), item(region)])
                    }
                    None => {
                        problem.add_option(std::iter::once(own).chain(shape.houses_of(cell).iter().map(item)))
                    }
                };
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
