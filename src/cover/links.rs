//! Dancing links: the matrix as circular lists that nodes leave and rejoin.
//!
//! All nodes are in one array. The first are the headers, one for each item, and then come the
//! options' entries. `up` and `down` (Knuth's `ULINK` and `DLINK`) join an item's header to its
//! live options; `right` joins the entries of an option and never changes. A second list
//! (`LLINK` and `RLINK`) joins the primary items that are still to be covered.

use std::ops::{Index, IndexMut};

use super::problem::{ItemId, ItemKind, OptionId, Problem};
use super::scarce::Scarce;

/// Flags on an item's size. Either one makes the item too large to be chosen.
const COVERED: u32 = 1 << 30;
const SECONDARY: u32 = 1 << 31;

/// A slot in the node array, valid only until the next [`Links::load`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(u32);

impl NodeId {
    pub(super) fn header_of(item: ItemId) -> Self {
        Self(item.index() as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Node {
    up: NodeId,
    down: NodeId,
    right: NodeId,
    item: ItemId,
}

impl Index<NodeId> for [Node] {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self[node.0 as usize]
    }
}

impl IndexMut<NodeId> for [Node] {
    fn index_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self[node.0 as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Neighbours {
    previous: ItemId,
    next: ItemId,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Links {
    nodes: Vec<Node>,
    /// The option of each node after the headers.
    options: Vec<OptionId>,
    /// For each item, its number of live options (`LEN`), with the flags.
    sizes: Vec<u32>,
    /// One for each item, then the list's root. An item outside the list links to itself.
    uncovered: Vec<Neighbours>,
}

impl Links {
    /// Builds what is left of `problem` once the `chosen` options are taken and only the `allowed`
    /// ones may follow. Returns false if two chosen options share an item.
    pub(super) fn load(
        &mut self,
        problem: &Problem,
        chosen: impl Iterator<Item = OptionId>,
        allowed: impl Iterator<Item = OptionId>,
    ) -> bool {
        self.load_headers(problem.kinds());
        for option in chosen {
            for item in problem.items_of(option) {
                if self.is_covered(*item) {
                    return false;
                }
                self.sizes[item.index()] |= COVERED;
            }
        }
        for option in allowed {
            let items = problem.items_of(option);
            if !items.iter().fold(false, |any, &item| any | self.is_covered(item)) {
                self.append(option, items);
            }
        }
        self.link_uncovered();
        true
    }

    fn load_headers(&mut self, kinds: &[ItemKind]) {
        self.options.clear();
        self.nodes.clear();
        self.nodes.extend((0..kinds.len()).map(ItemId::new).map(|item| {
            let header = NodeId::header_of(item);
            Node { up: header, down: header, right: header, item }
        }));
        self.sizes.clear();
        self.sizes.extend(kinds.iter().map(|kind| match kind {
            ItemKind::Primary => 0,
            ItemKind::Secondary => SECONDARY,
        }));
    }

    fn append(&mut self, option: OptionId, items: &[ItemId]) {
        let first = self.nodes.len() as u32;
        let end = first + items.len() as u32;
        for (node, &item) in (first..end).map(NodeId).zip(items) {
            let header = NodeId::header_of(item);
            let up = self.nodes[..][header].up;
            let right = NodeId(if node.0 + 1 == end { first } else { node.0 + 1 });
            self.nodes.push(Node { up, down: header, right, item });
            self.nodes[..][up].down = node;
            self.nodes[..][header].up = node;
            self.sizes[item.index()] += 1;
            self.options.push(option);
        }
    }

    fn link_uncovered(&mut self) {
        let root = self.root();
        self.uncovered.clear();
        let alone = |item| Neighbours { previous: item, next: item };
        self.uncovered.extend((0..=root.index()).map(ItemId::new).map(alone));
        let mut last = root;
        for item in (0..root.index()).map(ItemId::new) {
            if self.size(item) < COVERED {
                self.join(last, item);
                last = item;
            }
        }
        self.join(last, root);
    }

    fn join(&mut self, previous: ItemId, next: ItemId) {
        self.uncovered[previous.index()].next = next;
        self.uncovered[next.index()].previous = previous;
    }

    fn root(&self) -> ItemId {
        ItemId::new(self.sizes.len())
    }

    fn is_covered(&self, item: ItemId) -> bool {
        self.size(item) & COVERED != 0
    }

    /// The number of live options of an uncovered primary item; for any other, more than any item has.
    pub(super) fn size(&self, item: ItemId) -> u32 {
        self.sizes[item.index()]
    }

    /// The primary items that are still to be covered, in the order of their declaration.
    pub(super) fn uncovered(&self) -> impl Iterator<Item = ItemId> {
        let mut item = self.root();
        std::iter::from_fn(move || {
            item = self.uncovered[item.index()].next;
            (item != self.root()).then_some(item)
        })
    }

    /// The next live option in the list of `node`'s item, or the item's header after the last.
    pub(super) fn below(&self, node: NodeId) -> NodeId {
        self.nodes[..][node].down
    }

    /// The other items of the option that `row` is in.
    pub(super) fn rest_of(&self, row: NodeId) -> impl Iterator<Item = ItemId> {
        let right_of = move |&node: &NodeId| Some(self.nodes[..][node].right).filter(|&right| right != row);
        std::iter::successors(right_of(&row), right_of).map(|node| self.nodes[..][node].item)
    }

    pub(super) fn option_of(&self, node: NodeId) -> OptionId {
        self.options[node.0 as usize - self.sizes.len()]
    }

    /// Takes `item` out of play, and its options out of the lists of all other items.
    /// Returns the number of nodes that left a list.
    pub(super) fn cover(&mut self, item: ItemId, scarce: &mut Scarce) -> u64 {
        let Neighbours { previous, next } = self.uncovered[item.index()];
        self.join(previous, next);
        let (nodes, sizes) = (&mut self.nodes[..], &mut self.sizes[..]);
        sizes[item.index()] |= COVERED;

        let header = NodeId::header_of(item);
        let (mut row, mut updates) = (nodes[header].down, 1);
        while row != header {
            let mut node = nodes[row].right;
            while node != row {
                // `node` keeps its own links: they are the only record of where it was.
                let Node { up, down, right, item } = nodes[node];
                nodes[up].down = down;
                nodes[down].up = up;
                let size = &mut sizes[item.index()];
                *size -= 1;
                scarce.note_if(*size <= 1, item);
                (node, updates) = (right, updates + 1);
            }
            row = nodes[row].down;
        }
        updates
    }

    /// Undoes the latest [`Links::cover`]. Any other order would follow stale links.
    pub(super) fn uncover(&mut self, item: ItemId) {
        let (nodes, sizes) = (&mut self.nodes[..], &mut self.sizes[..]);
        let header = NodeId::header_of(item);
        let mut row = nodes[header].up;
        while row != header {
            // An option's nodes are all in different lists, so their order does not matter.
            let mut node = nodes[row].right;
            while node != row {
                let Node { up, down, right, item } = nodes[node];
                nodes[up].down = node;
                nodes[down].up = node;
                sizes[item.index()] += 1;
                node = right;
            }
            row = nodes[row].up;
        }
        sizes[item.index()] &= !COVERED;
        let Neighbours { previous, next } = self.uncovered[item.index()];
        self.join(previous, item);
        self.join(item, next);
    }

    /// Covers the other items of the option that `row` is in.
    pub(super) fn cover_rest(&mut self, row: NodeId, scarce: &mut Scarce) -> u64 {
        let (mut node, mut updates) = (self.nodes[..][row].right, 0);
        while node != row {
            let Node { right, item, .. } = self.nodes[..][node];
            updates += self.cover(item, scarce);
            node = right;
        }
        updates
    }

    /// Undoes the latest [`Links::cover_rest`], last item first.
    pub(super) fn uncover_rest(&mut self, row: NodeId) {
        // An option's nodes are adjacent, so going left is counting down, from its last node
        // after its first. The last is the one whose `right` turns back.
        let mut last = row;
        while self.nodes[..][last].right.0 > last.0 {
            last.0 += 1;
        }
        let first = self.nodes[..][last].right;
        for node in (first.0..row.0).rev().chain((row.0 + 1..last.0 + 1).rev()) {
            self.uncover(self.nodes[..][NodeId(node)].item);
        }
    }
}

#[cfg(test)]
mod tests {
    use quickcheck::{Gen, QuickCheck};

    use super::*;

    /// Each of `rows` is an option as a bit set of twelve items, the last three secondary.
    /// Each of `moves` picks an item and one of its options.
    fn links_are_restored(rows: Vec<u16>, moves: Vec<(u8, u8)>) {
        let mut problem = Problem::new();
        let kind = |index| if index < 9 { ItemKind::Primary } else { ItemKind::Secondary };
        let items: Vec<_> = (0..12).map(|index| problem.add_item(kind(index))).collect();
        for row in rows {
            let sparse = row & row.rotate_left(5);
            problem.add_option(items.iter().copied().filter(|item| sparse >> item.index() & 1 == 1));
        }
        let (mut links, mut scarce) = (Links::default(), Scarce::default());
        assert!(links.load(&problem, std::iter::empty(), problem.options()));
        scarce.reset(items.len());

        let mut history = Vec::new();
        for (item, depth) in moves {
            let open: Vec<_> = links.uncovered().filter(|&item| links.size(item) > 0).collect();
            let Some(&item) = open.get(usize::from(item) % open.len().max(1)) else { break };
            let steps = 0..=u32::from(depth) % links.size(item);
            let row = steps.fold(NodeId::header_of(item), |node, _| links.below(node));
            let before = links.clone();
            links.cover(item, &mut scarce);
            assert_ne!(links, before);
            let between = links.clone();
            links.cover_rest(row, &mut scarce);
            history.push((item, row, before, between));
        }
        for (item, row, before, between) in history.into_iter().rev() {
            links.uncover_rest(row);
            assert_eq!(links, between);
            links.uncover(item);
            assert_eq!(links, before);
        }
    }

    #[test]
    fn cover_then_uncover_restores_the_links_exactly() {
        let property: fn(_, _) = links_are_restored;
        QuickCheck::new().rng(Gen::from_size_and_seed(60, 324)).tests(500).quickcheck(property);
    }
}
