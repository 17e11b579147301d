//! The ways to consume a search: count it, visit its solutions, or iterate over them.

use std::iter::{self, FusedIterator};
use std::ops::ControlFlow;
use std::time::Duration;

use super::problem::{OptionId, Problem};
use super::search::{Branching, Search, Stats};
use crate::stop::{Step, Stop};
use crate::{Cancel, Count};

/// Solves exact-cover problems.
///
/// A solver keeps its buffers, so once they have grown to fit, [`count`](Self::count) and
/// [`visit`](Self::visit) allocate nothing. The search has its own stack, and no depth overflows it.
///
/// A solution lists its options in the order in which they were added. The order of the solutions
/// is the same on every run and machine, but may change between releases.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    search: Search,
    stop: Stop,
    solution: Vec<OptionId>,
}

impl Solver {
    /// A solver with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops each search after `timeout`. Time spent in a visitor does not count.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.stop.timeout = Some(timeout);
        self
    }

    /// Stops searching when `cancel` is thrown.
    #[must_use]
    pub fn cancel_on(mut self, cancel: Cancel) -> Self {
        self.stop.cancel = cancel;
        self
    }

    /// Counts the solutions.
    pub fn count(&mut self, problem: &Problem) -> Count {
        self.start(problem);
        let mut solutions = 0;
        while self.search.advance(&self.stop) == Step::Solution {
            solutions += 1;
        }
        Count::new(solutions, self.search.is_exhausted())
    }

    /// Shows each solution to `visitor` until it breaks, and returns how many it saw.
    pub fn visit(
        &mut self,
        problem: &Problem,
        mut visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Count {
        self.start(problem);
        let mut solutions = 0;
        while self.find_next() {
            solutions += 1;
            if self.stop.off_the_clock(|| visitor(&self.solution)).is_break() {
                break;
            }
        }
        Count::new(solutions, self.search.is_exhausted())
    }

    /// Iterates over the solutions, searching only as far as they are asked for.
    pub fn solutions<'a>(&'a mut self, problem: &'a Problem) -> Solutions<'a> {
        self.start(problem);
        Solutions { solver: self }
    }

    /// The work done by the latest search.
    pub fn stats(&self) -> Stats {
        self.search.stats()
    }

    fn start(&mut self, problem: &Problem) {
        self.stop.start_clock();
        self.search.start(problem, Branching::Smallest, iter::empty(), problem.options());
    }

    fn find_next(&mut self) -> bool {
        let found = self.search.advance(&self.stop) == Step::Solution;
        if found {
            self.solution.clear();
            self.solution.extend(self.search.path());
            self.solution.sort_unstable();
        }
        found
    }
}

/// The iterator that [`Solver::solutions`] returns.
#[derive(Debug)]
#[must_use = "nothing is searched until the iterator is advanced"]
pub struct Solutions<'a> {
    solver: &'a mut Solver,
}

impl Solutions<'_> {
    /// Whether every solution has been returned. It is false after a timeout or a cancellation.
    pub fn is_exhausted(&self) -> bool {
        self.solver.search.is_exhausted()
    }
}

impl Iterator for Solutions<'_> {
    type Item = Vec<OptionId>;

    fn next(&mut self) -> Option<Self::Item> {
        self.solver.find_next().then(|| self.solver.solution.clone())
    }
}

impl FusedIterator for Solutions<'_> {}
