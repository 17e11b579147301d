//! A problem as plain data, apart from any search of it.

/// Bounds the items plus the entries of all options, which leaves two flag bits in a `u32`.
pub(super) const MAX_NODES: usize = (1 << 30) - 1;

/// A constraint: a column of the matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ItemId(u32);

impl ItemId {
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// An option of a [`Problem`]: a row of its matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OptionId(u32);

impl OptionId {
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// The option's place in the order in which options were added, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemKind {
    /// Must be covered exactly once.
    Primary,
    /// May be covered at most once.
    Secondary,
}

/// An exact-cover problem, made by a [`Builder`](super::Builder).
#[derive(Clone, Debug)]
pub struct Problem {
    kinds: Vec<ItemKind>,
    /// The items of all options, end to end.
    entries: Vec<ItemId>,
    /// Option `n` is `entries[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
}

impl Problem {
    pub(crate) fn new() -> Self {
        Self { kinds: Vec::new(), entries: Vec::new(), starts: vec![0] }
    }

    /// The number of items, primary and secondary.
    pub fn item_count(&self) -> usize {
        self.kinds.len()
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn add_item(&mut self, kind: ItemKind) -> ItemId {
        self.kinds.push(kind);
        ItemId::new(self.kinds.len() - 1)
    }

    /// `items` must be distinct, and must belong to this problem.
    pub(crate) fn add_option(&mut self, items: impl IntoIterator<Item = ItemId>) -> OptionId {
        self.entries.extend(items);
        self.starts.push(self.entries.len() as u32);
        OptionId::new(self.option_count() - 1)
    }

    pub(crate) fn items_of(&self, option: OptionId) -> &[ItemId] {
        let (start, end) = (self.starts[option.index()], self.starts[option.index() + 1]);
        &self.entries[start as usize..end as usize]
    }

    pub(super) fn options(&self) -> impl Iterator<Item = OptionId> + use<> {
        (0..self.option_count()).map(OptionId::new)
    }

    pub(super) fn kinds(&self) -> &[ItemKind] {
        &self.kinds
    }

    pub(super) fn node_count(&self) -> usize {
        self.kinds.len() + self.entries.len()
    }
}
