//! Branching toward the items that keep failing, once a search has proved hard.
//!
//! The smallest item is blind to a contradiction among larger ones, such as four digits that share
//! three cells, and refutes it again under every choice made elsewhere. Dividing each size by the
//! item's failures (the dom/wdeg rule of Boussemart, Hemery, Lecoutre and Sais) draws the search to
//! the contradiction. Restarts then discard the choices that were made before the weights were known.

use super::links::Links;
use super::problem::ItemId;

/// A search is hard after this many dead ends in a row, which few 9x9 puzzles reach.
const HARD_AFTER: u64 = 1000;
/// The dead ends allowed between the first two restarts.
const FIRST_RUN: u64 = 100;

#[derive(Clone, Debug, Default)]
pub(super) struct Weights {
    /// For each item, one more than the number of times that it ran out of options.
    weights: Vec<u32>,
    is_hard: bool,
    /// Dead ends since the last solution or restart.
    streak: u64,
    /// The streak that ends this run; `None` once a restart would find a solution twice.
    run_length: Option<u64>,
}

impl Weights {
    pub(super) fn reset(&mut self, items: usize) {
        self.weights.clear();
        self.weights.resize(items, 1);
        (self.is_hard, self.streak, self.run_length) = (false, 0, Some(HARD_AFTER));
    }

    pub(super) fn is_hard(&self) -> bool {
        self.is_hard
    }

    pub(super) fn note_solution(&mut self) {
        (self.streak, self.run_length) = (0, None);
    }

    /// Notes that `item` ran out of options, and returns whether to restart.
    pub(super) fn note_failure(&mut self, item: ItemId) -> bool {
        let weight = &mut self.weights[item.index()];
        *weight = weight.saturating_add(1);
        self.streak += 1;
        let restart = self.run_length == Some(self.streak);
        if restart {
            // Runs grow without bound, so one of them is long enough to finish.
            self.run_length = Some(if self.is_hard { self.streak + self.streak / 2 } else { FIRST_RUN });
        }
        self.is_hard |= self.streak >= HARD_AFTER;
        if restart {
            self.streak = 0;
        }
        restart
    }

    /// The first uncovered item with the least size for its weight.
    pub(super) fn most_troubled(&self, links: &Links) -> Option<ItemId> {
        let scored = |item| (item, u64::from(links.size(item)), u64::from(self.weights[ItemId::index(item)]));
        let best = links.uncovered().map(scored).reduce(|best, next| {
            let ((_, best_size, best_weight), (_, size, weight)) = (best, next);
            if size * best_weight < best_size * weight { next } else { best }
        });
        best.map(|(item, ..)| item)
    }
}
