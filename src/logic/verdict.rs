//! A result that only a proper puzzle has.

use crate::engines::Uniqueness;
use crate::sudoku::Grid;

/// What was asked of a puzzle if it has exactly one solution, and otherwise why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<T> {
    /// The puzzle has one solution, and this is the answer.
    Unique(T),
    /// It has two or more.
    Multiple,
    /// It has none.
    Unsolvable,
    /// The work ran out of time or was cancelled.
    Unknown,
}

impl<T> Verdict<T> {
    /// The answer, if there is one.
    pub fn unique(self) -> Option<T> {
        if let Self::Unique(answer) = self { Some(answer) } else { None }
    }

    /// `answer` is given the only solution, and returns `None` if it is stopped.
    pub(crate) fn of(uniqueness: Uniqueness, answer: impl FnOnce(&Grid) -> Option<T>) -> Self {
        match uniqueness {
            Uniqueness::Unique(solution) => answer(&solution).map_or(Self::Unknown, Self::Unique),
            Uniqueness::Multiple => Self::Multiple,
            Uniqueness::Unsolvable => Self::Unsolvable,
            Uniqueness::Unknown => Self::Unknown,
        }
    }
}
