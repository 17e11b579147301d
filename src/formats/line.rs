//! A puzzle on one line, perhaps with an id before it and a solution or notes after it.
//!
//! The line is split into words. The first word that looks like cells is the puzzle, even if it is
//! damaged, so that the solution beside a broken puzzle is never taken for the puzzle.

use std::ops::Range;

use super::chunk::{Parts, Span};
use super::error::Cause;
use crate::sudoku::{Classic, ParseError};

#[derive(Debug, Default)]
pub(super) struct LineSyntax {
    offset: Option<usize>,
    /// The input's first puzzle came with its solution.
    has_solutions: bool,
}

impl LineSyntax {
    pub(super) fn new(offset: Option<usize>, first_puzzle: Option<&[u8]>) -> Self {
        let syntax = Self { offset, has_solutions: false };
        let first = first_puzzle.and_then(|line| syntax.parse(line).ok());
        Self { has_solutions: first.is_some_and(|parts| !parts.stored.range().is_empty()), ..syntax }
    }

    #[inline]
    pub(super) fn parse(&self, line: &[u8]) -> Result<Parts, Cause> {
        let line = line.trim_ascii_end();
        if self.offset.is_none() && Classic::new(line).is_some() {
            return Ok(Parts {
                cells: Span::new(0..line.len()),
                id: Span::default(),
                stored: Span::default(),
            });
        }
        self.parse_words(line)
    }

    fn parse_words(&self, line: &[u8]) -> Result<Parts, Cause> {
        let puzzle = match self.offset {
            Some(offset) => Word::at(line, byte_offset(line, offset).ok_or(Cause::BeyondEnd(offset))?),
            None => next_cells(line, 0).ok_or_else(|| explain_lack_of_cells(line))?,
        };
        let givens = match puzzle.cells {
            Some(givens) => givens,
            None if self.offset.is_none() && is_one_puzzle_long(line) => parse_cells(line, 0..line.len())?,
            None => parse_cells(line, puzzle.range.clone())?,
        };
        let id = trim(line, 0..puzzle.range.start);
        let stored = match next_cells(line, puzzle.range.end) {
            Some(word) => self.stored_solution(line, &puzzle, word)?,
            None if self.offset.is_none() && puzzle.range.start > 0 && givens.is_full() => {
                self.refuse_lone_solution(line, &puzzle, id.clone())?
            }
            None => 0..0,
        };
        Ok(Parts { cells: Span::new(puzzle.range), id: Span::new(id), stored: Span::new(stored) })
    }

    /// Decides what a second word of cells is. With blanks it could as well be the puzzle.
    fn stored_solution(&self, line: &[u8], puzzle: &Word<'_>, word: Word<'_>) -> Result<Range<usize>, Cause> {
        let is_full = |word: &Word<'_>| word.cells.is_none_or(Classic::is_full);
        if is_full(&word) || (self.has_solutions && !is_full(puzzle)) {
            Ok(word.range)
        } else if self.offset.is_some() {
            Ok(0..0)
        } else {
            Err(Cause::TwoPuzzles(
                characters(&line[..puzzle.range.start]),
                characters(&line[..word.range.start]),
            ))
        }
    }

    /// A full grid is a puzzle, unless what stands before it is the wreck of one.
    fn refuse_lone_solution(
        &self,
        line: &[u8],
        grid: &Word<'_>,
        id: Range<usize>,
    ) -> Result<Range<usize>, Cause> {
        let before = &line[id.clone()];
        let follows_empty_field = before.is_empty() && line[..grid.range.start].ends_with(b",");
        if self.has_solutions || follows_empty_field || looks_like_cells(before) || is_rounded(before) {
            parse_cells(line, id)?;
        }
        Ok(0..0)
    }
}

/// A run of bytes between separators.
struct Word<'a> {
    range: Range<usize>,
    /// Its cells, if it is exactly a grid.
    cells: Option<Classic<'a>>,
}

impl<'a> Word<'a> {
    #[inline]
    fn at(line: &'a [u8], start: usize) -> Self {
        let rest = &line[start..];
        let ends_after_grid = rest.get(Classic::CELLS).is_none_or(|&byte| is_separator(byte));
        let cells = rest.get(..Classic::CELLS).filter(|_| ends_after_grid).and_then(Classic::new);
        let length = match cells {
            Some(_) => Classic::CELLS,
            None => rest.iter().position(|&byte| is_separator(byte)).unwrap_or(rest.len()),
        };
        Self { range: start..start + length, cells }
    }
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b',' | b';' | b':' | b'|' | b'"' | b'\'')
}

