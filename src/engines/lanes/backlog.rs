//! Deciding when a step that costs the same for one lane as for all is worth taking.

/// The work that lanes have lost while they waited for such a step.
pub(super) struct Backlog {
    /// What the step is worth waiting for, in hundredths of a round.
    price: usize,
    /// In rounds of one lane.
    lost: usize,
}

impl Backlog {
    pub(super) fn new(price: usize) -> Self {
        Self { price, lost: 0 }
    }

    /// Whether `waiting` lanes should be served now, or sit out another round of the `working` ones.
    #[inline(always)]
    pub(super) fn is_due(&mut self, waiting: usize, working: usize) -> bool {
        self.lost += waiting;
        let is_due = waiting > 0 && 100 * self.lost >= self.price * working;
        if is_due {
            self.lost = 0;
        }
        is_due
    }
}
