//! Telling an input's layout from its first lines.
//!
//! The decision rests on the bytes up to the first line that holds a puzzle, and never on how they
//! happened to arrive. So a puzzle sent down a pipe is answered at once, and as it would be in a file.

use std::ops::Range;

use super::chunk::Span;
use super::error::Cause;
use super::line::{self, LineSyntax};
use super::options::ReadOptions;
use super::source::Source;
use super::table::TableSyntax;

/// How far detection looks for the first puzzle.
const LOOKAHEAD: usize = 1 << 16;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Debug, Default)]
pub(super) struct Layout {
    pub(super) syntax: Syntax,
    /// `\n`, or `\r` in a file whose lines end in that alone.
    pub(super) line_end: u8,
    pub(super) header: Span,
    /// The bytes before this hold no records: a byte-order mark, a header, and titles above that.
    pub(super) body_start: usize,
}

#[derive(Debug)]
pub(super) enum Syntax {
    Line(LineSyntax),
    Table(TableSyntax),
}

impl Default for Syntax {
    fn default() -> Self {
        Self::Line(LineSyntax::default())
    }
}

/// Whether `line` is anything but empty or a comment. A spreadsheet's empty row is only separators.
#[inline]
pub(super) fn is_record(line: &[u8]) -> bool {
    let first = line.iter().find(|&&byte| !byte.is_ascii_whitespace() && byte != b',' && byte != b';');
    first.is_some() && !line.trim_ascii_start().starts_with(b"#")
}

/// Reads into `source`, without consuming anything, until the layout is known.
pub(super) fn layout(source: &mut Source, options: &ReadOptions) -> Result<Layout, Cause> {
    loop {
        let text = &source.pending()[..source.pending().len().min(LOOKAHEAD)];
        let is_all = source.is_at_end() || text.len() == LOOKAHEAD;
        if let Some(layout) = decide(text, is_all, options)? {
            return Ok(layout);
        }
        source.fill()?;
    }
}

/// The layout of an input that starts with `text`, unless that takes more text and there is more.
fn decide(text: &[u8], is_all: bool, options: &ReadOptions) -> Result<Option<Layout>, Cause> {
    let line_end = line_end_of(text);
    let mut start = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    let mut layout = Layout { line_end, body_start: start, ..Layout::default() };
    let (mut leading, mut first_puzzle) = (Vec::<Range<usize>>::new(), None);
    for line in text[start..].split_inclusive(|&byte| byte == line_end) {
        if !is_all && !line.ends_with(&[line_end]) {
            break;
        }
        if is_record(line) && line::has_cells(line) {
            first_puzzle = Some(line);
            break;
        }
        if line.contains(&0) {
            return Err(Cause::Binary);
        }
        leading.extend(is_record(line).then_some(start..start + line.len()));
        start += line.len();
    }
    if first_puzzle.is_none() && !is_all {
        return Ok(None);
    }

    layout.syntax = Syntax::Line(LineSyntax::new(options.offset, first_puzzle));
    for (index, line) in leading.iter().enumerate() {
        let is_next_to_puzzle = index + 1 == leading.len();
        let table = TableSyntax::from_header(&text[line.clone()], first_puzzle, is_next_to_puzzle);
        if let Some(table) = table {
            (layout.header, layout.body_start) = (Span::new(line.clone()), line.end);
            if options.offset.is_none() {
                layout.syntax = Syntax::Table(table?);
            }
            break;
        }
    }
    Ok(Some(layout))
}

fn line_end_of(text: &[u8]) -> u8 {
    let first = memchr::memchr2(b'\r', b'\n', text).unwrap_or(text.len());
    let after_returns = text[first..].iter().find(|&&byte| byte != b'\r');
    if after_returns.is_some_and(|&byte| byte != b'\n') { b'\r' } else { b'\n' }
}
