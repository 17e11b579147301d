//! A string in a row and one in a column, tied in a box. The digit leaves the cells that see both far ends.

use super::prelude::*;
use super::strings::{report, ties};

pub(in crate::logic) fn find(board: &Board, findings: &mut Findings) -> ControlFlow<()> {
    let Some([rows, columns]) = &board.geometry.lines else { return Continue(()) };
    for digit in board.shape().digits().iter() {
        let in_columns = ties(board, columns, digit);
        for row in ties(board, rows, digit) {
            let is_apart = |cell| !board.geometry.is_in(cell, row.line);
            for &column in in_columns.iter().filter(|column| is_apart(column.near) && is_apart(column.far)) {
                if let Some(knot) = board.geometry.shared_house(row.near, column.near) {
                    report(board, digit, [row, column], knot, findings)?;
                }
            }
        }
    }
    Continue(())
}
