//! Two parallel strings that stand on one cross line. The digit leaves the cells that see both tops.

use super::prelude::*;
use super::strings::{report, ties};

pub(in crate::logic) fn find(board: &Board, findings: &mut Findings) -> ControlFlow<()> {
    let Some([rows, columns]) = &board.geometry.lines else { return Continue(()) };
    for digit in board.shape().digits().iter() {
        for (along, across) in [(rows, columns), (columns, rows)] {
            let cross_line = |one, other| {
                let mut houses = board.shape().houses_of(one).iter().copied();
                houses.find(|&house| board.geometry.is_in(other, house) && across.contains(&house))
            };
            let towers = ties(board, along, digit);
            for (index, &one) in towers.iter().enumerate() {
                for &other in towers[index + 1..].iter().filter(|other| other.line != one.line) {
                    // Towers of equal height are an X-wing.
                    if let Some(ground) = cross_line(one.near, other.near)
                        && cross_line(one.far, other.far).is_none()
                    {
                        report(board, digit, [one, other], ground, findings)?;
                    }
                }
            }
        }
    }
    Continue(())
}
