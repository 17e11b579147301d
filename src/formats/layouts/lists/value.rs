//! Reading one string or list as cells, and guessing beforehand what it is.

use super::literal::{self, Kind, Literal};
use crate::formats::cells::{self, Cells, SIZES, Spec, Text, Token, could_be_cell, is_cell, row};
use crate::formats::error::{Cause, Parse};
use crate::formats::layouts::names;
use crate::sudoku::{ParseError, Shape, ShapeError};

/// How deep in lists and objects a record is looked for.
pub(super) const DEEPEST: usize = 8;
const FEWEST_CELLS: usize = SIZES.start().pow(2);

/// Whether there is anything like a puzzle in `value`, as there is not in a date or a list of tags.
pub(super) fn holds_cells(value: &Literal<'_>) -> bool {
    holds_cells_within(value, DEEPEST)
}

fn holds_cells_within(value: &Literal<'_>, depth: usize) -> bool {
    let count = |value: &Literal<'_>, test: &dyn Fn(u8) -> bool| {
        value.bytes().iter().filter(|&&symbol| test(symbol)).count()
    };
    let cells =
        |value: &Literal<'_>| count(value, &|symbol| could_be_cell(symbol, 9) || symbol.is_ascii_uppercase());
    let is_row =
        |item: &Literal<'_>| item.items().nth(3).is_some() || (item.kind == Kind::String && cells(item) >= 4);
    match value.kind {
        Kind::String | Kind::Word => {
            let strays = count(value, &|symbol| !row::is_gap(symbol)) - cells(value);
            let is_time = value.bytes().contains(&b':');
            cells(value) >= FEWEST_CELLS && 8 * strays <= cells(value) && !is_time
        }
        _ if depth == 0 => false,
        Kind::List if value.items().nth(FEWEST_CELLS - 1).is_some() => true,
        Kind::List if value.items().filter(is_row).nth(2).is_some() => true,
        Kind::List => value.items().any(|item| holds_cells_within(&item, depth - 1)),
        Kind::Object => value.entries().any(|(_, member)| holds_cells_within(&member, depth - 1)),
    }
}

/// The text of each cell of a string, a list, or a list of rows.
fn labels(value: &Literal<'_>) -> Vec<Token> {
    let of_string = |string: &Literal<'_>| {
        string.inside().filter(|&at| !row::is_gap(string.text()[at])).map(|at| at..at + 1).collect()
    };
    let of_row = |row: Literal<'_>| match row.kind {
        Kind::List => row.items().map(|cell| cell.inside()).collect(),
        Kind::String if row.inside().len() > 2 => of_string(&row),
        _ => vec![row.inside()],
    };
    if value.is_container() { value.items().flat_map(of_row).collect() } else { of_string(value) }
}

/// Whether `value` seems to have no blanks.
pub(super) fn is_full(value: &Literal<'_>) -> bool {
    !labels(value).into_iter().any(|label| cells::is_blank(&value.text()[label]))
}

pub(super) fn is_region_map(text: &Text<'_>, value: &Literal<'_>) -> bool {
    let labels = labels(value);
    let size = labels.len().isqrt();
    SIZES.contains(&size) && size * size == labels.len() && cells::is_region_map(text, &labels, size)
}

/// Whether `value` is like `(7, "puzzle", "solution")`: a few values, of which one is a puzzle.
pub(super) fn is_tuple(value: &Literal<'_>) -> bool {
    let items: Vec<_> = value.items().take(FEWEST_CELLS / 2 + 1).collect();
    let is_unsolved = |item: &&Literal<'_>| item.kind == Kind::String && holds_cells(item) && !is_full(item);
    value.kind == Kind::List
        && (2..=FEWEST_CELLS / 2).contains(&items.len())
        && items.iter().filter(is_unsolved).count() == 1
}

/// Whether `value` is a string with the cells of one row, and not with the candidates of one cell.
pub(super) fn is_row_string(value: &Literal<'_>, size: usize) -> bool {
    let symbols = value.bytes();
    let is_marks = symbols.iter().all(u8::is_ascii_digit) && symbols.is_sorted_by(|a, b| a < b);
    let is_row = |cells: Vec<Token>| cells.into_iter().all(|cell| is_cell(&symbols[cell], size));
    value.kind == Kind::String
        && SIZES.contains(&size)
        && !is_marks
        && row::split(symbols, 0..symbols.len(), size).is_some_and(is_row)
}

pub(super) fn regions_in(text: &Text<'_>, value: &Literal<'_>) -> Result<Shape, ShapeError> {
    if value.is_container() {
        cells::jigsaw(text, &labels(value))
    } else {
        cells::regions(&literal::unescape(&text.string(&value.range)))
    }
}

pub(super) fn cells_in(text: &Text<'_>, value: &Literal<'_>, spec: &Spec) -> Parse<Cells> {
    if !value.is_container() {
        let unescaped = literal::unescape(&text.string(&value.range));
        let text = Text::new(unescaped.as_bytes());
        return Cells::of_run(&text, 0..text.len(), spec);
    }
    let items: Vec<_> = value.items().collect();
    if items.len() == spec.cell_count() && !items.iter().all(|item| item.items().count() == items.len()) {
        return Cells::of_tokens(text, &items.into_iter().map(cell_of).collect::<Vec<_>>(), spec.size, spec);
    }
    if items.iter().all(|item| !item.is_container() && item.inside().len() < *SIZES.start()) {
        return Err(ParseError::Length { found: items.len(), needed: spec.cell_count() }.into());
    }
    cells_in_rows(text, &items, spec)
}

/// Rows show their own size, which is the width that most of them have.
fn cells_in_rows(text: &Text<'_>, rows: &[Literal<'_>], spec: &Spec) -> Parse<Cells> {
    let width = |row: &Literal<'_>| {
        if row.is_container() { row.items().count() } else { row::widths(text, row.inside())[0] }
    };
    let mut widths: Vec<_> = rows.iter().map(width).collect();
    widths.sort_unstable();
    let usual = widths.get(widths.len() / 2).copied().filter(|size| SIZES.contains(size) && !spec.is_fixed);
    let (size, mut tokens) = (usual.unwrap_or(spec.size), Vec::new());
    for (number, row) in (1..).zip(rows) {
        let cells = if row.is_container() {
            row.items().map(cell_of).collect()
        } else {
            row::split(text, row.inside(), size).unwrap_or_default()
        };
        if cells.len() != size {
            return Err(text.fault(row.range.start, |_| Cause::RowLength {
                row: number,
                found: width(row),
                needed: size,
            }));
        }
        tokens.extend(cells);
    }
    if rows.len() != size {
        return Err(Cause::Rows { found: rows.len(), needed: size }.into());
    }
    Cells::of_tokens(text, &tokens, size, spec)
}

fn cell_of(item: Literal<'_>) -> Token {
    let blank = item.range.start..item.range.start;
    let member = |name| item.entries().find(|(key, _)| key == name).map(|(_, member)| member);
    match item.kind {
        // In f-puzzles, a value that is not given is the player's own entry.
        Kind::Object if member("given").is_none_or(|given| names::is_nothing(given.bytes())) => blank,
        Kind::Object => member("value").map_or(blank, |value| value.inside()),
        Kind::String if item.bytes().trim_ascii().is_empty() => blank,
        Kind::String | Kind::Word => item.inside(),
        Kind::List => item.range,
    }
}
