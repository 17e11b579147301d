//! One search, from its root to its last leaf, across the representations that it passes through.

use super::bits::Bits;
use super::driver::{Driver, Event, Run};
use super::links::{Bounded, Links};
use super::matrix::{Stats, Walk};
use super::memo::Allowance;
use super::problem::{OptionId, Problem};
use super::settings::{Branching, Crossover, Memo, Method};
use crate::count::Tally;
use crate::stop::{Step, Stop};

/// Some hundred microseconds of work: rare enough that reading the clock costs nothing.
const EFFORT_BETWEEN_POLLS: u64 = 1 << 17;

/// Whether a count may use a memo, and how large a one.
#[derive(Clone, Debug, Default)]
pub(crate) struct MemoPlan {
    pub(crate) memo: Memo,
    pub(crate) allowance: Allowance,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Position {
    AtRoot,
    UnderWay,
    #[default]
    Exhausted,
}

/// One search at a time, in buffers that the next one reuses. It can pause anywhere and go on.
#[derive(Debug, Default)]
pub(crate) struct Search {
    links: Driver<Links>,
    bits: Bits,
    /// Stands in for both of those if the problem has multiplicities.
    bounded: Driver<Bounded>,
    has_bounds: bool,
    run: Run,
    position: Position,
}

impl Search {
    /// Begins to search, on links alone, for the ways to complete the `chosen` options with
    /// `allowed` ones. No option may be both.
    pub(crate) fn start(
        &mut self,
        problem: &Problem,
        branching: Branching,
        chosen: impl Iterator<Item = OptionId>,
        allowed: impl Iterator<Item = OptionId>,
    ) {
        self.has_bounds = problem.has_bounds();
        let lists =
            if self.has_bounds { &mut self.bounded.matrix.lists } else { &mut self.links.matrix.lists };
        let is_consistent = lists.load(problem, chosen, allowed);
        self.run.memory.clear();
        self.run.walk = Walk { path: std::mem::take(&mut self.run.walk.path), ..Walk::default() };
        self.run.pause_at = 0;
        self.return_to_root();
        match (is_consistent, self.has_bounds) {
            (false, _) => self.give_up(),
            (true, true) => self.bounded.matrix.prepare(problem),
            (true, false) => self.links.matrix.prepare(problem, branching),
        }
    }

    /// Ends the search, as one that has no more solutions.
    pub(crate) fn give_up(&mut self) {
        self.position = Position::Exhausted;
    }

    /// Lets the search that has just been started move to bits, as `method` says.
    pub(super) fn use_method(&mut self, problem: &Problem, method: Method) {
        self.links.matrix.crossover = Crossover::new(method, problem);
        self.bits.reset(problem);
    }

    /// Searches on to the next solution.
    pub(crate) fn advance(&mut self, stop: &Stop) -> Step {
        (self.run.wanted, self.run.only_counts) = (Some(1), false);
        self.search_on(stop, |_| {})
    }

    /// Searches on without stopping at solutions, until [`Search::found`] reaches `limit` or passes
    /// it. That is a [`Step::Solution`]. After this the search can only be counted on.
    pub(crate) fn count(
        &mut self,
        problem: &Problem,
        plan: &MemoPlan,
        limit: Option<u64>,
        stop: &Stop,
    ) -> Step {
        let found = self.found().to_u64().unwrap_or(u64::MAX);
        self.run.wanted = limit.map(|limit| limit.saturating_sub(found));
        self.run.only_counts = true;
        if self.run.wanted == Some(0) {
            return Step::Solution;
        }
        // A search that is over sooner than a memo is set up is better off without one.
        let due = match plan.memo {
            _ if self.has_bounds => u64::MAX,
            Memo::Off => u64::MAX,
            Memo::On => 0,
            Memo::Auto => EFFORT_BETWEEN_POLLS.max(4 * problem.entry_count() as u64),
        };
        let turn_on_if_due = |run: &mut Run| {
            if run.walk.effort >= due && !run.memory.is_on() {
                run.memory.turn_on(problem, plan.memo, &plan.allowance);
            }
        };
        turn_on_if_due(&mut self.run);
        self.search_on(stop, turn_on_if_due)
    }

