//! Many puzzles at a time, which is what lets `lanes` fill its vectors.

use super::finding::{Finding, Request};
use super::lanes::Lanes;
use super::{Engine, Error, Outcome, Solver, Uniqueness, VectorLevel};
use crate::sudoku::{Classic, Puzzle};

impl Solver {
    /// Finds one solution of each puzzle, on the calling thread.
    ///
    /// For a few hundred classic puzzles or more, this is many times faster than [`solve`](Self::solve).
    pub fn solve_many(&mut self, puzzles: &[Puzzle]) -> Result<Vec<Outcome>, Error> {
        self.search_many(puzzles, Outcome::SOLUTIONS_NEEDED, Outcome::of)
    }

    /// Finds out for each puzzle whether it has exactly one solution, on the calling thread.
    ///
    /// For a few hundred classic puzzles or more, this is many times faster than [`check`](Self::check).
    pub fn check_many(&mut self, puzzles: &[Puzzle]) -> Result<Vec<Uniqueness>, Error> {
        self.search_many(puzzles, Uniqueness::SOLUTIONS_NEEDED, Uniqueness::of)
    }

    fn search_many<T>(
        &mut self,
        puzzles: &[Puzzle],
        limit: u64,
        judge: fn(Finding) -> T,
    ) -> Result<Vec<T>, Error> {
        let answers = match self.engine {
            Engine::Auto | Engine::Lanes => self.ask_lanes(puzzles, limit)?,
            Engine::Dlx | Engine::Csp => Vec::new(),
        };
        let mut answers = answers.into_iter();
        let conclude =
            |puzzle| self.conclude(puzzle, answers.next().flatten(), Request::up_to(limit)).map(judge);
        puzzles.iter().map(conclude).collect()
    }

    /// For each puzzle, what `lanes` found if it took it and finished. A cancellation cuts the list short.
    pub(super) fn ask_lanes(
        &mut self,
        puzzles: &[Puzzle],
        limit: u64,
    ) -> Result<Vec<Option<Finding>>, Error> {
        let classics: Vec<_> = puzzles.iter().map(Puzzle::to_classic_text).collect();
        if self.engine == Engine::Lanes && classics.contains(&None) {
            return Err(Error::NotClassic);
        }
        let mut lanes = match self.lanes.take() {
            Some(lanes) => lanes,
            None => Lanes::new(VectorLevel::detect()?),
        };
        let (mut unsent, mut answers) = (classics.iter().flatten(), Vec::with_capacity(puzzles.len()));
        while let Some(classic) = classics.get(answers.len()) {
            if classic.is_none() {
                answers.push(None);
            } else if let Some(answer) = lanes.pop() {
                answers.push(answer.finding().cloned());
            } else if self.stop.cancel.is_cancelled() {
                return Ok(answers);
            } else {
                unsent
                    .by_ref()
                    .take(lanes.room())
                    .for_each(|text| lanes.push(Classic::checked_before(text), limit));
                lanes.advance();
            }
        }
        self.lanes = Some(lanes);
        Ok(answers)
    }
}
