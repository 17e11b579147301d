//! A table with a header: a puzzle in each row, and columns in any order.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use smallvec::SmallVec;

use super::line::{LineSyntax, is_solution_like, looks_like_cells};
use super::{Content, General, Span, names};
use crate::formats::cells::{self, Cells, Spec, Text, row};
use crate::formats::error::{Cause, Parse};
use crate::sudoku::Classic;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// A quoted field may run on for this many bytes. After that, its quote is taken for a stray.
const LONGEST_FIELD: usize = 1 << 16;

#[derive(Debug)]
pub(in crate::formats) struct TableSyntax {
    delimiter: u8,
    puzzle: usize,
    solution: Option<usize>,
    id: Option<usize>,
    regions: Option<usize>,
    /// Columns that name the kind of puzzle, or that are named for a rule that we do not have.
    kind: Option<usize>,
    other_rule: Option<(usize, String)>,
}

/// What a line above the first puzzle turns out to be.
pub(in crate::formats) enum Heading {
    Other,
    /// A header with a column for each cell.
    OfCells,
    Table(TableSyntax),
}

impl Heading {
    /// A header names a puzzle column, or has only words and stands right above a `row` as wide as itself.
    pub(in crate::formats) fn of(
        line: &[u8],
        row: &[u8],
        is_above_row: bool,
        spec: &Spec,
    ) -> Result<Self, Cause> {
        let uses = |&delimiter: &u8| memchr::memchr_iter(delimiter, line).count();
        let delimiter = DELIMITERS.into_iter().rev().max_by_key(uses).unwrap_or(b',');
        let mut splitter = Splitter::default();
        let name = |field| unquote(&line[field]).unwrap_or_default().trim().to_lowercase();
        let names: Vec<_> = splitter.split(line, delimiter).into_iter().map(name).collect();
        let named = |known| names::find(known, &names);
        let values: Vec<_> = splitter
            .split(row, delimiter)
            .into_iter()
            .map(|field| Text::new(&row[bare(row, field)]))
            .collect();

        let is_word = |name: &String| name.is_empty() || name.starts_with(char::is_alphabetic);
        let has_only_words = is_above_row && names.len() > 1 && names.iter().all(is_word);
        let is_as_wide = names.len() == values.len();
        let is_named = named(names::PUZZLE).is_some() && (names.len() > 1 || is_as_wide);
        if !(is_named || has_only_words && is_as_wide) {
            return Ok(Self::Other);
        }
        if names.len() == spec.cell_count() && !is_named {
            return Ok(Self::OfCells);
        }

        let read =
            |column: usize| values.get(column).map(|text| LineSyntax::parse_field(text, 0..text.len(), spec));
        let holds_cells = |&column: &usize| {
            read(column).is_some_and(|read| read.is_ok() || looks_like_cells(&values[column], spec))
        };
        let is_full = |&column: &usize| {
            Cells::of_run(&values[column], 0..values[column].len(), spec).is_ok_and(|cells| cells.is_full())
        };
        let is_region_map = |&column: &usize| {
            let labels: Vec<_> = row::symbols(0..values[column].len()).collect();
            labels.len() == spec.cell_count() && cells::is_region_map(&values[column], &labels, spec.size)
        };
        let regions = (0..values.len()).find(is_region_map).or(named(names::REGIONS).filter(holds_cells));
        let with_cells = || (0..values.len()).filter(holds_cells).filter(|&column| Some(column) != regions);
        let mut unsolved =
            with_cells().filter(|column| !is_full(column) && Some(*column) != named(names::SOLUTION));
        let puzzle = match (named(names::PUZZLE).filter(holds_cells), unsolved.next(), unsolved.next()) {
            (Some(column), ..) | (None, Some(column), None) => column,
            (None, Some(one), Some(other)) => return Err(Cause::TwoColumns(one + 1, other + 1)),
            (None, None, _) => match named(names::PUZZLE).or_else(|| with_cells().next()) {
                Some(column) => column,
                None => return Ok(Self::Other),
            },
        };
        // A column of short numbers that is called "solutions" counts them.
        let is_count =
            |&column: &usize| values.get(column).is_some_and(|value| (1..10).contains(&value.len()));
        let solution = named(names::SOLUTION).filter(|column| !is_count(column));
        let solution = solution.or_else(|| with_cells().find(|column| *column != puzzle && is_full(column)));
        let other_rule =
            names.iter().enumerate().find_map(|(column, name)| Some((column, names::other_rule(name)?)));
        let (solution, id) = (
            solution.filter(|&column| column != puzzle),
            named(names::ID).filter(|&column| column != puzzle),
        );
        Ok(Self::Table(TableSyntax {
            delimiter,
            puzzle,
            solution,
            id,
            regions,
            kind: named(names::KIND),
            other_rule,
        }))
    }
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
        if let Some((_, rule)) =
            self.other_rule.as_ref().filter(|(column, _)| !names::is_nothing(&row[value(Some(*column))]))
        {
            return Err(Cause::Unsupported(rule.clone()).into());
        }
        let (cells, stored, regions) = (value(Some(self.puzzle)), value(self.solution), value(self.regions));
        let is_diagonal = self.kind.is_some()
            && names::read_kind(&String::from_utf8_lossy(&row[value(self.kind)]), !regions.is_empty(), spec)?;
        let is_plain = stored.is_empty() || Classic::new(&row[stored.clone()]).is_some_and(is_solution_like);
        if spec.is_classic
            && is_plain
            && !is_diagonal
            && regions.is_empty()
            && Classic::new(&row[cells.clone()]).is_some()
        {
            return Ok(Content::Classic {
                cells: Span::new(cells),
                id: Span::new(field(self.id)),
                stored: Span::new(stored),
            });
        }