    /// Gives back the memory of the memo. What was [found](Search::found) goes with it.
    pub(crate) fn forget(&mut self) {
        self.run.memory.clear();
    }

    /// Walks from the root to one leaf, and returns whether that is a solution. At each fork `pick`
    /// is told the work so far and the number of children, and chooses one.
    pub(super) fn probe(&mut self, mut pick: impl FnMut(Stats, u32) -> u32) -> bool {
        self.return_to_root();
        (self.run.wanted, self.run.only_counts, self.run.pause_at) = (Some(1), false, 0);
        loop {
            match self.resume() {
                Event::Paused => {}
                event => return event == Event::Enough,
            }
            let pick = |children| pick(self.run.walk.stats, children);
            match (self.has_bounds, self.bits.is_idle()) {
                (true, _) => self.bounded.keep_one_child(pick),
                (false, true) => self.links.keep_one_child(pick),
                (false, false) => self.bits.keep_one_child(pick),
            }
            self.run.pause_at = self.run.walk.effort + 1;
        }
    }

    /// The options that the search has chosen, without those that it started from.
    pub(crate) fn path(&self) -> impl Iterator<Item = OptionId> {
        self.run.walk.path.iter().copied()
    }

    /// The number of solutions so far.
    pub(crate) fn found(&self) -> Tally {
        self.run.memory.total(&self.run.walk)
    }

    pub(crate) fn stats(&self) -> Stats {
        self.run.walk.stats
    }

    pub(super) fn effort(&self) -> u64 {
        self.run.walk.effort
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.position == Position::Exhausted
    }

    /// The share of the tree that is done, if the children of each fork are of one size.
    pub(super) fn share_done(&self) -> f64 {
        let forks = self.bounded.forks().chain(self.links.forks()).chain(self.bits.forks());
        let (done, _) = forks.fold((0.0, 1.0), |(done, whole), (begun, children)| {
            let child = whole / f64::from(children);
            (done + child * f64::from(begun.saturating_sub(1)), child)
        });
        done
    }

    fn search_on(&mut self, stop: &Stop, mut at_poll: impl FnMut(&mut Run)) -> Step {
        while !self.is_exhausted() {
            if self.run.walk.effort >= self.run.pause_at {
                if stop.is_due() {
                    return Step::Stopped;
                }
                at_poll(&mut self.run);
                self.run.pause_at = self.run.walk.effort + EFFORT_BETWEEN_POLLS;
            }
            if self.resume() == Event::Enough {
                return Step::Solution;
            }
        }
        Step::Exhausted
    }

    /// Runs the drivers in turn, until one pauses or has enough or all are exhausted.
    fn resume(&mut self) -> Event {
        loop {
            let Self { links, bits, bounded, run, .. } = self;
            let event = if self.position == Position::AtRoot {
                self.leave_root()
            } else if !bits.is_idle() {
                bits.resume(run)
            } else if self.has_bounds {
                Some(bounded.resume(&(), run))
            } else {
                Some(links.resume(&(), run))
            };
            let event = match event {
                Some(Event::Shrunk(promise)) => {
                    self.bits.take_over(&self.links.matrix.lists, promise, &mut self.run)
                }
                other => other,
            };
            match event {
                None | Some(Event::Shrunk(_)) => {}
                Some(Event::Restart) => self.return_to_root(),
                Some(Event::Exhausted) => {
                    self.position = Position::Exhausted;
                    return Event::Exhausted;
                }
                Some(event @ (Event::Enough | Event::Paused)) => return event,
            }
        }
    }

    fn leave_root(&mut self) -> Option<Event> {
        let Self { links, bounded, run, .. } = self;
        self.position = Position::UnderWay;
        run.walk.stats.nodes += 1;
        run.walk.effort += 1;
        if self.has_bounds {
            let root = bounded.matrix.root(&mut run.walk);
            bounded.arrive(root, &(), run)
        } else {
            let root = links.matrix.root(&mut run.walk);
            links.arrive(root, &(), run)
        }
    }

    fn return_to_root(&mut self) {
        self.links.clear();
        self.bits.clear();
        self.bounded.clear();
        self.run.memory.abandon();
        self.run.walk.path.clear();
        self.position = Position::AtRoot;
    }
}

#[cfg(test)]
mod tests;
