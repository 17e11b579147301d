//! A cell with one mark holds that digit.

use super::prelude::*;

struct NakedSingle(Mark);

pub(in crate::logic) fn find(board: &Board, findings: &mut Findings) -> ControlFlow<()> {
    for cell in board.shape().cell_ids() {
        if let Some(digit) = board.marks(cell).single() {
            findings.place(Mark { cell, digit }, NakedSingle(Mark { cell, digit }))?;
        }
    }
    Continue(())
}

impl Pattern for NakedSingle {
    fn reason(&self, words: &Words<'_>) -> String {
        format!("{} has only one digit left", words.cell(self.0.cell))
    }

    fn proof(&self, board: &Board) -> Proof {
        Proof::single(Constraint::Cell(self.0.cell), self.0, board)
    }
}
