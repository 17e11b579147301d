//! What the caller knows about an input that the input does not say.

/// Settings for reading. The defaults work everything out from the input.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(super) offset: Option<usize>,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cells start after this many characters of each line.
    #[must_use]
    pub fn offset(mut self, characters: usize) -> Self {
        self.offset = Some(characters);
        self
    }
}
