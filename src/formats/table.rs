//! A table with a header: a puzzle in each row, and columns in any order.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use smallvec::SmallVec;

use super::chunk::{Parts, Span};
use super::error::Cause;
use super::line::{looks_like_cells, parse_cells};

const DELIMITERS: [u8; 4] = *b",;\t|";
const PUZZLE_NAMES: &[&str] =
    &["puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "problem", "givens", "grid", "board"];
const SOLUTION_NAMES: &[&str] = &["solution", "solutions", "answer", "answers", "solved"];
const ID_NAMES: &[&str] = &["id", "name", "title", "hash", "nr", "no", "number", "index"];

#[derive(Debug)]
pub(super) struct TableSyntax {
    delimiter: u8,
    puzzle: usize,
    solution: Option<usize>,
    id: Option<usize>,
}

impl TableSyntax {
    /// The table that `header` heads, if it is a header. `row` is the first line that holds a puzzle.
    ///
    /// A header names a puzzle column, or has only words and stands right above a row as wide as itself.
    pub(super) fn from_header(
        header: &[u8],
        row: Option<&[u8]>,
        is_above_row: bool,
    ) -> Option<Result<Self, Cause>> {
        let uses = |&delimiter: &u8| memchr::memchr_iter(delimiter, header).count();
        let delimiter = DELIMITERS.into_iter().rev().max_by_key(uses)?;
        let mut splitter = Splitter::default();
        let fields = splitter.split(header, delimiter);
        let names: Vec<_> = fields.into_iter().map(|field| unquote(&header[field]).to_lowercase()).collect();
        let named =
            |known: &[&str]| known.iter().find_map(|known| names.iter().position(|name| name == known));
        let row = row.unwrap_or_default();
        let values: Vec<_> =
            splitter.split(row, delimiter).into_iter().map(|field| bare(row, field)).collect();

        let is_word = |name: &String| name.is_empty() || name.starts_with(char::is_alphabetic);
        let has_only_words = is_above_row && names.len() > 1 && names.iter().all(is_word);
        let is_as_wide = names.len() == values.len();
        let is_named = named(PUZZLE_NAMES).is_some() && (names.len() > 1 || is_as_wide);
        if !(is_named || has_only_words && is_as_wide) {
            return None;
        }

        let holds_cells =
            |&column: &usize| values.get(column).is_some_and(|at| looks_like_cells(&row[at.clone()]));
        let has_blanks =
            |&column: &usize| row[values[column].clone()].iter().any(|byte| b".0".contains(byte));
        let with_cells = || (0..values.len()).filter(holds_cells);
        let mut unsolved =
            with_cells().filter(has_blanks).filter(|&column| Some(column) != named(SOLUTION_NAMES));
        let puzzle = match (named(PUZZLE_NAMES).filter(holds_cells), unsolved.next(), unsolved.next()) {
            (Some(column), ..) | (None, Some(column), None) => column,
            (None, Some(one), Some(other)) => return Some(Err(Cause::TwoColumns(one + 1, other + 1))),
            (None, None, _) => named(PUZZLE_NAMES).or_else(|| with_cells().next())?,
        };
        // A column of short numbers that is called "solutions" counts them.
        let is_count = |&column: &usize| values.get(column).is_some_and(|at| (1..10).contains(&at.len()));
        let solution = named(SOLUTION_NAMES)
            .filter(|column| !is_count(column))
            .or_else(|| with_cells().find(|column| *column != puzzle && !has_blanks(column)));
        let id = named(ID_NAMES).filter(|&column| column != puzzle);
        Some(Ok(Self { delimiter, puzzle, solution: solution.filter(|&column| column != puzzle), id }))
    }

    pub(super) fn parse(&self, row: &[u8], splitter: &mut Splitter) -> Result<Parts, Cause> {
        let fields = splitter.split(row, self.delimiter);
        let field = |column: Option<usize>| column.and_then(|column| fields.get(column)).cloned();
        let cells = bare(row, field(Some(self.puzzle)).ok_or(Cause::MissingColumn(self.puzzle + 1))?);
        parse_cells(row, cells.clone())?;
        Ok(Parts {
            cells: Span::new(cells),
            id: Span::new(field(self.id).unwrap_or_default()),
            stored: Span::new(bare(row, field(self.solution).unwrap_or_default())),
        })
    }
}

type Fields = SmallVec<[Range<usize>; 8]>;

/// Finds where the fields of a row are, so that one can be replaced and the rest left as they were.
#[derive(Default)]
pub(super) struct Splitter {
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

/// The text of a field.
pub(super) fn unquote(field: &[u8]) -> String {
    let text = String::from_utf8_lossy(field.trim_ascii());
    let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.map_or_else(|| text.to_string(), |inside| inside.replace("\"\"", "\""))
}
