//! Puzzles and grids as one line of text. Files are the business of `formats`.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::classic::Classic;
use super::digit::Digit;
use super::grid::Grid;
use super::puzzle::Puzzle;

/// Why a line of text is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// There are too few cells, or too many.
    #[error("{found} {} found, {needed} needed", if *found == 1 { "cell" } else { "cells" })]
    #[non_exhaustive]
    Length {
        /// The number of cells in the text.
        found: usize,
        /// The number of cells in a puzzle.
        needed: usize,
    },
    /// A character is neither a digit nor a blank.
    #[error("unexpected {found:?} at character {position}")]
    #[non_exhaustive]
    Symbol {
        /// The character.
        found: char,
        /// Its place in the line, from 1.
        position: usize,
    },
}

impl ParseError {
    /// Why `text`, which stands after `offset` characters in its line, is not a [`Classic`].
    fn of(text: &str, offset: usize) -> Self {
        match text.chars().enumerate().find(|&(_, symbol)| !matches!(symbol, '.' | '0'..='9')) {
            Some((index, found)) => Self::Symbol { found, position: offset + index + 1 },
            None => Self::Length { found: text.len(), needed: Classic::CELLS },
        }
    }
}

/// Reads a classic puzzle: 81 digits, with `.` or `0` for a blank. White space may surround them.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let indent = text.chars().take_while(|symbol| symbol.is_whitespace()).count();
        let cells = text.trim();
        Classic::new(cells.as_bytes()).map(Self::from_classic).ok_or_else(|| ParseError::of(cells, indent))
    }
}

/// Writes the givens on one line as a [`Grid`] is written, with `.` for every other cell.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_line(f, self.shape().size(), self.marks().iter().map(|marks| marks.single()))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_line(f, self.size(), self.values().iter().map(|&value| Digit::new(value)))
    }
}

fn write_line(
    f: &mut fmt::Formatter<'_>,
    size: usize,
    cells: impl Iterator<Item = Option<Digit>>,
) -> fmt::Result {
    for (index, cell) in cells.enumerate() {
        if index > 0 && size > 9 {
            f.write_char(' ')?;
        }
        match cell {
            Some(digit) => write!(f, "{digit}")?,
            None => f.write_char('.')?,
        }
    }
    Ok(())
}
