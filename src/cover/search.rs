//! Algorithm X as a loop over an explicit stack, which pauses at each solution.

use super::links::{Links, NodeId};
use super::problem::{ItemId, OptionId, Problem};
use super::scarce::{Mark, Scarce};
use super::weights::{Weights, most_promising};
use crate::stop::{Step, Stop};

/// A few hundred microseconds of work: rare enough that reading the clock costs nothing.
const UPDATES_BETWEEN_POLLS: u64 = 1 << 16;

/// The work that a search has done. Unlike time, it is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Nodes of the search tree: the root, and one for each option tried.
    pub nodes: u64,
    /// Removals of an item or an option's entry from a list.
    pub updates: u64,
}

/// How to choose the item to branch on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Branching {
    /// The one with the fewest options.
    #[default]
    Smallest,
    /// The same, until the search proves hard; then by [`Weights`].
    Adaptive {
        /// The number of items at the start that settle all the others, as the cells of a Sudoku do.
        leading: usize,
    },
}

/// A covered item, and the option that is being tried for it.
#[derive(Clone, Copy, Debug)]
struct Level {
    item: ItemId,
    row: NodeId,
    /// The option that was tried first. The others follow in the order of their circular list.
    first: NodeId,
    /// The log of scarce items as covering `item` left it.
    mark: Mark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Position {
    AtNewNode,
    AtSolution,
    #[default]
    Exhausted,
}

/// One search at a time, in buffers that the next one reuses.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    links: Links,
    scarce: Scarce,
    weights: Weights,
    branching: Branching,
    levels: Vec<Level>,
    /// The log of scarce items at the root, for restarts.
    root_mark: Mark,
    position: Position,
    stats: Stats,
    next_poll: u64,
}

impl Search {
    /// Begins to search for the ways to complete the `chosen` options with `allowed` ones.
    pub(crate) fn start(
        &mut self,
        problem: &Problem,
        branching: Branching,
        chosen: impl Iterator<Item = OptionId>,
        allowed: impl Iterator<Item = OptionId>,
    ) {
        self.levels.clear();
        (self.branching, self.stats, self.next_poll) = (branching, Stats::default(), 0);
        if !self.links.load(problem, chosen, allowed) {
            self.position = Position::Exhausted;
            return;
        }
        self.weights.reset(problem.item_count());
        self.scarce.reset(problem.item_count());
        for item in self.links.uncovered() {
            self.scarce.note_if(self.links.size(item) <= 1, item);
        }
        (self.root_mark, self.position) = (self.scarce.mark(), Position::AtNewNode);
    }

    /// Searches on to the next solution.
    pub(crate) fn advance(&mut self, stop: &Stop) -> Step {
        if self.position == Position::AtSolution {
            self.backtrack();
        }
        while self.position == Position::AtNewNode {
            if self.stats.updates >= self.next_poll {
                if stop.is_due() {
                    return Step::Stopped;
                }
                self.next_poll = self.stats.updates + UPDATES_BETWEEN_POLLS;
            }
            self.stats.nodes += 1;
            match self.choose() {
                Some(item) if self.links.size(item) > 0 => self.branch_on(item),
                Some(empty) => self.leave_dead_end(empty),
                None => {
                    self.weights.note_solution();
                    self.position = Position::AtSolution;
                    return Step::Solution;
                }
            }
        }
        Step::Exhausted
    }

    /// The options that the search has chosen, without those that it started from.
    pub(crate) fn path(&self) -> impl Iterator<Item = OptionId> {
        self.levels.iter().map(|level| self.links.option_of(level.row))
    }

    pub(crate) fn stats(&self) -> Stats {
        self.stats
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.position == Position::Exhausted
    }

    fn choose(&mut self) -> Option<ItemId> {
        let links = &self.links;
        if let Some(item) = self.scarce.smallest(|item| links.size(item)) {
            return Some(item);
        }
        if let Branching::Adaptive { leading } = self.branching
            && self.weights.is_hard()
        {
            return self.weights.most_troubled(links, leading);
        }
        let (mut smallest, mut least) = (None, u32::MAX);
        for item in links.uncovered() {
            if links.size(item) < least {
                (smallest, least) = (Some(item), links.size(item));
                // Anything smaller would have been scarce.
                if least == 2 {
                    break;
                }
            }
        }
        smallest
    }

    fn branch_on(&mut self, item: ItemId) {
        self.stats.updates += self.links.cover(item, &mut self.scarce);
        let row = if self.weights.is_hard() {
            most_promising(&self.links, item)
        } else {
            self.links.below(NodeId::header_of(item))
        };
        self.descend(Level { item, row, first: row, mark: self.scarce.mark() });
    }

    fn descend(&mut self, level: Level) {
        self.scarce.rewind(level.mark);
        self.stats.updates += self.links.cover_rest(level.row, &mut self.scarce);
        self.levels.push(level);
        self.position = Position::AtNewNode;
    }

    fn leave_dead_end(&mut self, empty: ItemId) {
        if self.branching != Branching::Smallest && self.weights.note_failure(empty) {
            self.restart();
        } else {
            self.backtrack();
        }
    }

    /// Moves to the next option of the deepest level that has one.
    fn backtrack(&mut self) {
        while let Some(level) = self.levels.pop() {
            self.links.uncover_rest(level.row);
            let mut row = self.links.below(level.row);
            if row == NodeId::header_of(level.item) {
                row = self.links.below(row);
            }
            if row != level.first {
                return self.descend(Level { row, ..level });
            }
            self.links.uncover(level.item);
        }
        self.position = Position::Exhausted;
    }

    fn restart(&mut self) {
        while let Some(level) = self.levels.pop() {
            self.links.uncover_rest(level.row);
            self.links.uncover(level.item);
        }
        self.scarce.rewind(self.root_mark);
    }
}
