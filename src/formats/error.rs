//! What can be wrong with an input or with one of its records.

use std::fmt;
use std::io;

use crate::sudoku::ParseError;

/// An input or a record that could not be read. It displays as `FILE:LINE: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    input: String,
    line: Option<u64>,
    cause: String,
}

impl ReadError {
    pub(super) fn new(input: &str, line: Option<u64>, cause: &Cause) -> Self {
        Self { input: input.to_owned(), line, cause: cause.to_string() }
    }

    /// The name of the input.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The line of the bad record, from 1. Without one, the input itself has failed.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.input, self.cause),
            None => write!(f, "{}: {}", self.input, self.cause),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("there are no puzzles in it")]
    Empty,
    #[error("this is an image or another binary file, not text")]
    Binary,
    #[error("the line is longer than {} MiB", super::source::MAX_LINE >> 20)]
    TooLong,
    #[error(transparent)]
    Cells(#[from] ParseError),
    #[error("{0}; a spreadsheet may have dropped leading zeros")]
    DroppedZeros(ParseError),
    #[error("a spreadsheet turned the cells into the number {0}, and the digits are lost")]
    Rounded(String),
    #[error("the line has cells at offset {0} and at offset {1}; choose the puzzle with --offset")]
    TwoPuzzles(usize, usize),
    #[error("the line ends before offset {0}")]
    BeyondEnd(usize),
    #[error("the row has no column {0}, which holds the puzzle")]
    MissingColumn(usize),
    #[error("columns {0} and {1} both hold puzzles; name one \"puzzle\", or choose it with --offset")]
    TwoColumns(usize, usize),
}
