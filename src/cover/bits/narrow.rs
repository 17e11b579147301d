//! The search on bit sets of one word, where most of a large tree lies.
//!
//! A node is just the list of its open items' live options, one word for each item.

use std::cell::Cell;

use super::frame::Frame;
use super::sheet::{Column, Sheet};
use crate::cover::matrix::{Fork, Matrix, Node, Walk};
use crate::cover::ones::ones;
use crate::cover::problem::OptionId;

#[derive(Debug)]
pub(super) struct Narrow {
    pub(super) frame: Frame,
    /// The lists of the open forks and of the current node, end to end.
    lists: Vec<u64>,
    /// By bit: what choosing the option does. It is worked out when first needed.
    moves: [Move; 64],
    /// The bits whose `moves` have been worked out.
    known: u64,
}

#[derive(Clone, Copy, Debug)]
struct Move {
    option: OptionId,
    /// The options that can be chosen with it.
    compatible: u64,
    primary_items: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    untried: u64,
    /// Where the fork's list is.
    start: u32,
    len: u32,
}

impl Default for Narrow {
    fn default() -> Self {
        let unknown = Move { option: OptionId::new(0), compatible: 0, primary_items: 0 };
        Self { frame: Frame::default(), lists: Vec::new(), moves: [unknown; 64], known: 0 }
    }
}

impl Narrow {
    /// The fork at which all of the frame is live.
    #[inline(always)]
    pub(super) fn root(&mut self, sheet: &Sheet) -> Fork<Cursor> {
        let open = &self.frame.open[..sheet.primary_count().div_ceil(64)];
        let len: u32 = open.iter().map(|word| word.count_ones()).sum();
        // Each fork takes at least one option, so there are 64 at the most.
        self.lists.resize(self.lists.len().max(65 * len as usize), 0);
        let (mut at, mut smallest) = (0, Smallest::NONE);
        for (group, &open) in open.iter().enumerate() {
            for bit in ones(open) {
                self.lists[at] = self.frame.column(Column::new(64 * group + bit))[0];
                smallest.note(self.lists[at]);
                at += 1;
            }
        }
        self.known = 0;
        smallest.fork(0, len)
    }

    #[inline(always)]
    fn move_of(&mut self, bit: usize, sheet: &Sheet) -> Move {
        if self.known >> bit & 1 == 0 {
            let (row, set) = (self.frame.rows[bit], |column: Column| self.frame.columns[column.index()]);
            let (mut rivals, mut primary_items) = (0, 0);
            for &item in sheet.plain(row) {
                rivals |= set(item);
                primary_items += u32::from(item.index() < sheet.primary_count());
            }
            for entry in sheet.coloured(row) {
                rivals |= set(entry.item) & !set(entry.colour);
            }
            self.moves[bit] = Move { option: sheet.option(row), compatible: !rivals, primary_items };
            self.known |= 1 << bit;
        }
        self.moves[bit]
    }
}

impl Matrix for Narrow {
    type Cursor = Cursor;
    type Shared = Sheet;

    #[inline(always)]
    fn descend(&mut self, cursor: &mut Cursor, sheet: &Sheet, walk: &mut Walk) -> Node<Cursor> {
        let (mut choices, mut from, mut len) = (cursor.untried, cursor.start as usize, cursor.len as usize);
        let to = from + len;
        self.skip(cursor);
        loop {
            let chosen = self.move_of(choices.trailing_zeros() as usize % 64, sheet);
            walk.take(chosen.option, len);
            let open_items = len - chosen.primary_items as usize;
            if open_items == 0 {
                return Node::Solution;
            }
            // A forced move rewrites its list in place, so the two may overlap.
            let lists = Cell::from_mut(&mut self.lists[..]).as_slice_of_cells();
            let (old, new) = (&lists[from..][..len], &lists[to..][..len]);
            let (mut kept, mut smallest) = (0, Smallest::NONE);
            for set in old {
                let live = set.get() & chosen.compatible;
                new[kept].set(live);
                kept += usize::from(live != 0);
                smallest.note(live);
            }
            // The items that were covered have no options left. Any other such item is a dead end.
            if kept < open_items {
                return Node::DeadEnd;
            }
            if smallest.alternatives > 0 {
                return Node::Fork(smallest.fork(to as u32, kept as u32));
            }
            (choices, from, len) = (smallest.set, to, kept);
        }
    }

    #[inline(always)]
    fn skip(&mut self, cursor: &mut Cursor) {
        cursor.untried &= cursor.untried - 1;
    }
}

/// The first of the smallest sets that are not empty.
#[derive(Clone, Copy)]
struct Smallest {
    set: u64,
    /// Its size less one, by which an empty set wraps round to the largest.
    alternatives: u32,
}

impl Smallest {
    const NONE: Self = Self { set: 0, alternatives: u32::MAX };

    #[inline(always)]
    fn note(&mut self, set: u64) {
        let alternatives = set.count_ones().wrapping_sub(1);
        self.set = std::hint::select_unpredictable(alternatives < self.alternatives, set, self.set);
        self.alternatives = self.alternatives.min(alternatives);
    }

    #[inline(always)]
    fn fork(self, start: u32, len: u32) -> Fork<Cursor> {
        Fork {
            children: self.alternatives + 1,
            open_items: len,
            cursor: Cursor { untried: self.set, start, len },
        }
    }
}
