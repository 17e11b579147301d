//! The compact form in which classic puzzles travel from the line reader to `lanes`.

/// The cells of a classic puzzle in reading order: 1 to 9, or 0 for a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Classic(pub(crate) [u8; Self::CELLS]);

impl Classic {
    pub(crate) const SIZE: usize = 9;
    pub(crate) const CELLS: usize = Self::SIZE * Self::SIZE;

    /// Reads digits, with `.` or `0` for a blank.
    #[inline]
    pub(crate) fn from_text(text: &[u8; Self::CELLS]) -> Option<Self> {
        // There is no early exit, so that the compiler turns the loop into a few vector instructions.
        let (mut values, mut largest) = ([0; Self::CELLS], 0);
        for (value, &symbol) in values.iter_mut().zip(text) {
            *value = if symbol == b'.' { 0 } else { symbol.wrapping_sub(b'0') };
            largest = largest.max(*value);
        }
        (largest <= 9).then_some(Self(values))
    }

    #[cfg(feature = "formats")]
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.0.iter().fold(true, |is_full, &value| is_full & (value != 0))
    }
}
