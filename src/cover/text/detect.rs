//! Telling the dialect: by reading the text in each that it might be in, and never by a guess.

use std::fmt;

use super::draft::Draft;
use super::error::{Cause, Fault, Note, Parse};
use super::{Document, lines, miniexact, numbers, source};

/// A way of writing a problem down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Whichever fits. A text that reads differently in two is refused.
    #[default]
    Auto,
    /// That of Knuth's programs: `2|a b | x`, then an option on each line, with `|` before comments.
    Knuth,
    /// That of aaw/cover: the same with `a[2:2]`, `//` before comments and `\` to continue a line.
    Aaw,
    /// That of miniexact: `< a:2 b > [ x ]`, then options that end in `;`.
    Miniexact,
    /// The numeric form of miniexact: `p xc 2 1`, then options as numbers that end in 0.
    Numeric,
    /// Rows of 0 and 1, with every column primary.
    Matrix,
    /// That of dlx-cpp: the number of columns and of secondary ones, then rows of 0 and 1.
    DlxCpp,
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Knuth => "knuth",
            Self::Aaw => "aaw",
            Self::Miniexact => "miniexact",
            Self::Numeric => "numeric",
            Self::Matrix => "matrix",
            Self::DlxCpp => "dlx-cpp",
        })
    }
}

pub(super) fn parse(text: &[u8], dialect: Dialect) -> Parse<Document> {
    let mut draft = Draft::new();
    match dialect {
        Dialect::Auto => return detect(text),
        Dialect::Knuth => lines::parse_knuth(text, &mut draft)?,
        Dialect::Aaw => lines::parse_aaw(text, &mut draft)?,
        Dialect::Miniexact => miniexact::parse(text, &mut draft)?,
        Dialect::Numeric => numbers::parse_numeric(text, &mut draft)?,
        Dialect::Matrix => numbers::parse_matrix(text, &mut draft)?,
        Dialect::DlxCpp => numbers::parse_dlx_cpp(text, &mut draft)?,
    }
    Ok(draft.finish(dialect))
}

fn detect(text: &[u8]) -> Parse<Document> {
    let signs = [
        (Dialect::Miniexact, miniexact::looks_like_it(text)),
        (Dialect::Numeric, numbers::looks_numeric(text)),
        (Dialect::Matrix, numbers::looks_like_matrix(text)),
        (Dialect::DlxCpp, numbers::looks_like_dlx_cpp(text)),
        (Dialect::Aaw, lines::looks_like_aaw(text)),
    ];
    let (mut readings, mut faults) = (Vec::new(), Vec::new());
    for (dialect, _) in signs.into_iter().filter(|&(_, is_shown)| is_shown) {
        match parse(text, dialect) {
            Ok(document) => readings.push(document),
            Err(fault) => faults.push((dialect, fault)),
        }
    }
    // Knuth's dialect takes almost any word for a name, the syntax of the others included. So it has
    // no claim to a single line, nor to a damaged text in which that syntax is left as unused items.
    match parse(text, Dialect::Knuth) {
        Ok(knuth) if !readings.is_empty() && knuth.problem.option_count() == 0 => {}
        Ok(knuth) if readings.is_empty() && !faults.is_empty() && has_unused_syntax(&knuth) => {}
        Ok(knuth) => readings.push(knuth),
        Err(fault) => faults.push((Dialect::Knuth, fault)),
    }

    // That says nothing against the dialect, so no other may win by it.
    if let Some(at) = faults.iter().position(|(_, fault)| matches!(fault.cause, Cause::NoMemory(_))) {
        return Err(faults.swap_remove(at).1);
    }
    let mut readings = readings.into_iter();
    let Some(first) = readings.next() else { return Err(likeliest(faults)) };
    match readings.find(|other| other.problem != first.problem) {
        None => Ok(first),
        Some(other) => {
            let line = source::lines(text).next().map_or(1, |(line, _)| line);
            Err(Cause::Ambiguous(first.dialect, other.dialect).at(line))
        }
    }
}

/// The fault in the dialect whose signs are sure. Bare numbers fit several, and then it is the latest.
fn likeliest(faults: Vec<(Dialect, Fault)>) -> Fault {
    let is_sure = |dialect| matches!(dialect, Dialect::Miniexact | Dialect::Numeric | Dialect::Aaw);
    let first_best = faults.into_iter().rev().max_by_key(|(dialect, fault)| (is_sure(*dialect), fault.line));
    first_best.map_or(Cause::NoItems.at(1), |(_, fault)| fault)
}

fn has_unused_syntax(document: &Document) -> bool {
    let is_syntax = |item: &str| item.contains(['<', '>', '\\']) || item.starts_with("`//") || item == "`xc`";
    document.notes.iter().any(|note| matches!(note, Note::Unused(_, item) if is_syntax(item)))
}
