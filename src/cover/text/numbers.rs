//! The dialects whose items are numbers from 1: the numeric form of miniexact, and 0/1 matrices.

use super::draft::{Draft, Name, Role};
use super::error::{Cause, Line, Parse};
use super::source::{is_blank, lines, number, words};

pub(super) fn looks_numeric(text: &[u8]) -> bool {
    let mut words = words(text);
    words.next() == Some(b"p")
        && matches!(words.next(), Some(b"xc" | b"xcc"))
        && words.next().and_then(number).is_some()
}

/// `p xc PRIMARY SECONDARY`, then options that end in 0. A negative number is a colour.
pub(super) fn parse_numeric<'a>(text: &'a [u8], draft: &mut Draft<'a>) -> Parse<()> {
    let mut words = lines(text).flat_map(|(line, text)| words(text).map(move |word| (line, word))).peekable();
    let line = words.peek().ok_or(Cause::NoItems.at(1))?.0;
    let [_, _, primary, secondary] = std::array::from_fn(|_| words.next().and_then(|(_, word)| number(word)));
    let Some((primary, secondary)) = primary.zip(secondary).filter(|_| looks_numeric(text)) else {
        return Err(
            Cause::expected("`p xc PRIMARY SECONDARY`", lines(text).next().map(|line| line.1)).at(line)
        );
    };
    declare(draft, line, primary as usize + secondary as usize, |item| item > primary)?;

    let mut unfinished = None;
    while let Some((line, word)) = words.next() {
        let item =
            number(word).ok_or_else(|| Cause::expected("the number of an item", Some(word)).at(line))?;
        if item == 0 {
            draft.end_option(unfinished.take().unwrap_or(line))?;
            continue;
        }
        unfinished.get_or_insert(line);
        draft.spell(' ', word);
        let colour = words
            .next_if(|(_, word)| word.strip_prefix(b"-").and_then(number).is_some_and(|colour| colour > 0));
        colour.inspect(|(_, colour)| draft.spell(' ', colour));
        // Colours stay text, so that none is too large, but -01 is -1.
        let digits = |word: &'a [u8]| &word[word.iter().take_while(|byte| b"-0".contains(byte)).count()..];
        draft.hold(line, Name::Number(item), colour.map(|(_, colour)| Name::Word(digits(colour))))?;
    }
    unfinished.map_or(Ok(()), |line| Err(Cause::expected("the 0 that closes this option", None).at(line)))
}

pub(super) fn looks_like_matrix(text: &[u8]) -> bool {
    lines(text).next().is_some_and(|(_, row)| cells(row).all(is_cell))
}

/// Rows of 0 and 1, with every column primary.
pub(super) fn parse_matrix<'a>(text: &'a [u8], draft: &mut Draft<'a>) -> Parse<()> {
    let (line, first) = lines(text).next().ok_or(Cause::NoItems.at(1))?;
    let columns = cells(first).count();
    declare(draft, line, columns, |_| false)?;
    lines(text).try_for_each(|(line, row)| add_row(draft, line, row, columns))
}

pub(super) fn looks_like_dlx_cpp(text: &[u8]) -> bool {
    let mut lines = lines(text).map(|(_, line)| line);
    lines.next().and_then(heading).is_some() && lines.next().is_some_and(|row| cells(row).all(is_cell))
}

/// `COLUMNS [SECONDARY]`, then rows of 0 and 1 whose leftmost columns are the secondary ones.
pub(super) fn parse_dlx_cpp<'a>(text: &'a [u8], draft: &mut Draft<'a>) -> Parse<()> {
    let mut lines = lines(text);
    let (line, first) = lines.next().ok_or(Cause::NoItems.at(1))?;
    let (columns, secondary) =
        heading(first).ok_or_else(|| Cause::expected("`COLUMNS [SECONDARY]`", Some(first)).at(line))?;
    declare(draft, line, columns as usize, |item| item <= secondary)?;
    lines.try_for_each(|(line, row)| add_row(draft, line, row, columns as usize))
}

fn heading(line: &[u8]) -> Option<(u32, u32)> {
    let mut numbers = words(line).map(number);
    Some((numbers.next()??, numbers.next().unwrap_or(Some(0))?)).filter(|_| numbers.next().is_none())
}

fn declare(draft: &mut Draft<'_>, line: Line, items: usize, is_secondary: impl Fn(u32) -> bool) -> Parse<()> {
    Draft::expect_items(line, items)?;
    for item in 1..=items as u32 {
        draft.declare(
            line,
            Name::Number(item),
            if is_secondary(item) { Role::Secondary } else { Role::ONCE },
        )?;
    }
    draft.end_items(line)
}

/// The cells of a row: between commas or semicolons, between blanks, or with nothing between them.
fn cells(row: &[u8]) -> Box<dyn Iterator<Item = &[u8]> + '_> {
    let row = row.trim_ascii();
    match row.iter().find(|byte| b",;".contains(byte)) {
        Some(separator) => Box::new(row.split(move |byte| byte == separator).map(<[u8]>::trim_ascii)),
        None if row.iter().any(is_blank) => Box::new(words(row)),
        None => Box::new(row.chunks(1)),
    }
}

fn is_cell(cell: &[u8]) -> bool {
    cell == b"0" || cell == b"1"
}

fn add_row(draft: &mut Draft<'_>, line: Line, row: &[u8], needed: usize) -> Parse<()> {
    if let Some(stray) = cells(row).find(|cell| !is_cell(cell)) {
        return Err(Cause::expected("0 or 1", Some(stray)).at(line));
    }
    let found = cells(row).count();
    if found != needed {
        return Err(Cause::Columns { found, needed }.at(line));
    }
    words(row).for_each(|word| draft.spell(' ', word));
    let mut held = (1..).zip(cells(row)).filter(|&(_, cell)| cell == b"1");
    held.try_for_each(|(item, _)| draft.hold(line, Name::Number(item), None))?;
    draft.end_option(line)
}
