//! The number of solutions that a search found.

use std::fmt;

/// A number of solutions: exact, or a lower bound if the search ended early.
///
/// It displays as `288` when exact and as `288+` when there may be more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    solutions: u64,
    exact: bool,
}

impl Count {
    pub(crate) fn new(solutions: u64, exact: bool) -> Self {
        Self { solutions, exact }
    }

    /// Whether the search ran to its end, so that there are no further solutions.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The number of solutions, if it is exact and fits in 64 bits.
    pub fn exact(&self) -> Option<u64> {
        self.exact.then_some(self.solutions)
    }

    /// A number of solutions that certainly exist: those found, up to `u64::MAX`.
    pub fn at_least(&self) -> u64 {
        self.solutions
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = if self.exact { "" } else { "+" };
        f.pad_integral(true, "", &format!("{}{more}", self.solutions))
    }
}