        // The text runs from the row's start, so that a message counts characters from there.
        let (text, start) = (Text::new(&row[..cells.end]), Text::new(&row[..cells.start]).len());
        let spec = &spec.with_diagonals(is_diagonal);
        let mut general = if regions.is_empty() {
            LineSyntax::parse_field(&text, start..text.len(), spec)?
        } else {
            let shape = cells::regions(&String::from_utf8_lossy(&row[regions]))?;
            General {
                cells: Span::new(cells),
                ..General::new(Cells::of_run(&text, start..text.len(), spec)?, Some(shape), spec)?
            }
        };
        let stored = Text::new(&row[stored]);
        general.stored = (!stored.is_empty()).then(|| {
            Cells::into_solution(Cells::of_run(&stored, 0..stored.len(), &general.spec_of_solution(spec)))
        });
        general.id = unquote(&row[field(self.id)]);
        Ok(general.into())
    }

    /// Whether `line` is a row although it starts like a comment, with an id such as `#5`.
    pub(in crate::formats) fn is_numbered_row(&self, line: &[u8], spec: &Spec) -> bool {
        let has_cells = |field: &Range<usize>| looks_like_cells(&line[bare(line, field.clone())], spec);
        let is_numbered = self.puzzle > 0 && line.starts_with(b"#") && !line.starts_with(b"# ");
        is_numbered && Splitter::default().split(line, self.delimiter).get(self.puzzle).is_some_and(has_cells)
    }

    /// Where the row ends that starts `text`, and whose first line is `line` bytes long. A quoted field
    /// may hold line ends. Returns `None` if that takes more text and there is more.
    pub(in crate::formats) fn row_end(
        &self,
        text: &[u8],
        line: usize,
        line_end: u8,
        is_all: bool,
    ) -> Option<usize> {
        let (mut end, mut at) = (line, 0);
        while let Some(quote) = memchr::memchr(b'"', &text[at..end]).map(|found| at + found) {
            at = quote + 1;
            if text[..quote].trim_ascii_end().last().is_some_and(|&before| before != self.delimiter)
                && text[quote - 1] != self.delimiter
            {
                continue;
            }
            let window = &text[..text.len().min(at + LONGEST_FIELD)];
            let is_final = is_all || window.len() < text.len();
            let Some(after) = closing_quote(window, at) else { return is_final.then_some(line) };
            let next_end = memchr::memchr(line_end, &window[after..]).map(|found| after + found + 1);
            if after >= end {
                // A quote that opens the next row's field does not close this one.
                let closes =
                    window.get(after).is_none_or(|&next| next == self.delimiter || b"\r\n".contains(&next));
                end = match next_end {
                    None if !is_final => return None,
                    _ if !closes => return Some(line),
                    _ => next_end.unwrap_or(window.len()),
                };
            }
            at = after;
        }
        Some(end)
    }
}

/// The place after the quote that ends the field that runs from `start`.
fn closing_quote(text: &[u8], mut start: usize) -> Option<usize> {
    loop {
        start += memchr::memchr(b'"', &text[start..])? + 1;
        if text.get(start) != Some(&b'"') {
            return Some(start);
        }
        start += 1;
    }
}

type Fields = SmallVec<[Range<usize>; 8]>;

/// Finds where the fields of a row are, so that one can be replaced and the rest left as they were.
#[derive(Default)]
pub(in crate::formats) struct Splitter {
    /// Made at the first quote. One splitter sees only one delimiter.
    quoted: Option<Box<Reader>>,
}

impl Splitter {
    fn split(&mut self, row: &[u8], delimiter: u8) -> Fields {
        let (mut fields, mut start) = (Fields::new(), 0);
        for at in memchr::memchr2_iter(delimiter, b'"', row) {
            if row[at] == b'"' {
                return self.split_quoted(row, delimiter);
            }
            fields.push(start..at);
            start = at + 1;
        }
        fields.push(start..row.len());
        fields
    }

    fn split_quoted(&mut self, row: &[u8], delimiter: u8) -> Fields {
        let reader =
            self.quoted.get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(delimiter).build()));
        reader.reset();
        let (mut fields, mut start, mut at) = (Fields::new(), 0, 0);
        while at < row.len() {
            let (result, consumed, _) = reader.read_field(&row[at..], &mut [0; 128]);
            at += consumed;
            match result {
                ReadFieldResult::Field { record_end: true } => break,
                ReadFieldResult::Field { record_end: false } => {
                    fields.push(start..at - 1);
                    start = at;
                }
                _ => {}
            }
        }
        fields.push(start..row.len());
        fields
    }
}

/// `field` without the white space and quotes around it. Spreadsheets mark text with `'` or `="…"`.
fn bare(row: &[u8], field: Range<usize>) -> Range<usize> {
    let is_wrapping = |byte: &&u8| byte.is_ascii_whitespace() || b"\"'=".contains(byte);
    let start = field.start + row[field.clone()].iter().take_while(is_wrapping).count();
    start..field.end - row[start..field.end].iter().rev().take_while(is_wrapping).count()
}

/// The text of a field, unless it is empty.
pub(in crate::formats) fn unquote(field: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(field.trim_ascii());
    let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    Some(quoted.map_or_else(|| text.to_string(), |inside| inside.replace("\"\"", "\"")))
        .filter(|text| !text.is_empty())
}
