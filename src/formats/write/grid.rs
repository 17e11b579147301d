//! Grids and puzzles as cells, as numbers, or drawn in rows.

use crate::formats::cells::Notation;
use crate::sudoku::{Grid, House, Puzzle};

/// Writes the cells on one line. Numbers get a `separator`, and so do symbols if it is given.
#[inline]
pub(super) fn write_cells(out: &mut Vec<u8>, grid: &Grid, notation: Notation, separator: Option<u8>) {
    if grid.size() <= 9 && notation == Notation::DIGITS && separator.is_none() {
        return out.extend(grid.values().iter().map(|value| b'0' + value));
    }
    write_values(out, grid.values().iter().copied().map(Some), notation, separator);
}

fn write_values(
    out: &mut Vec<u8>,
    values: impl Iterator<Item = Option<u8>>,
    notation: Notation,
    separator: Option<u8>,
) {
    let separator = separator.or(notation.symbols.is_none().then_some(b' '));
    for (index, value) in values.enumerate() {
        out.extend(separator.filter(|_| index > 0));
        match value {
            Some(value) => notation.write(out, value),
            None => out.push(b'.'),
        }
    }
}

/// Writes a line that reads back as `puzzle`: its givens or its pencil marks, then perhaps its regions.
pub(super) fn write_puzzle(out: &mut Vec<u8>, puzzle: &Puzzle, notation: Notation, with_regions: bool) {
    let (shape, marks) = (puzzle.shape(), puzzle.marks());
    if marks.iter().all(|&marks| marks.len() == 1 || marks == shape.digits()) {
        write_values(out, marks.iter().map(|marks| marks.single().map(|digit| digit.get())), notation, None);
    } else {
        let places = marks.iter().flat_map(|&marks| {
            shape.digits().iter().map(move |digit| marks.contains(digit).then_some(digit.get()))
        });
        write_values(out, places, Notation::DIGITS, None);
    }
    if with_regions {
        // Letters first, since they are the least like cells.
        const LABELS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789@&";
        let label =
            |&house| if let House::Region(index) = shape.name_of(house) { Some(LABELS[index]) } else { None };
        out.push(b' ');
        out.extend(shape.cell_ids().filter_map(|cell| shape.houses_of(cell).iter().find_map(label)));
    }
}

/// Writes whole lines, with rulers around boxes of `box_size` rows and columns.
pub(super) fn write_rows(
    out: &mut Vec<u8>,
    grid: &Grid,
    notation: Notation,
    box_size: Option<(usize, usize)>,
) {
    let (size, is_wide) = (grid.size(), notation.symbols.is_none());
    let (box_rows, box_columns) = box_size.unwrap_or((size, size));
    let dashes = (2 + usize::from(is_wide)) * box_columns + 1;
    let ruler = format!("+{}", "-".repeat(dashes)).repeat(size / box_columns) + "+\n";
    out.extend_from_slice(ruler.as_bytes());
    for band in grid.values().chunks(size * box_rows) {
        for row in band.chunks(size) {
            for part in row.chunks(box_columns) {
                out.extend_from_slice(b"| ");
                for &value in part {
                    out.extend((is_wide && value < 10).then_some(b' '));
                    notation.write(out, value);
                    out.push(b' ');
                }
            }
            out.extend_from_slice(b"|\n");
        }
        out.extend_from_slice(ruler.as_bytes());
    }
}
