//! One search on several threads: a [`Team`] counts, and a [`Relay`] lists solutions in order.
//!
//! Both begin alone on the calling thread, so a short search starts no other.

mod relay;
mod team;
mod threads;

pub(super) use relay::Relay;
pub(crate) use team::Team;
pub(crate) use threads::Threads;

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::part::Part;
use super::problem::Problem;
use super::search::{MemoPlan, Search};
use super::settings::{Branching, Method};

/// A problem, and how each of its parts is to be searched.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brief<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) branching: Branching,
    pub(crate) method: Method,
    pub(crate) plan: &'a MemoPlan,
    pub(crate) threads: &'a Threads,
}

impl Brief<'_> {
    fn start(self, search: &mut Search, part: &Part) {
        search.start_part(self.problem, self.branching, self.method, part);
    }

    /// Roughly the effort of starting on a part.
    fn load_effort(self) -> u64 {
        (self.problem.entry_count() + self.problem.item_count()) as u64
    }

    /// The effort, of a few milliseconds at least, below which threads cost more than they gain.
    fn solo_effort(self) -> u64 {
        // Unit tests share out their small searches too.
        if cfg!(test) { 0 } else { (1 << 21).max(8 * self.load_effort()) }
    }
}

/// A panic elsewhere is passed on by its scope, and what it left behind is never used for a result.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests;
