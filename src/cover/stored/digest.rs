//! SHA-256 digests, and the one that identifies a problem.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::cover::problem::Problem;

/// In lower-case hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Digest(String);

impl Digest {
    pub(super) const LEN: usize = 64;

    pub(super) fn of_text(text: &[u8]) -> Self {
        Self::of(Sha256::new_with_prefix(text))
    }

    /// It depends on the order of the items and of the options, and on no name or dialect.
    pub(super) fn of_problem(problem: &Problem) -> Self {
        let mut words = Words::default();
        words.add([problem.item_count() as u32]);
        for kind in problem.kinds() {
            words.add(if kind.is_primary() { [kind.least(), kind.most()] } else { [0, 0] });
        }
        words.add([problem.option_count() as u32]);
        let (mut numbers, mut colours, mut entries) = (vec![None; problem.coloured().len()], 0, Vec::new());
        for option in problem.options() {
            entries.clear();
            if problem.anchor_of(option).is_some() {
                entries.extend(problem.entries_of(option));
            }
            entries.sort_unstable_by_key(|&(item, _)| item);
            words.add([entries.len() as u32]);
            for &(item, colour) in &entries {
                let next = || {
                    colours += 1;
                    colours
                };
                let colour = colour.map_or(0, |colour| *numbers[colour.index()].get_or_insert_with(next));
                words.add([item.index() as u32 + 1, colour]);
            }
        }
        words.finish()
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    fn of(hasher: Sha256) -> Self {
        Self(hasher.finalize().iter().fold(String::new(), |mut text, byte| {
            let _ = write!(text, "{byte:02x}");
            text
        }))
    }
}

/// Digests a run of 32-bit words, each with its lowest byte first.
#[derive(Default)]
pub(super) struct Words {
    hasher: Sha256,
    /// The hasher is far quicker on long pieces.
    held: Vec<u8>,
}

impl Words {
    pub(super) fn add(&mut self, words: impl IntoIterator<Item = u32>) {
        words.into_iter().for_each(|word| self.held.extend_from_slice(&word.to_le_bytes()));
        if self.held.len() >= 1 << 12 {
            self.hasher.update(&self.held);
            self.held.clear();
        }
    }

    pub(super) fn finish(self) -> Digest {
        Digest::of(self.hasher.chain_update(self.held))
    }
}
