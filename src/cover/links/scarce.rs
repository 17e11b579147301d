//! The items that are down to one option.
//!
//! Most moves in a search are forced. Noting each item as it runs low finds them without a scan of
//! all the items.

use crate::cover::problem::ItemId;

/// A queue of the items that ran low on the way from the root to the current node.
#[derive(Clone, Debug, Default)]
pub(super) struct Scarce {
    log: Vec<ItemId>,
    pub(super) span: Span,
}

/// The part of the log that is still queued. Restoring it undoes all that happened since.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

impl Scarce {
    pub(super) fn reset(&mut self, items: usize) {
        // On one path an item runs low once. The spare entry takes the write that is not kept.
        self.log.resize(items + 1, ItemId::default());
        self.span = Span::default();
    }

    /// Always writes, because whether an item has run low is too erratic to branch on.
    #[inline(always)]
    pub(super) fn note_if(&mut self, is_scarce: bool, item: ItemId) {
        self.log[self.span.end as usize] = item;
        self.span.end += u32::from(is_scarce);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<ItemId> {
        (self.span.start < self.span.end).then(|| {
            self.span.start += 1;
            self.log[self.span.start as usize - 1]
        })
    }
}
