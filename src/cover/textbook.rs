//! Algorithm X exactly as it is printed, so that its tree is the one that a student's program walks.
//!
//! It scans for the first item with the fewest options, and takes no short cut. It recurses once for
//! each chosen option, so it is for problems of known depth.

use std::ops::ControlFlow;

use super::links::{Links, NodeId};
use super::problem::{OptionId, Problem};
use super::scarce::Scarce;
use crate::stop::Step;

/// An option that is about to be tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    /// 1 for a child of the root.
    pub(crate) depth: usize,
    pub(crate) option: OptionId,
    /// Whether its item had no other.
    pub(crate) is_forced: bool,
}

#[derive(Default)]
pub(crate) struct Textbook {
    links: Links,
    /// The links write to it, and nothing here reads it.
    scarce: Scarce,
}

impl Textbook {
    /// Completes the `chosen` options with `allowed` ones, up to the first solution or until `watch` breaks.
    pub(crate) fn solve(
        &mut self,
        problem: &Problem,
        chosen: impl Iterator<Item = OptionId>,
        allowed: impl Iterator<Item = OptionId>,
        watch: &mut dyn FnMut(Choice) -> ControlFlow<()>,
    ) -> Step {
        if !self.links.load(problem, chosen, allowed) {
            return Step::Exhausted;
        }
        self.scarce.reset(problem.item_count());
        self.search(1, watch)
    }

    fn search(&mut self, depth: usize, watch: &mut dyn FnMut(Choice) -> ControlFlow<()>) -> Step {
        let Some(item) = self.links.uncovered().min_by_key(|&item| self.links.size(item)) else {
            return Step::Solution;
        };
        let (header, is_forced) = (NodeId::header_of(item), self.links.size(item) == 1);
        self.links.cover(item, &mut self.scarce);
        let (mut row, mark) = (self.links.below(header), self.scarce.mark());
        while row != header {
            if watch(Choice { depth, option: self.links.option_of(row), is_forced }).is_break() {
                return Step::Stopped;
            }
            self.scarce.rewind(mark);
            self.links.cover_rest(row, &mut self.scarce);
            match self.search(depth + 1, watch) {
                Step::Exhausted => self.links.uncover_rest(row),
                end => return end,
            }
            row = self.links.below(row);
        }
        self.links.uncover(item);
        Step::Exhausted
    }
}
