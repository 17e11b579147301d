//! Cutting an input into chunks at record boundaries. This is the only work that is not parallel.

use std::sync::Arc;

use super::chunk::{Chunk, Frame, Origin, Span};
use super::detect::{self, is_record};
use super::error::{Cause, ReadError};
use super::input::Input;
use super::options::ReadOptions;
use super::source::{MAX_LINE, Source};

pub(crate) struct Chunker {
    source: Source,
    origin: Arc<Origin>,
    /// The lines that have ended so far.
    lines: u64,
    has_records: bool,
    is_at_start: bool,
    /// The pending bytes are the rest of a line that was too long, and has been reported.
    is_in_long_line: bool,
    /// Whether to supply the last line's end if it has none.
    ends_last_line: bool,
}

impl Chunker {
    /// Opens `input`, and reads as much of it as it takes to tell its layout.
    pub(crate) fn open(input: Input, options: &ReadOptions) -> Result<Self, ReadError> {
        let (name, is_typed) = (input.name().to_owned(), input.is_typed());
        let failure = |cause| ReadError::new(&name, None, &cause);
        let mut source = Source::new(input.open().map_err(|error| failure(error.into()))?);
        let layout = detect::layout(&mut source, options).map_err(failure)?;
        let origin = Arc::new(Origin { name, is_typed, layout });
        let (has_records, is_in_long_line, ends_last_line) = (false, false, false);
        Ok(Self { source, origin, lines: 0, has_records, is_at_start: true, is_in_long_line, ends_last_line })
    }

    /// Makes the last chunk end in a line end, because another input's text will follow it.
    pub(crate) fn end_last_line(&mut self) {
        self.ends_last_line = true;
    }

    /// Refills `chunk` with about `size` bytes, or with fewer if more would have to be waited for.
    /// Returns false at the end of the input.
    pub(crate) fn next(&mut self, chunk: &mut Chunk, size: usize) -> Result<bool, ReadError> {
        chunk.origin = Arc::clone(&self.origin);
        chunk.frames.clear();
        chunk.text.clear();
        chunk.header = Span::default();
        loop {
            let length = self.frame_pending(chunk, size);
            if length > 0 {
                chunk.text.extend_from_slice(&self.source.pending()[..length]);
                self.source.consume(length);
                self.has_records |= !chunk.frames.is_empty();
                let is_last = self.source.is_at_end() && self.source.pending().is_empty();
                if is_last && self.ends_last_line && chunk.text.last() != Some(&self.origin.layout.line_end) {
                    chunk.text.push(b'\n');
                }
                return Ok(true);
            }
            if self.source.is_at_end() {
                return if self.has_records { Ok(false) } else { Err(self.failure(Cause::Empty)) };
            }
            self.source.fill().map_err(|error| self.failure(error.into()))?;
        }
    }

    /// Notes the records in about `size` of the pending bytes, and returns how many bytes that covers.
    fn frame_pending(&mut self, chunk: &mut Chunk, size: usize) -> usize {
        let (text, layout) = (self.source.pending(), &self.origin.layout);
        let mut start = 0;
        if std::mem::take(&mut self.is_at_start) {
            (start, chunk.header) = (layout.body_start, layout.header);
            self.lines = memchr::memchr_iter(layout.line_end, &text[..start]).count() as u64;
        }
        let body_start = start;
        let mut line_ends =
            memchr::memchr_iter(layout.line_end, &text[start..]).map(|at| body_start + at + 1);
        while start < text.len() && start < size {
            let line_end = line_ends.next();
            let is_long = self.is_in_long_line || text.len() - start > MAX_LINE;
            let Some(end) = line_end.or((is_long || self.source.is_at_end()).then_some(text.len())) else {
                break;
            };
            // How much of a long line has arrived is chance, so its frame has a fixed length.
            let framed = start..end.min(start + MAX_LINE + 1);
            if !self.is_in_long_line && is_record(&text[framed.clone()]) {
                chunk.frames.push(Frame { span: Span::new(framed), line: self.lines + 1 });
            }
            self.is_in_long_line = line_end.is_none();
            self.lines += u64::from(line_end.is_some());
            start = end;
        }
        start
    }

    fn failure(&self, cause: Cause) -> ReadError {
        ReadError::new(&self.origin.name, None, &cause)
    }
}
