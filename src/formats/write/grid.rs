//! A solution as cells, as numbers, or drawn in rows.

use crate::sudoku::{Grid, Shape};

#[inline]
pub(super) fn write_cells(out: &mut Vec<u8>, grid: &Grid) {
    out.extend(grid.values().iter().map(|value| b'0' + value));
}

pub(super) fn write_numbers(out: &mut Vec<u8>, grid: &Grid) {
    out.extend(grid.values().iter().flat_map(|value| [b'0' + value, b' ']));
    out.pop();
}

/// Writes whole lines, with rulers around the boxes.
pub(super) fn write_rows(out: &mut Vec<u8>, grid: &Grid, shape: &Shape) {
    let size = grid.size();
    let (box_rows, box_columns) = shape.box_size().unwrap_or((size, size));
    let ruler = format!("+{}", "-".repeat(2 * box_columns + 1)).repeat(size / box_columns) + "+\n";
    out.extend_from_slice(ruler.as_bytes());
    for band in grid.values().chunks(size * box_rows) {
        for row in band.chunks(size) {
            for part in row.chunks(box_columns) {
                out.extend_from_slice(b"| ");
                out.extend(part.iter().flat_map(|value| [b'0' + value, b' ']));
            }
            out.extend_from_slice(b"|\n");
        }
        out.extend_from_slice(ruler.as_bytes());
    }
}
