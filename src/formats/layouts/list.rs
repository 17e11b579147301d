//! Puzzles in JSON, JSON Lines and Python: strings, lists of cells, lists of rows, and objects that hold them.

use super::line::{self, LineSyntax};
use super::literal::{self, Kind, Literal};
use super::{Block, Content, General, names};
use crate::formats::cells::{self, Cells, SIZES, Spec, Text, Token, could_be_cell, is_cell, row};
use crate::formats::error::{Cause, Parse};
use crate::sudoku::{Digit, ParseError};

/// How deep in lists and objects a record is looked for.
const DEEPEST: usize = 8;
/// The keys of an f-puzzles file, and of its cells, that add no rule. It has dozens that do.
const F_PUZZLES_KEYS: &[&str] =
    &["size", "title", "author", "ruleset", "grid", "solution", "highlightconflicts"];
const F_PUZZLES_CELL_KEYS: &[&str] =
    &["value", "given", "c", "highlight", "centerpencilmarks", "cornerpencilmarks"];

/// The records of a whole document.
pub(in crate::formats) fn blocks(text: &[u8]) -> Result<Vec<Block>, Cause> {
    let (mut blocks, mut previous) = (Vec::new(), None::<Literal<'_>>);
    for value in literal::values(text, 0..text.len()) {
        let before = previous.replace(value.clone());
        // Brackets right after a name or a bracket are code: `board[9][9]`, `print(board)`, `array([[…]])`.
        let is_code = before.as_ref().is_some_and(|before| before.range.end == value.range.start);
        let name =
            before.filter(|before| before.kind == Kind::Word && !is_code).map_or(0..0, |name| name.range);
        let is_call = is_code && text[value.range.start] == b'(';
        let Some(value) = (if is_call { value.items().next() } else { Some(value) }) else { continue };
        if value.kind != Kind::Word && (holds_cells(&value, 0) || (!is_code && value.is_container())) {
            collect(&value, name, 0, &mut blocks)?;
        }
    }
    Ok(blocks)
}

fn collect(value: &Literal<'_>, title: Token, depth: usize, blocks: &mut Vec<Block>) -> Result<(), Cause> {
    refuse_other_rules(value)?;
    if depth < DEEPEST && is_collection(value, depth) {
        let mut items = value.items();
        while let Some(item) = items.next() {
            if value.kind == Kind::List {
                collect(&item, 0..0, depth + 1, blocks)?;
            } else if let Some(member) = items.next().filter(|member| holds_cells(member, depth + 1)) {
                collect(&member, item.inside(), depth + 1, blocks)?;
            }
        }
        // A file that is cut short between two records has still lost some.
        if !value.is_closed && depth == 0 && value.items().last().is_none_or(|last| last.is_closed) {
            blocks.push(Block { record: value.range.end..value.range.end, title: 0..0 });
        }
    } else {
        blocks.push(Block { record: value.range.clone(), title });
    }
    Ok(())
}

/// Whether `value` holds records, rather than being one.
fn is_collection(value: &Literal<'_>, depth: usize) -> bool {
    if value.kind == Kind::Object {
        let (keys, members): (Vec<_>, Vec<_>) =
            value.entries().filter(|(_, member)| holds_cells(member, depth + 1)).unzip();
        let is_nested = |member: &Literal<'_>| {
            depth < DEEPEST && (member.kind == Kind::Object || is_collection(member, depth + 1))
        };
        return match names::find(names::PUZZLE, &keys) {
            Some(puzzle) => is_nested(&members[puzzle]),
            None => {
                members.iter().any(is_nested)
                    || (members.len() > 1 && names::find(names::SOLUTION, &keys).is_none())
            }
        };
    }
    let Some(first) = value.items().next() else { return false };
    let width = match (first.kind, first.items().next()) {
        (Kind::Word, _) => return false,
        (Kind::Object, _) => return true,
        // Rows of f-puzzles' cells.
        (Kind::List, Some(inner)) if inner.kind == Kind::Object && !holds_cells(&inner, depth + 2) => {
            return false;
        }
        (Kind::List, Some(inner)) if inner.is_container() || is_row_string(&inner, first.items().count()) => {
            return true;
        }
        (Kind::List, _) => first.items().count(),
        (Kind::String, _) if is_row_string(&first, value.items().count()) => return false,
        (Kind::String, _) => first.inside().len(),
    };
    // A row of sixteen or a whole 4x4: it is a row if there are about as many as it is wide.
    let is_whole_grid = SIZES.contains(&width.isqrt()) && width.isqrt().pow(2) == width;
    width > Digit::MAX || (is_whole_grid && value.items().count().abs_diff(width) > 1)
}

fn is_row_string(value: &Literal<'_>, size: usize) -> bool {
    let is_row = |cells: Vec<Token>| cells.iter().all(|cell| is_cell(&value.bytes()[cell.clone()], size));
    let is_marks = value.bytes().iter().all(u8::is_ascii_digit) && value.bytes().is_sorted_by(|a, b| a < b);
    value.kind == Kind::String
        && SIZES.contains(&size)
        && !is_marks
        && row::split(value.bytes(), 0..value.bytes().len(), size).is_some_and(is_row)
}

