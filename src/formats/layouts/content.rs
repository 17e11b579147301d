//! What the readers find in a record.

use std::ops::Range;

use crate::formats::cells::{Cells, Notation, Spec};
use crate::formats::error::Parse;
use crate::sudoku::{ClassicText, Grid, Puzzle, Shape};

/// A stretch of bytes: of a chunk for a record, and of a record for its parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::formats) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(in crate::formats) fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub(in crate::formats) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(in crate::formats) fn of(self, text: &[u8]) -> &[u8] {
        &text[self.range()]
    }
}

/// What a good record holds.
#[derive(Debug)]
pub(in crate::formats) enum Content {
    /// The fast path, on which nothing is copied. A part that the record lacks is empty.
    Classic {
        /// Known to be a [`Classic`](crate::sudoku::Classic).
        cells: Span,
        id: Span,
        /// As long as a grid. In a table it may be unread: most runs ignore it, or find it equal to the answer.
        stored: Span,
    },
    General(Box<General>),
}

#[derive(Debug)]
pub(in crate::formats) struct General {
    pub(in crate::formats) puzzle: Puzzle,
    /// The puzzle as `lanes` takes it, if it does.
    pub(in crate::formats) classic: Option<ClassicText>,
    pub(in crate::formats) notation: Notation,
    pub(in crate::formats) has_own_regions: bool,
    /// Where the cells are, in a record of one line.
    pub(in crate::formats) cells: Span,
    pub(in crate::formats) id: Option<String>,
    /// The solution that the record claims, or why that is not a full grid.
    pub(in crate::formats) stored: Option<Result<Grid, String>>,
}

impl General {
    pub(in crate::formats) fn new(cells: Cells, regions: Option<Shape>, spec: &Spec) -> Parse<Self> {
        let (notation, has_own_regions) = (cells.notation, regions.is_some());
        let puzzle = spec.puzzle(cells, regions)?;
        let classic = puzzle.to_classic_text();
        Ok(Self {
            puzzle,
            classic,
            notation,
            has_own_regions,
            cells: Span::default(),
            id: None,
            stored: None,
        })
    }

    pub(super) fn spec_of_solution(&self, spec: &Spec) -> Spec {
        spec.like(self.puzzle.shape().size(), self.notation)
    }
}

impl From<General> for Content {
    fn from(general: General) -> Self {
        Self::General(Box::new(general))
    }
}
