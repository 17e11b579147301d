//! The matrix as dancing links, with a trail of what has left it.
//!
//! An option is *hidden* when its nodes have left their lists, all but the one by which it was
//! reached. An item is *closed* once it is covered or has its colour. Undoing follows the trails and
//! not the lists, so a move can be dropped halfway, as soon as it empties an item.

use std::iter;

use super::nodes::{Node, NodeId, relink, unlink};
use super::ring::Ring;
use super::scarce::{Scarce, Span};
use crate::cover::problem::{ColourId, ItemId, OptionId, Problem};
use crate::cover::usage::Usage;

/// Flags on an item's size. Either one makes the item too large to be chosen.
const CLOSED: u32 = 1 << 30;
const SECONDARY: u32 = 1 << 31;

/// A state that [`Lists::rewind`] can return to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::cover) struct Mark {
    hidden: u32,
    closed: u32,
    scarce: Span,
}

#[derive(Clone, Debug, Default)]
pub(in crate::cover) struct Lists {
    nodes: Vec<Node>,
    /// The option of each node after the headers.
    options: Vec<OptionId>,
    /// The colour of each node. Empty if the problem has none.
    colours: Vec<Option<ColourId>>,
    /// For each item, its number of live options (`LEN`), with the flags.
    sizes: Vec<u32>,
    open: Ring,
    scarce: Scarce,
    /// For each hidden option, the node that is still in its list.
    hidden: Vec<NodeId>,
    /// For each closed item, the node that closed it.
    closed: Vec<NodeId>,
    /// What the options that were chosen before the load have used up.
    usage: Usage,
    loaded: usize,
    updates: u64,
}

impl Lists {
    /// Builds what is left of `problem` once the `chosen` options are taken and only the `allowed`
    /// ones, which must be others, may follow. Returns false if the chosen options clash.
    pub(in crate::cover) fn load(
        &mut self,
        problem: &Problem,
        mut chosen: impl Iterator<Item = OptionId>,
        allowed: impl Iterator<Item = OptionId>,
    ) -> bool {
        self.usage.reset(problem);
        if !chosen.all(|option| self.usage.add(problem, option)) {
            return false;
        }
        self.load_headers(problem);
        allowed.for_each(|option| {
            if self.usage.admits(problem, option) {
                self.append(problem, option);
            }
        });
        let sizes = &self.sizes;
        self.open.reset(sizes.len(), problem.items().filter(|item| sizes[item.index()] < CLOSED));
        self.scarce.reset(sizes.len());
        problem.items().for_each(|item| self.scarce.note_if(sizes[item.index()] <= 1, item));
        true
    }

    fn load_headers(&mut self, problem: &Problem) {
        (self.loaded, self.updates) = (0, 0);
        self.hidden.clear();
        self.closed.clear();
        self.options.clear();
        self.colours.clear();
        self.colours.resize(if problem.has_colours() { problem.item_count() } else { 0 }, None);
        self.nodes.clear();
        self.nodes.extend(problem.items().map(|item| {
            let header = NodeId::header_of(item);
            Node { up: header, down: header, right: header, item }
        }));
        self.sizes.clear();
        self.sizes.extend(problem.items().map(|item| {
            let closed = if self.usage.room(item) == 0 { CLOSED } else { 0 };
            closed | if problem.kind(item).is_primary() { 0 } else { SECONDARY }
        }));
    }

    fn append(&mut self, problem: &Problem, option: OptionId) {
        let (first, items) = (self.nodes.len(), problem.items_of(option));
        for (at, &item) in (first..).zip(items) {
            let header = NodeId::header_of(item);
            let right = NodeId::new(if at + 1 == first + items.len() { first } else { at + 1 });
            self.nodes.push(Node { up: self.nodes[..][header].up, down: header, right, item });
            relink(&mut self.nodes, NodeId::new(at));
            self.sizes[item.index()] += 1;
            self.options.push(option);
        }
        if problem.has_colours() {
            self.colours.extend(problem.entries_of(option).map(|(_, colour)| colour));
        }
        self.loaded += 1;
    }

    /// How many more options may hold `item`, as of the load.
    pub(super) fn room_at_load(&self, item: ItemId) -> u32 {
        self.usage.room(item)
    }

    /// The number of live options of an open primary item; for any other, more than any item has.
    #[inline(always)]
    pub(in crate::cover) fn size(&self, item: ItemId) -> u32 {
        self.sizes[item.index()]
    }

    pub(in crate::cover) fn is_closed(&self, item: ItemId) -> bool {
        self.size(item) & CLOSED != 0
    }

    pub(in crate::cover) fn is_open_primary(&self, item: ItemId) -> bool {
        self.size(item) < CLOSED
    }

    /// The primary items that are still to be covered, in the order of their declaration.
    pub(in crate::cover) fn open_items(&self) -> impl Iterator<Item = ItemId> {
        self.open.iter()
    }

    pub(super) fn open_count(&self) -> u32 {
        self.open.len()
    }

    pub(super) fn live_count(&self) -> usize {
        self.loaded - self.hidden.len()
    }

    /// The next live option in the list of `node`'s item, or the item's header after the last.
    #[inline(always)]
    pub(in crate::cover) fn below(&self, node: NodeId) -> NodeId {
        self.nodes[..][node].down
    }

    /// The next node of `node`'s option, in a circle.
    #[inline(always)]
    pub(in crate::cover) fn right_of(&self, node: NodeId) -> NodeId {
        self.nodes[..][node].right
    }