/// The first word from `start` on that looks like cells. A word that begins with `#` ends the search.
#[inline]
fn next_cells(line: &[u8], mut start: usize) -> Option<Word<'_>> {
    while line.len() - start > Classic::CELLS / 2 && line[start] != b'#' {
        if is_separator(line[start]) {
            start += 1;
            continue;
        }
        let word = Word::at(line, start);
        if word.cells.is_some() || looks_like_cells(&line[word.range.clone()]) {
            return Some(word);
        }
        start = word.range.end;
    }
    None
}

/// Whether `line` holds a puzzle, whole or damaged.
pub(super) fn has_cells(line: &[u8]) -> bool {
    looks_like_cells(line.trim_ascii()) || next_cells(line, 0).is_some()
}

/// More than half a grid, with at most a tenth of strays. A hash or a date is neither.
pub(super) fn looks_like_cells(word: &[u8]) -> bool {
    let cells = || word.iter().filter(|&&byte| byte == b'.' || byte.is_ascii_digit()).count();
    word.len() > Classic::CELLS / 2 && 10 * cells() >= 9 * word.len()
}

/// Such a line is best explained as a whole, even if a stray separator splits it.
fn is_one_puzzle_long(line: &[u8]) -> bool {
    characters(line) == Classic::CELLS && looks_like_cells(line)
}

/// Whether `word` is a number like `4.3E+78`.
fn is_rounded(word: &[u8]) -> bool {
    let is_number = |part: &[u8]| !part.is_empty() && part.iter().all(|byte| b"0123456789.,".contains(byte));
    let exponent = word.windows(2).position(|pair| pair.eq_ignore_ascii_case(b"e+"));
    exponent.is_some_and(|at| is_number(&word[..at]) && is_number(&word[at + 2..]))
}

#[cold]
fn explain_lack_of_cells(line: &[u8]) -> Cause {
    let (mut longest, mut start) = (0..0, 0);
    for word in line.split(|&byte| is_separator(byte)) {
        if word.len() > longest.len() {
            longest = start..start + word.len();
        }
        start += word.len() + 1;
    }
    let suspect = if is_one_puzzle_long(line) { 0..line.len() } else { longest };
    // Whole cells get here only behind a `#`, which is then what is unexpected.
    parse_cells(line, suspect).err().unwrap_or_else(|| {
        let position = characters(line.split(|&byte| byte == b'#').next().unwrap_or_default()) + 1;
        ParseError::Symbol { found: '#', position }.into()
    })
}

/// Reads the cells in `range` of `line`.
#[inline]
pub(super) fn parse_cells(line: &[u8], range: Range<usize>) -> Result<Classic<'_>, Cause> {
    let word = &line[range.clone()];
    Classic::new(word).ok_or_else(|| explain(word, characters(&line[..range.start])))
}

/// Why `word`, which stands after `offset` characters, is not a grid.
#[cold]
fn explain(word: &[u8], offset: usize) -> Cause {
    let text = String::from_utf8_lossy(word);
    let lost_zeros = word.iter().all(u8::is_ascii_digit) && word.contains(&b'0') && !word.starts_with(b"0");
    let error = ParseError::of(&text, offset);
    match error {
        _ if is_rounded(word) => Cause::Rounded(text.to_string()),
        ParseError::Length { found, needed } if found < needed && lost_zeros => Cause::DroppedZeros(error),
        _ => error.into(),
    }
}

/// `range` without the separators at its ends. Quotes stay if they enclose it.
fn trim(line: &[u8], range: Range<usize>) -> Range<usize> {
    let text = &line[range.clone()];
    let Some(first) = text.iter().position(|&byte| !is_separator(byte)) else { return 0..0 };
    let last = text.iter().rposition(|&byte| !is_separator(byte)).unwrap_or(first);
    let closing = text[last + 1..].iter().take_while(|&&byte| byte == b'"').count();
    let opening = text[..first].iter().rev().take_while(|&&byte| byte == b'"').count();
    range.start + first - opening..range.start + last + 1 + closing
}

fn starts_character(byte: u8) -> bool {
    byte & 0b1100_0000 != 0b1000_0000
}

fn characters(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| starts_character(byte)).count()
}

/// Where the character after the first `offset` starts.
fn byte_offset(line: &[u8], offset: usize) -> Option<usize> {
    if line.len() > offset && line[..offset].is_ascii() {
        return Some(offset);
    }
    (0..line.len()).filter(|&at| starts_character(line[at])).nth(offset)
}
