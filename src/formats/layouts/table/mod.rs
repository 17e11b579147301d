//! A table with a header: a puzzle in each row, and columns in any order.

mod fields;
mod heading;

use std::ops::Range;

pub(in crate::formats) use fields::{Splitter, unquote};
pub(in crate::formats) use heading::Heading;

use super::line::{LineSyntax, is_solution_like, looks_like_cells};
use super::variant::Variant;
use super::{Content, General, Span};
use crate::formats::cells::{self, Cells, Spec, Text};
use crate::formats::error::{Cause, Parse};
use crate::sudoku::Classic;
use fields::bare;

#[derive(Debug)]
pub(in crate::formats) struct TableSyntax {
    delimiter: u8,
    puzzle: usize,
    solution: Option<usize>,
    id: Option<usize>,
    regions: Option<usize>,
    /// The columns that can say what the rules are, with their names.
    rules: Vec<(usize, String)>,
}

impl TableSyntax {
    pub(super) fn parse(&self, row: &[u8], spec: &Spec, splitter: &mut Splitter) -> Parse<Content> {
        let fields = splitter.split(row, self.delimiter);
        let field =
            |column: Option<usize>| column.and_then(|column| fields.get(column)).cloned().unwrap_or_default();
        let value = |column| bare(row, field(column));
        if self.puzzle >= fields.len() {
            return Err(Cause::MissingColumn(self.puzzle + 1).into());
        }
        let (cells, stored, regions) = (value(Some(self.puzzle)), value(self.solution), value(self.regions));
        let mut own_spec = None;
        if !self.rules.is_empty() {
            let mut variant = Variant::default();
            self.rules.iter().for_each(|(column, name)| variant.note_field(name, &row[value(Some(*column))]));
            own_spec = Some(variant.apply(spec, !regions.is_empty())?);
        }
        let spec = own_spec.as_ref().unwrap_or(spec);

        let is_plain = regions.is_empty()
            && (stored.is_empty() || Classic::new(&row[stored.clone()]).is_some_and(is_solution_like));
        if spec.is_classic && is_plain && Classic::new(&row[cells.clone()]).is_some() {
            return Ok(Content::Classic {
                cells: Span::new(cells),
                id: Span::new(field(self.id)),
                stored: Span::new(stored),
            });
        }
        let mut general = read_puzzle(row, cells, &row[regions], spec)?;
        let (stored, spec) = (Text::new(&row[stored]), general.spec_of_solution(spec));
        general.stored = (!stored.is_empty())
            .then(|| Cells::into_solution(Cells::of_run(&stored, 0..stored.len(), &spec)));
        general.id = unquote(&row[field(self.id)]);
        Ok(general.into())
    }

    /// Whether `line` is a row although it starts like a comment, with an id such as `#5`.
    pub(in crate::formats) fn is_numbered_row(&self, line: &[u8], spec: &Spec) -> bool {
        let has_cells = |field: &Range<usize>| looks_like_cells(&line[bare(line, field.clone())], spec);
        let is_numbered = self.puzzle > 0 && line.starts_with(b"#") && !line.starts_with(b"# ");
        is_numbered && Splitter::default().split(line, self.delimiter).get(self.puzzle).is_some_and(has_cells)
    }

    /// The length of the row that starts `text`, whose first line is `line` bytes long, if it is all there.
    pub(in crate::formats) fn row_end(
        &self,
        text: &[u8],
        line: usize,
        line_end: u8,
        is_all: bool,
    ) -> Option<usize> {
        fields::row_end(text, line, self.delimiter, line_end, is_all)
    }
}

fn read_puzzle(row: &[u8], cells: Range<usize>, regions: &[u8], spec: &Spec) -> Parse<General> {
    // The text runs from the row's start, so that a message counts characters from there.
    let text = Text::new(&row[..cells.end]);
    let run = Text::new(&row[..cells.start]).len()..text.len();
    if regions.is_empty() {
        return LineSyntax::parse_field(&text, run, spec);
    }
    let shape = cells::regions(&String::from_utf8_lossy(regions))?;
    Ok(General {
        cells: Span::new(cells),
        ..General::new(Cells::of_run(&text, run, spec)?, Some(shape), spec)?
    })
}
