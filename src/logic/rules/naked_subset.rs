//! If n cells of a house have only n digits among them, those digits leave its other cells.
//!
//! No cell need have them all: 12, 23 and 13 are a triple.

use smallvec::SmallVec;

use super::prelude::*;

struct NakedSubset {
    house: HouseId,
    cells: SmallVec<[CellId; 4]>,
    digits: DigitSet,
}

pub(in crate::logic) fn find(board: &Board, count: usize, findings: &mut Findings) -> ControlFlow<()> {
    for house in board.shape().house_ids().filter(|&house| board.missing(house).len() > count) {
        let marks = board.geometry.members(house).iter().map(|&cell| board.marks(cell).into());
        tight_sets(marks, count, |tight| {
            let (cells, digits) =
                (board.geometry.cells_at(house, tight.chosen).collect(), tight.union.digits());
            let elsewhere = |digit| board.marks_at(house, digit, board.places(house, digit) - tight.chosen);
            findings.remove(digits.iter().flat_map(elsewhere), NakedSubset { house, cells, digits })
        })?;
    }
    Continue(())
}

impl Pattern for NakedSubset {
    fn reason(&self, words: &Words<'_>) -> String {
        let (cells, digits) = (words.cells(self.cells.iter().copied()), words.digits(self.digits, "and"));
        format!("{cells} can hold only {digits}, which uses those up in {}", words.house(self.house))
    }

    fn proof(&self, _: &Board) -> Proof {
        let digits = self.digits.iter().map(|digit| Constraint::House(self.house, digit));
        Proof::within(self.cells.iter().copied().map(Constraint::Cell).collect(), digits.collect())
    }
}
