//! The three Sudoku engines, and the [`Solver`] that chooses among them and cross-checks them.

mod cross_check;
mod csp;
mod dlx;
mod finding;
mod lanes;
mod many;
mod outcome;
mod solver;
mod trace;

use std::fmt;

pub use dlx::encode;
pub use lanes::VectorLevel;
pub use outcome::{Outcome, Uniqueness};
pub use solver::Solver;

pub(crate) use csp::Csp;
pub(crate) use dlx::TracedDlx;
#[cfg(feature = "formats")]
pub(crate) use finding::{End, Finding, Request};
pub(crate) use lanes::Lanes;
pub(crate) use trace::{Move, Traced, Visit, Watcher};

/// A way of searching. All agree on every verdict and count, but of several solutions each may find
/// a different one first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// `Lanes` to solve or check classic 9x9 puzzles in bulk, or to count them up to a limit of 256 or
    /// less, and `Dlx` for all else.
    #[default]
    Auto,
    /// Algorithm X on dancing links. It is the reference, and takes any shape.
    Dlx,
    /// The same matrix, bit-sliced across hundreds of puzzles. It takes only classic puzzles of givens
    /// and blanks, and leaves to `Dlx` those that need a deep or long search.
    Lanes,
    /// An independent backtracker on pencil marks. It takes any shape.
    Csp,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Dlx => "dlx",
            Self::Lanes => "lanes",
            Self::Csp => "csp",
        })
    }
}

/// Why a [`Solver`] gave no answer. A puzzle with no solution is not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The cross-check failed, as the text describes. This is a bug in an engine.
    #[error("the engines disagree: {0}")]
    Disagreement(String),
    /// [`Engine::Lanes`] was asked for, and the puzzle is not one that it takes.
    #[error("the lanes engine takes only classic 9x9 puzzles without pencil marks; auto takes any")]
    NotClassic,
    /// The environment variable `QUADRILLE_SIMD` has this value, which is not a [`VectorLevel`].
    #[error("QUADRILLE_SIMD is {0:?}, but must be avx512, avx2, neon or scalar")]
    UnknownVectorLevel(String),
}
