//! Names for the houses of a shape.

use std::fmt;

/// The name of a house. Numbers count from 0, but display from 1, as in `row 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum House {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
    /// A rectangular box, in reading order.
    Box(usize),
    /// A house from the list given to [`Shape::from_houses`](super::Shape::from_houses).
    Listed(usize),
}

impl House {
    /// The word for this kind of house, and this one's number among them, from 1.
    pub(crate) fn kind_and_number(self) -> (&'static str, usize) {
        let (kind, index) = match self {
            Self::Row(index) => ("row", index),
            Self::Column(index) => ("column", index),
            Self::Box(index) => ("box", index),
            Self::Listed(index) => ("house", index),
        };
        (kind, index.saturating_add(1))
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, number) = self.kind_and_number();
        write!(f, "{kind} {number}")
    }
}

/// A house's place in the list of its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HouseId(u16);

impl HouseId {
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}
