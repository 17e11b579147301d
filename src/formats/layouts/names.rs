//! What people call the columns of a table and the keys of an object, and the rules that we do not have.

use crate::formats::cells::Spec;
use crate::formats::error::Cause;

/// Each list has its surest name first.
pub(super) const PUZZLE: &[&str] = &[
    "puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "problem", "givens", "grid", "board",
    "cells",
];
pub(super) const SOLUTION: &[&str] = &["solution", "solutions", "answer", "answers", "solved"];
pub(super) const ID: &[&str] = &["id", "name", "title", "hash", "nr", "no", "number", "index"];
pub(super) const REGIONS: &[&str] = &["regions", "region", "jigsaw", "areas"];
/// Fields whose value names the kind of puzzle.
pub(super) const KIND: &[&str] = &["type", "variant", "variants", "kind", "rules", "ruleset"];

/// Beginnings of the words for constraints beyond houses.
const OTHER_RULES: &[&str] = &[
    "killer",
    "cage",
    "thermo",
    "arrow",
    "kropki",
    "sandwich",
    "antiknight",
    "antiking",
    "knight",
    "whisper",
    "renban",
    "palindrom",
    "nonconsecutive",
    "consecutive",
    "inequalit",
    "futoshiki",
    "kenken",
    "windoku",
    "hyper",
    "samurai",
    "constraints",
    "extraregion",
    "disjoint",
];

/// The first word of `text` that names a rule that we do not have. Case, `-` and `_` do not matter.
pub(in crate::formats) fn other_rule(text: &str) -> Option<String> {
    let text = text.to_lowercase().replace(['-', '_'], "");
    let is_rule =
        |word: &&str| OTHER_RULES.iter().any(|rule| word.starts_with(rule)) || word.ends_with("cages");
    text.split(|symbol: char| !symbol.is_ascii_alphabetic()).find(is_rule).map(str::to_owned)
}

/// The place among `names`, which must be in lower case, of the surest of the `known` ones.
pub(super) fn find(known: &[&str], names: &[impl AsRef<str>]) -> Option<usize> {
    known.iter().find_map(|known| names.iter().position(|name| name.as_ref() == *known))
}

/// Whether `value` says that a rule is not in use.
pub(super) fn is_nothing(value: &[u8]) -> bool {
    let is_empty = value.iter().all(|symbol| b"[]{}()\"' \t\r\n".contains(symbol));
    is_empty
        || ["0", "false", "no", "null", "none"].iter().any(|word| value.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether a puzzle of this `kind` has diagonals. It is an error if we cannot solve that kind.
pub(super) fn read_kind(kind: &str, has_regions: bool, spec: &Spec) -> Result<bool, Cause> {
    let kind = kind.to_lowercase();
    let has_word = |words: &[&str]| {
        kind.split(|symbol: char| !symbol.is_alphanumeric()).any(|word| words.contains(&word))
    };
    match other_rule(&kind) {
        Some(rule) => Err(Cause::Unsupported(rule)),
        None if has_word(&["jigsaw", "irregular", "squiggly"]) && !has_regions && !spec.is_fixed => {
            Err(Cause::Unsupported("a jigsaw without its regions; give them with --regions".to_owned()))
        }
        None => Ok(has_word(&["diagonal", "diagonals", "x", "sudokux", "xsudoku"])),
    }
}
