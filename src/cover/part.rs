//! A subproblem, told by decisions on options. That means the same under any way of searching.

use std::sync::Arc;

use super::problem::OptionId;

/// What all the solutions of a subproblem have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decision {
    Chosen(OptionId),
    /// Only a problem with multiplicities needs this. In any other, one choice rules out its rivals.
    Withdrawn(OptionId),
}

impl Decision {
    pub(super) fn option(self) -> OptionId {
        let (Self::Chosen(option) | Self::Withdrawn(option)) = self;
        option
    }

    pub(super) fn is_chosen(self) -> bool {
        matches!(self, Self::Chosen(_))
    }
}

/// The solutions that agree with the first `depth` decisions of `path`, and with `turn`.
#[derive(Clone, Debug)]
pub(super) struct Part {
    /// Shared by the parts that branch off it, so that a deep search leaves them in linear space.
    pub(super) path: Arc<[Decision]>,
    pub(super) depth: usize,
    pub(super) turn: Option<Decision>,
    /// A guess at its share of the work, for reports of progress alone.
    pub(super) share: f64,
}

impl Part {
    pub(super) fn whole() -> Self {
        Self { path: Arc::default(), depth: 0, turn: None, share: 1.0 }
    }

    pub(super) fn decisions(&self) -> impl Iterator<Item = Decision> {
        self.path[..self.depth].iter().copied().chain(self.turn)
    }
}