/// Whether there is anything like a puzzle in `value`, as there is not in a list of tags.
fn holds_cells(value: &Literal<'_>, depth: usize) -> bool {
    let least = SIZES.start().pow(2);
    let symbols = |value: &Literal<'_>| {
        value
            .bytes()
            .iter()
            .filter(|&&symbol| could_be_cell(symbol, 9) || symbol.is_ascii_uppercase())
            .count()
    };
    match value.kind {
        Kind::String | Kind::Word => {
            let others =
                value.bytes().iter().filter(|&&symbol| !row::is_gap(symbol)).count() - symbols(value);
            let is_time = value.bytes().contains(&b':')
                || value.bytes().get(4) == Some(&b'-')
                    && value.bytes().len() < 30
                    && value.bytes().starts_with(b"20");
            symbols(value) >= least && 8 * others <= symbols(value) && !is_time
        }
        _ if depth > DEEPEST => false,
        Kind::Object => value.entries().any(|(_, member)| holds_cells(&member, depth + 1)),
        Kind::List => {
            let is_row = |item: &Literal<'_>| {
                item.items().nth(3).is_some() || (item.kind == Kind::String && symbols(item) >= 4)
            };
            value.items().nth(least - 1).is_some()
                || value.items().filter(is_row).nth(2).is_some()
                || value.items().any(|item| holds_cells(&item, depth + 1))
        }
    }
}

fn refuse_other_rules(object: &Literal<'_>) -> Result<(), Cause> {
    let is_f_puzzles = object
        .entries()
        .any(|(key, grid)| key == "grid" && first_cell(&grid).is_some_and(|cell| cell.kind == Kind::Object));
    let mut rules = Vec::new();
    for (key, value) in object.entries().filter(|(_, value)| !names::is_nothing(value.bytes())) {
        rules.extend(names::other_rule(&key));
        if names::KIND.contains(&&*key) {
            rules.extend(names::other_rule(&String::from_utf8_lossy(value.bytes())));
        } else if is_f_puzzles && key == "grid" {
            let keys =
                value.items().flat_map(|row| row.items()).flat_map(|cell| cell.entries()).map(|(key, _)| key);
            rules.extend(keys.filter(|key| !F_PUZZLES_CELL_KEYS.contains(&&**key)).take(1));
        } else if is_f_puzzles && !F_PUZZLES_KEYS.contains(&&*key) {
            rules.push(key);
        }
    }
    rules.dedup();
    if rules.is_empty() {
        Ok(())
    } else {
        Err(Cause::Unsupported(rules.join(", ").escape_debug().to_string()))
    }
}

fn first_cell<'a>(rows: &Literal<'a>) -> Option<Literal<'a>> {
    rows.items().next()?.items().next()
}

/// Whether `line` is one whole record by itself, as in JSON Lines.
pub(in crate::formats) fn is_one_record(line: &[u8]) -> Result<bool, Cause> {
    let mut values = literal::values(line, 0..line.len());
    let Some(value) = values.next().filter(|value| value.is_container() && value.is_closed) else {
        return Ok(false);
    };
    refuse_other_rules(&value)?;
    Ok(values.next().is_none() && !is_collection(&value, 0))
}

pub(super) fn parse(record: &[u8], spec: &Spec) -> Parse<Content> {
    let text = Text::new(record);
    let mut values = literal::values(&text, 0..text.len());
    let value = values.next().filter(|value| value.is_closed).ok_or(Cause::Unclosed)?;
    if let (Kind::Word, Some(found)) =
        (value.kind, text.string(&value.range).chars().next().filter(|first| first.is_alphabetic()))
    {
        return Err(Cause::Prose(ParseError::Symbol { found, position: value.range.start + 1 }).into());
    }
    if let Some(extra) = values.next() {
        return Err(text.not_a_cell(&(extra.range.start..extra.range.start + 1), spec.size));
    }
    if value.kind != Kind::Object {
        return puzzle_in(&text, &value, None, spec).map(Content::from);
    }

    refuse_other_rules(&value)?;
    let (keys, members): (Vec<_>, Vec<_>) =
        value.entries().filter(|(_, member)| !matches!(member.bytes(), b"" | b"null" | b"None")).unzip();
    let member = |known| names::find(known, &keys).map(|place| &members[place]);
    let is_puzzle = |&place: &usize| {
        holds_cells(&members[place], 1)
            && ![names::SOLUTION, names::REGIONS, names::ID]
                .iter()
                .any(|known| known.contains(&&*keys[place]))
    };
    let (places, named) =
        ((0..keys.len()).filter(is_puzzle).collect::<Vec<_>>(), names::find(names::PUZZLE, &keys));
    let place = match (named.filter(is_puzzle), &places[..]) {
        (Some(place), _) | (None, &[place]) => place,
        (None, _) => named.ok_or(Cause::NoCells)?,
    };
    let regions = member(names::REGIONS)
        .filter(|regions| holds_cells(regions, 1) || regions.inside().len() >= spec.cell_count());
    let kind = member(names::KIND).map(|kind| text.string(&kind.inside())).unwrap_or_default();
    let is_diagonal = member(&["diagonal", "diagonals"]).is_some_and(|flag| !names::is_nothing(flag.bytes()));
    let spec = &spec.with_diagonals(names::read_kind(&kind, regions.is_some(), spec)? || is_diagonal);

    let mut general = puzzle_in(&text, &members[place], regions, spec)?;
    let solution = member(names::SOLUTION).filter(|solution| solution.kind != Kind::Word);
    general.stored = solution
        .map(|solution| Cells::into_solution(cells_in(&text, solution, &general.spec_of_solution(spec))));
    general.id = member(names::ID)
        .filter(|id| !id.is_container())
        .map(|id| literal::unescape(&text.string(&id.range)));
    Ok(general.into())
}

