//! Writing the input's own text back.

use super::{Report, grid};
use crate::formats::chunk::Chunk;

/// Copies a line that is not empty, and ends it if the input did not.
pub(super) fn copy_line(out: &mut Vec<u8>, line: &[u8]) {
    out.extend_from_slice(line);
    if line.last().is_some_and(|byte| !b"\r\n".contains(byte)) {
        out.push(b'\n');
    }
}

pub(super) fn copy_text_before_records(out: &mut Vec<u8>, chunk: &Chunk) {
    out.extend_from_slice(&chunk.text[..start_of(chunk, 0)]);
}

/// Copies a record and the text up to the next, with the solution, if there is one, for the cells.
pub(super) fn write_record(out: &mut Vec<u8>, report: &Report<'_>) {
    let Report { chunk, record, .. } = report;
    let text = &chunk.text[start_of(chunk, record.place)..start_of(chunk, record.place + 1)];
    let (Ok(parts), Some(solution)) = (&record.parts, report.solution) else {
        return out.extend_from_slice(text);
    };
    out.extend_from_slice(&text[..parts.cells.range().start]);
    grid::write_cells(out, solution);
    out.extend_from_slice(&text[parts.cells.range().end..]);
}

fn start_of(chunk: &Chunk, place: usize) -> usize {
    chunk.frames.get(place).map_or(chunk.text.len(), |frame| frame.span.range().start)
}
