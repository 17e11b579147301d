//! A wing whose pivot is X or Y. Z leaves the cells that see both pincers.

use super::prelude::*;
use super::wing;

pub(in crate::logic) fn find(board: &Board, findings: &mut Findings) -> ControlFlow<()> {
    for pivot in board.shape().cell_ids().filter(|&cell| board.marks(cell).len() == 2) {
        wing::around(board, pivot, |wing| findings.remove(seen_by_all(board, wing.z, &wing.ends()), wing))?;
    }
    Continue(())
}