fn puzzle_in(
    text: &Text<'_>,
    value: &Literal<'_>,
    regions: Option<&Literal<'_>>,
    spec: &Spec,
) -> Parse<General> {
    let regions = regions
        .map(|regions| cells::regions(&text.string(&regions.inside()).replace(['[', ']'], " ")))
        .transpose()?;
    if value.kind == Kind::String && regions.is_none() && !value.bytes().contains(&b'\\') {
        return LineSyntax::parse_field(text, value.inside(), spec);
    }
    General::new(cells_in(text, value, spec)?, regions, spec)
}

fn cells_in(text: &Text<'_>, value: &Literal<'_>, spec: &Spec) -> Parse<Cells> {
    if !value.is_container() {
        let unescaped = literal::unescape(&text.string(&value.range));
        let text = Text::new(unescaped.as_bytes());
        return Cells::of_run(&text, 0..text.len(), spec);
    }
    let items: Vec<_> = value.items().collect();
    let is_flat = items.iter().all(|item| !item.is_container() && item.inside().len() < 4)
        || items.len() == spec.cell_count();
    if is_flat && items.len() != spec.cell_count() {
        return Err(ParseError::Length { found: items.len(), needed: spec.cell_count() }.into());
    }
    if is_flat && items.iter().all(|item| !item.is_container()) {
        return Cells::of_tokens(
            text,
            &items.iter().map(Literal::inside).collect::<Vec<_>>(),
            spec.size,
            spec,
        );
    }

    // Lists of rows show their own size, which is the width that most of the rows have.
    let width = |row: &Literal<'_>| {
        if row.is_container() { row.items().count() } else { row::widths(text, row.inside())[0] }
    };
    let mut widths: Vec<_> = items.iter().map(width).collect();
    widths.sort_unstable();
    let size = Some(widths[widths.len() / 2])
        .filter(|size| SIZES.contains(size) && !spec.is_fixed)
        .unwrap_or(spec.size);
    let mut tokens = Vec::new();
    for (row, item) in (1..).zip(&items) {
        let cells = if item.is_container() {
            Some(item.items().map(cell_of).collect())
        } else {
            row::split(text, item.inside(), size)
        };
        let wrong_length =
            || text.fault(item.range.start, |_| Cause::RowLength { row, found: width(item), needed: size });
        tokens.extend(cells.filter(|cells: &Vec<Token>| cells.len() == size).ok_or_else(wrong_length)?);
    }
    if items.len() != size {
        return Err(Cause::Rows { found: items.len(), needed: size }.into());
    }
    Cells::of_tokens(text, &tokens, size, spec)
}

fn cell_of(item: Literal<'_>) -> Token {
    let start = item.range.start;
    match item.kind {
        Kind::Object => {
            // In f-puzzles, a value that is not given is the player's own entry.
            let is_given =
                item.entries().any(|(key, given)| key == "given" && !names::is_nothing(given.bytes()));
            item.entries()
                .find(|(key, _)| key == "value" && is_given)
                .map_or(start..start, |(_, value)| value.inside())
        }
        Kind::String if item.bytes().trim_ascii().is_empty() => start..start,
        Kind::String | Kind::Word => item.inside(),
        Kind::List => item.range,
    }
}

/// The sizes that the strings and flat lists of `record` suggest.
pub(in crate::formats) fn cell_counts(record: &[u8]) -> Vec<usize> {
    let text = Text::new(record);
    let Some(value) = Literal::first(&text, 0..text.len()) else { return Vec::new() };
    let members: Vec<_> = if value.kind == Kind::Object {
        value.entries().map(|(_, member)| member).collect()
    } else {
        vec![value]
    };
    let counts = |member: Literal<'_>| match member.kind {
        Kind::List => vec![member.items().count(), member.items().count().pow(2)],
        _ => line::cell_counts(&text, member.inside()),
    };
    members.into_iter().flat_map(counts).collect()
}
