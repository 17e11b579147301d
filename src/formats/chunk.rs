//! A run of whole records, which one thread has cut out and another parses.

use std::ops::Range;
use std::sync::Arc;

use super::detect::{Layout, Syntax};
use super::error::Cause;
use super::line;
use super::source::MAX_LINE;
use super::table::{self, Splitter};
use crate::sudoku::{Classic, Grid};

/// What all the chunks of one input share.
#[derive(Debug, Default)]
pub(super) struct Origin {
    pub(super) name: String,
    pub(super) is_typed: bool,
    pub(super) layout: Layout,
}

/// A stretch of bytes: of a chunk for a record, and of a record for its parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub(super) fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(super) fn of(self, text: &[u8]) -> &[u8] {
        &text[self.range()]
    }
}

/// Where a record is, line end included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) span: Span,
    pub(super) line: u64,
}

/// The parts of a good record. A part that it lacks is empty.
#[derive(Debug)]
pub(super) struct Parts {
    /// Known to be a [`Classic`].
    pub(super) cells: Span,
    pub(super) id: Span,
    pub(super) stored: Span,
}

/// A record of a chunk, and what it was found to hold.
#[derive(Debug)]
pub(crate) struct Parsed {
    /// The record's place among those of its chunk, from 0.
    pub(super) place: usize,
    pub(super) parts: Result<Parts, Box<Cause>>,
}

impl Parsed {
    pub(crate) fn is_valid(&self) -> bool {
        self.parts.is_ok()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Chunk {
    pub(super) origin: Arc<Origin>,
    /// The input's bytes as they were, comments and headers too.
    pub(super) text: Vec<u8>,
    pub(super) frames: Vec<Frame>,
    /// The header of a table, if it is in this chunk.
    pub(super) header: Span,
    /// The number of records before this chunk, in this input and earlier ones.
    pub(crate) records_before: u64,
}

impl Chunk {
    pub(crate) fn input_name(&self) -> &str {
        &self.origin.name
    }

    pub(crate) fn is_typed(&self) -> bool {
        self.origin.is_typed
    }

    pub(crate) fn byte_count(&self) -> usize {
        self.text.len()
    }

    pub(crate) fn record_count(&self) -> usize {
        self.frames.len()
    }

    /// Replaces the contents of `records` with those of this chunk.
    pub(crate) fn parse_into(&self, records: &mut Vec<Parsed>) {
        let mut splitter = Splitter::default();
        records.clear();
        records.extend(self.frames.iter().enumerate().map(|(place, frame)| {
            let text = frame.span.of(&self.text);
            let parts = match &self.origin.layout.syntax {
                _ if text.len() > MAX_LINE => Err(Cause::TooLong),
                Syntax::Line(syntax) => syntax.parse(text),
                Syntax::Table(syntax) => syntax.parse(text, &mut splitter),
            };
            Parsed { place, parts: parts.map_err(Box::new) }
        }));
    }

    #[inline]
    pub(crate) fn givens_of<'a>(&'a self, record: &'a Parsed) -> Result<Classic<'a>, &'a Cause> {
        let cells = record.parts.as_ref().map_err(|cause| &**cause)?.cells.of(self.text_of(record));
        Ok(Classic::checked_before(cells.try_into().expect("parsing accepts only 81 cells")))
    }

    pub(crate) fn line_of(&self, record: &Parsed) -> u64 {
        self.frames[record.place].line
    }

    pub(super) fn text_of(&self, record: &Parsed) -> &[u8] {
        self.frames[record.place].span.of(&self.text)
    }

    pub(super) fn id_of(&self, record: &Parsed) -> Option<String> {
        let id = record.parts.as_ref().ok()?.id.of(self.text_of(record));
        Some(table::unquote(id)).filter(|id| !id.is_empty())
    }

    /// The solution that the record claims, if it claims one, or why that is not a full grid.
    pub(crate) fn stored_solution(&self, record: &Parsed) -> Option<Result<Grid, String>> {
        let (text, stored) = (self.text_of(record), record.parts.as_ref().ok()?.stored);
        (!stored.range().is_empty()).then(|| match line::parse_cells(text, stored.range()) {
            Ok(cells) if cells.is_full() => Ok(Grid::from_classic(cells)),
            Ok(_) => Err("it has blanks".to_owned()),
            Err(cause) => Err(cause.to_string()),
        })
    }
}
