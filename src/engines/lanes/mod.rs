//! The `lanes` engine: the 9x9 cover matrix, searched for hundreds of puzzles at once.
//!
//! Each of the 729 options is one vector, and bit *p* of it says whether the option is live in the
//! puzzle in *lane* p. Propagating, guessing and backtracking are then AND, OR and XOR, with no
//! branch on any one puzzle.
//!
//! Nothing that happens in a lane depends on another lane, on the width of the vector or on when
//! the puzzle was loaded. That is why results are the same for every thread count and CPU.
//!
//! The kernel is written once, over [`Vector`](vector::Vector). Code reaches the CPU's vector
//! instructions only if it is inlined into `kernel::vectorized`, so every function below
//! that touches [`Bits`](bits::Bits) is `#[inline(always)]`.

mod backlog;
mod bits;
mod board;
mod choose;
mod kernel;
mod level;
mod logic;
mod number;
mod propagate;
mod queue;
mod search;
mod trail;
mod transpose;
mod vector;

pub use level::VectorLevel;

use super::finding::Finding;
use crate::sudoku::Classic;
use kernel::Advance;
use queue::Queue;

/// A queue of classic puzzles, whose answers come out in the order in which they went in.
pub(crate) struct Lanes {
    kernel: Box<dyn Advance>,
    queue: Queue,
}

/// What became of a puzzle.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Answer<'a> {
    Found(&'a Finding),
    /// The search went too deep or on for too long, and is left to another engine.
    GaveUp,
}

impl<'a> Answer<'a> {
    pub(crate) fn finding(self) -> Option<&'a Finding> {
        match self {
            Self::Found(finding) => Some(finding),
            Self::GaveUp => None,
        }
    }
}

impl Lanes {
    pub(crate) fn new(level: VectorLevel) -> Self {
        Self { kernel: level.kernel(), queue: Queue::default() }
    }

    /// Queues a search for up to `limit` solutions. A limit of 0 counts as 1.
    #[inline]
    pub(crate) fn push(&mut self, puzzle: Classic<'_>, limit: u64) {
        self.queue.push(puzzle, limit);
    }

    /// The number of lanes that will stand idle unless more puzzles are pushed.
    pub(crate) fn room(&self) -> usize {
        self.kernel.idle_lanes().saturating_sub(self.queue.waiting())
    }

    /// Searches until it is worth taking answers out and putting puzzles in.
    pub(crate) fn advance(&mut self) {
        self.kernel.advance(&mut self.queue);
    }

    /// The answer for the oldest puzzle, if it is ready.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Answer<'_>> {
        self.queue.pop()
    }

    /// Removes the oldest puzzles for as long as they are solved and `take` takes them, and counts them.
    #[inline]
    pub(crate) fn pop_while(&mut self, take: impl FnMut(queue::Solved<'_>) -> bool) -> usize {
        self.queue.pop_while(take)
    }
}

#[cfg(test)]
mod tests;
