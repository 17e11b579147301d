//! A digit with one place in a house goes there.

use super::prelude::*;

struct HiddenSingle {
    house: HouseId,
    mark: Mark,
}

pub(in crate::logic) fn find(board: &Board, findings: &mut Findings) -> ControlFlow<()> {
    // People scan the boxes first, and a shape lists them after its rows and columns.
    let (houses, lines) = (|| board.shape().house_ids(), 2 * board.shape().size());
    find_in(board, houses().skip(lines).chain(houses().take(lines)), findings)
}

pub(in crate::logic) fn find_in(
    board: &Board,
    mut houses: impl Iterator<Item = HouseId>,
    findings: &mut Findings,
) -> ControlFlow<()> {
    houses.try_for_each(|house| {
        for digit in board.missing(house).iter() {
            if let Some(place) = board.places(house, digit).single() {
                let mark = Mark { cell: board.geometry.members(house)[place], digit };
                findings.place(mark, HiddenSingle { house, mark })?;
            }
        }
        Continue(())
    })
}

impl Pattern for HiddenSingle {
    fn reason(&self, words: &Words<'_>) -> String {
        format!("{} has only one place left in {}", words.digit(self.mark.digit), words.house(self.house))
    }

    fn proof(&self, board: &Board) -> Proof {
        Proof::single(Constraint::House(self.house, self.mark.digit), self.mark, board)
    }
}
