//! Making a [`Problem`] from the caller's own names for items.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt::Debug;
use std::hash::Hash;

use smallvec::SmallVec;

use super::problem::{ItemId, ItemKind, MAX_NODES, OptionId, Problem};

/// Why a [`Builder`] refused an item or an option. Items are named by their `Debug` text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The item was declared before.
    #[error("item {0} is declared twice")]
    DeclaredTwice(String),
    /// An option holds an item that has not been declared.
    #[error("item {0} is not declared")]
    Undeclared(String),
    /// An option holds the same item more than once.
    #[error("item {0} is twice in one option")]
    Repeated(String),
    /// The items and the entries of all options would number 2<sup>30</sup> or more.
    #[error("the problem is too large: items and option entries may number {MAX_NODES} in all")]
    TooLarge,
}

/// Collects the items and options of a [`Problem`]. Items are values of any hashable type.
///
/// A call that fails leaves the builder as it was. See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Builder<T> {
    ids: HashMap<T, ItemId>,
    problem: Problem,
}

impl<T: Hash + Eq + Debug> Builder<T> {
    /// A builder with no items and no options.
    pub fn new() -> Self {
        Self { ids: HashMap::new(), problem: Problem::new() }
    }

    /// Declares an item that a solution must cover exactly once.
    pub fn primary(&mut self, item: T) -> Result<(), BuildError> {
        self.declare(item, ItemKind::Primary)
    }

    /// Declares an item that a solution may cover at most once.
    pub fn secondary(&mut self, item: T) -> Result<(), BuildError> {
        self.declare(item, ItemKind::Secondary)
    }

    /// Adds an option that covers `items`, which must have been declared.
    ///
    /// Equal options count as different ones. An option with no primary item is in no solution.
    pub fn option(
        &mut self,
        items: impl IntoIterator<Item = impl Borrow<T>>,
    ) -> Result<OptionId, BuildError> {
        let mut ids = SmallVec::<[ItemId; 16]>::new();
        for item in items {
            let item = item.borrow();
            let id = self.ids.get(item);
            ids.push(*id.ok_or_else(|| BuildError::Undeclared(format!("{item:?}")))?);
        }
        let mut sorted = ids.clone();
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(BuildError::Repeated(self.name_of(pair[0])));
        }
        self.require_room(ids.len())?;
        Ok(self.problem.add_option(ids))
    }

    /// The finished problem.
    pub fn build(self) -> Problem {
        self.problem
    }

    fn declare(&mut self, item: T, kind: ItemKind) -> Result<(), BuildError> {
        self.require_room(1)?;
        match self.ids.entry(item) {
            Entry::Occupied(known) => Err(BuildError::DeclaredTwice(format!("{:?}", known.key()))),
            Entry::Vacant(free) => {
                free.insert(self.problem.add_item(kind));
                Ok(())
            }
        }
    }

    fn require_room(&self, nodes: usize) -> Result<(), BuildError> {
        let fits = self.problem.node_count() + nodes <= MAX_NODES && self.problem.option_count() < MAX_NODES;
        if fits { Ok(()) } else { Err(BuildError::TooLarge) }
    }

    fn name_of(&self, id: ItemId) -> String {
        let item = self.ids.iter().find(|&(_, &known)| known == id);
        item.map(|(item, _)| format!("{item:?}")).unwrap_or_default()
    }
}

impl<T: Hash + Eq + Debug> Default for Builder<T> {
    fn default() -> Self {
        Self::new()
    }
}
