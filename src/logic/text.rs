//! An explanation as plain text or as JSON Lines.

use std::fmt::{self, Display};

use super::explanation::{Candidate, Explanation};
use super::rule::Rule;
use crate::sudoku::{DigitSet, Labels, Puzzle};

/// An [`Explanation`] that displays as numbered sentences, one a line.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    explanation: &'a Explanation,
    has_cover: bool,
    has_marks: bool,
    is_json: bool,
}

impl<'a> Text<'a> {
    pub(super) fn new(explanation: &'a Explanation) -> Self {
        Self { explanation, has_cover: false, has_marks: false, is_json: false }
    }

    /// Whether to tell each step in the terms of exact cover too.
    #[must_use]
    pub fn cover(self, has_cover: bool) -> Self {
        Self { has_cover, ..self }
    }

    /// Whether to show the pencil marks at the point where the rules first stall.
    #[must_use]
    pub fn marks(self, has_marks: bool) -> Self {
        Self { has_marks, ..self }
    }

    /// Whether to display one JSON object for each step instead, and no conclusion.
    #[must_use]
    pub fn json(self, is_json: bool) -> Self {
        Self { is_json, ..self }
    }

    fn write_sentences(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Explanation { steps, stall, labels, .. } = self.explanation;
        let mut stall = stall.as_ref().filter(|_| self.has_marks);
        let mut show_marks =
            |f: &mut fmt::Formatter<'_>| stall.take().map_or(Ok(()), |marks| write_marks(f, marks, *labels));
        let width = steps.len().to_string().len();
        for (step, number) in steps.iter().zip(1..) {
            if step.rule == Rule::Guess {
                writeln!(f, "The rules stall.")?;
                show_marks(f)?;
            }
            writeln!(f, "{number:>width$}. {}", step.sentence)?;
            if self.has_cover {
                writeln!(f, "{:width$}  {}", "", step.cover_sentence)?;
            }
        }
        show_marks(f)?;
        writeln!(f, "{}", self.explanation.conclusion)
    }

    /// The sentences hold nothing of the user's, and no character that JSON would escape.
    fn write_json(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut stall = self.explanation.stall.as_ref().filter(|_| self.has_marks);
        for step in &self.explanation.steps {
            let (places, removes) = (json_candidates(&step.places), json_candidates(&step.removes));
            write!(f, r#"{{"rule":"{}","places":{places},"removes":{removes},"#, step.rule)?;
            write!(f, r#""text":"{}""#, step.sentence)?;
            if self.has_cover {
                write!(f, r#","cover":"{}""#, step.cover_sentence)?;
            }
            if let Some(stall) = stall.take_if(|_| step.rule == Rule::Guess) {
                write!(
                    f,
                    r#","marks":{}"#,
                    json_list(stall.marks().iter().map(|marks| json_list(marks.iter())))
                )?;
            }
            writeln!(f, "}}")?;
        }
        Ok(())
    }
}

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_json { self.write_json(f) } else { self.write_sentences(f) }
    }
}

fn json_list(items: impl Iterator<Item = impl Display>) -> String {
    format!("[{}]", items.map(|item| item.to_string()).collect::<Vec<_>>().join(","))
}

fn json_candidates(candidates: &[Candidate]) -> String {
    json_list(candidates.iter().map(|Candidate { cell, digit }| {
        format!(r#"{{"row":{},"column":{},"digit":{digit}}}"#, cell.row() + 1, cell.column() + 1)
    }))
}

fn write_marks(f: &mut fmt::Formatter<'_>, puzzle: &Puzzle, labels: Labels) -> fmt::Result {
    let has_numbers = puzzle.shape().digits().iter().any(|digit| labels.digit(digit).len() > 1);
    let cell = |marks: &DigitSet| {
        marks.iter().map(|digit| labels.digit(digit)).collect::<Vec<_>>().join(if has_numbers {
            ","
        } else {
            ""
        })
    };
    f.write_str(&puzzle.shape().ruled(&puzzle.marks().iter().map(cell).collect::<Vec<_>>()))
}