    /// The nodes in the list of `item`.
    pub(in crate::cover) fn rows_of(&self, item: ItemId) -> impl Iterator<Item = NodeId> {
        let header = NodeId::header_of(item);
        let below = move |&node: &NodeId| Some(self.below(node)).filter(|&below| below != header);
        iter::successors(below(&header), below)
    }

    /// The other nodes of the option that `row` is in.
    pub(in crate::cover) fn rest_of(&self, row: NodeId) -> impl Iterator<Item = NodeId> {
        let right_of = move |&node: &NodeId| Some(self.right_of(node)).filter(|&right| right != row);
        iter::successors(right_of(&row), right_of)
    }

    #[inline(always)]
    pub(in crate::cover) fn item_of(&self, node: NodeId) -> ItemId {
        self.nodes[..][node].item
    }

    #[inline(always)]
    pub(in crate::cover) fn option_of(&self, node: NodeId) -> OptionId {
        self.options[node.index() - self.sizes.len()]
    }

    #[inline(always)]
    pub(in crate::cover) fn colour_of(&self, node: NodeId) -> Option<ColourId> {
        self.colours.get(node.index()).copied().flatten()
    }

    /// An open item with one option or none, if there is one.
    #[inline(always)]
    pub(super) fn next_scarce(&mut self) -> Option<ItemId> {
        iter::from_fn(|| self.scarce.pop()).find(|item| self.sizes[item.index()] <= 1)
    }

    /// The number of removals since the last call.
    pub(super) fn take_updates(&mut self) -> u64 {
        std::mem::take(&mut self.updates)
    }

    /// Closes the item of `node`, and hides its options: all, or those without the colour of `node`.
    #[inline(always)]
    pub(in crate::cover) fn cover(&mut self, node: NodeId) {
        self.close(node);
        self.hide_rivals::<false>(node);
    }

    /// Covers the other items of `row`'s option. If that leaves an open item with no options, it
    /// stops there and returns the item.
    #[inline(always)]
    pub(super) fn cover_rest(&mut self, row: NodeId) -> Option<ItemId> {
        // All are closed first, so that none of them is mistaken for an item that has run out.
        let (first, mut node) = (self.closed.len(), self.right_of(row));
        while node != row {
            if !self.is_closed(self.item_of(node)) {
                self.close(node);
            }
            node = self.right_of(node);
        }
        for at in first..self.closed.len() {
            if let Some(empty) = self.hide_rivals::<true>(self.closed[at]) {
                return Some(empty);
            }
        }
        None
    }

    #[inline(always)]
    fn close(&mut self, node: NodeId) {
        let item = self.item_of(node);
        self.sizes[item.index()] |= CLOSED;
        self.open.remove(item);
        self.closed.push(node);
        self.updates += 1;
    }

    #[inline(always)]
    fn hide_rivals<const GIVES_UP: bool>(&mut self, node: NodeId) -> Option<ItemId> {
        let (header, colour) = (NodeId::header_of(self.item_of(node)), self.colour_of(node));
        let mut row = self.below(header);
        while row != header {
            if colour.is_none() || self.colour_of(row) != colour {
                let empty = self.hide(row);
                if GIVES_UP && empty.is_some() {
                    return empty;
                }
            }
            row = self.below(row);
        }
        None
    }

    /// Returns an open item that has thereby lost its last option.
    #[inline(always)]
    fn hide(&mut self, row: NodeId) -> Option<ItemId> {
        self.hidden.push(row);
        let (nodes, sizes) = (&mut self.nodes[..], &mut self.sizes[..]);
        let (mut node, mut empty, mut updates) = (nodes[row].right, None, 0);
        while node != row {
            let Node { right, item, .. } = unlink(nodes, node);
            let size = &mut sizes[item.index()];
            *size -= 1;
            if *size <= 1 {
                if *size == 0 { empty = Some(item) } else { self.scarce.note_if(true, item) }
            }
            (node, updates) = (right, updates + 1);
        }
        self.updates += updates;
        empty
    }

    /// Takes the option of `row` out of every list, that of `row` too.
    pub(super) fn withdraw(&mut self, row: NodeId) {
        self.hide(row);
        self.sizes[unlink(&mut self.nodes, row).item.index()] -= 1;
    }

    /// Undoes [`Lists::withdraw`], once the lists are rewound to where they were before it.
    pub(super) fn reinstate(&mut self, row: NodeId) {
        self.sizes[relink(&mut self.nodes, row).item.index()] += 1;
    }

    #[inline(always)]
    pub(in crate::cover) fn mark(&self) -> Mark {
        Mark { hidden: self.hidden.len() as u32, closed: self.closed.len() as u32, scarce: self.scarce.span }
    }

    #[inline(always)]
    pub(in crate::cover) fn rewind(&mut self, mark: Mark) {
        let (nodes, sizes) = (&mut self.nodes[..], &mut self.sizes[..]);
        for row in self.hidden.drain(mark.hidden as usize..).rev() {
            // An option's nodes are all in different lists, so their order does not matter.
            let mut node = nodes[row].right;
            while node != row {
                let Node { right, item, .. } = relink(nodes, node);
                sizes[item.index()] += 1;
                node = right;
            }
        }
        for node in self.closed.drain(mark.closed as usize..).rev() {
            let item = nodes[node].item;
            sizes[item.index()] &= !CLOSED;
            self.open.restore(item);
        }
        self.scarce.span = mark.scarce;
    }
}
