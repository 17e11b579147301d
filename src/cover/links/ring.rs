//! The primary items that are still to be covered, as a list of their own (`LLINK` and `RLINK`).

use crate::cover::problem::ItemId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Neighbours {
    previous: ItemId,
    next: ItemId,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ring {
    /// One for each item, then the root. An item that was never in the ring links to itself.
    links: Vec<Neighbours>,
    len: u32,
}

impl Ring {
    /// Makes a ring of those of `items` items that are `members`, which must be in order.
    pub(super) fn reset(&mut self, items: usize, members: impl Iterator<Item = ItemId>) {
        self.links.clear();
        self.links
            .extend((0..items + 1).map(ItemId::new).map(|item| Neighbours { previous: item, next: item }));
        let mut last = self.root();
        self.len = 0;
        for item in members {
            self.join(last, item);
            (last, self.len) = (item, self.len + 1);
        }
        self.join(last, self.root());
    }

    pub(super) fn len(&self) -> u32 {
        self.len
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = ItemId> {
        let mut item = self.root();
        std::iter::from_fn(move || {
            item = self.links[item.index()].next;
            (item != self.root()).then_some(item)
        })
    }

    /// Takes `item` out, if it is a member.
    #[inline(always)]
    pub(super) fn remove(&mut self, item: ItemId) {
        let Neighbours { previous, next } = self.links[item.index()];
        self.join(previous, next);
        self.len -= u32::from(next != item);
    }

    /// Undoes the latest [`Ring::remove`].
    #[inline(always)]
    pub(super) fn restore(&mut self, item: ItemId) {
        let Neighbours { previous, next } = self.links[item.index()];
        self.links[previous.index()].next = item;
        self.links[next.index()].previous = item;
        self.len += u32::from(next != item);
    }

    #[inline(always)]
    fn join(&mut self, previous: ItemId, next: ItemId) {
        self.links[previous.index()].next = next;
        self.links[next.index()].previous = previous;
    }

    fn root(&self) -> ItemId {
        ItemId::new(self.links.len() - 1)
    }
}
