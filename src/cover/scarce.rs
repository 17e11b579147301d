//! The items that are down to one option or none.
//!
//! Most moves in a search are forced. Noting each item as it runs low finds them, and every
//! dead end, without a scan of all the items.

use super::problem::ItemId;

/// A log of the items that ran low on the way from the root to the current node.
#[derive(Clone, Debug, Default)]
pub(super) struct Scarce {
    log: Vec<ItemId>,
    mark: Mark,
}

/// A state of the log that backtracking can return to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    /// Entries before this are covered.
    taken: usize,
    /// Entries before this were not empty when last looked at.
    checked: usize,
    len: usize,
}

impl Scarce {
    pub(super) fn reset(&mut self, items: usize) {
        // On one path an item is logged at one option and again at none. The spare entry takes
        // the write that `note_if` makes and does not keep.
        self.log.resize(2 * items + 1, ItemId::default());
        self.mark = Mark::default();
    }

    /// Always writes, because whether an item has run low is too erratic to branch on.
    pub(super) fn note_if(&mut self, is_scarce: bool, item: ItemId) {
        self.log[self.mark.len] = item;
        self.mark.len += usize::from(is_scarce);
    }

    /// An item whose `size` is 0 if there is one, or else one whose `size` is 1.
    pub(super) fn smallest(&mut self, size: impl Fn(ItemId) -> u32) -> Option<ItemId> {
        let Mark { taken, checked, len } = &mut self.mark;
        if let Some(&empty) = self.log[*checked..*len].iter().find(|&&item| size(item) == 0) {
            return Some(empty);
        }
        *checked = *len;
        while *taken < *len {
            let item = self.log[*taken];
            *taken += 1;
            if size(item) == 1 {
                return Some(item);
            }
        }
        None
    }

    pub(super) fn mark(&self) -> Mark {
        self.mark
    }

    pub(super) fn rewind(&mut self, mark: Mark) {
        self.mark = mark;
    }
}
