//! Holding one engine's answer against the rules and against a second engine.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::ControlFlow;

use super::finding::{End, Finding};
use super::{Engine, Error};
use crate::sudoku::{Grid, Puzzle, Violation};

/// Looks at every grid that one engine finds.
pub(super) struct Audit<'a> {
    engine: Engine,
    puzzle: &'a Puzzle,
    fault: Option<(Grid, Violation)>,
    grids: u64,
    /// The sum of the grids' hashes, which compares two sets of grids in any order and in no space.
    fingerprint: u64,
}

impl<'a> Audit<'a> {
    pub(super) fn new(engine: Engine, puzzle: &'a Puzzle) -> Self {
        Self { engine, puzzle, fault: None, grids: 0, fingerprint: 0 }
    }

    /// Breaks if `grid` is not a solution.
    pub(super) fn inspect(&mut self, grid: &Grid) -> ControlFlow<()> {
        if let Err(violation) = self.puzzle.verify(grid) {
            self.fault = Some((grid.clone(), violation));
            return ControlFlow::Break(());
        }
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(grid.values());
        (self.grids, self.fingerprint) = (self.grids + 1, self.fingerprint.wrapping_add(hash));
        ControlFlow::Continue(())
    }

    pub(super) fn require_no_fault(&self) -> Result<(), Error> {
        self.fault.as_ref().map_or(Ok(()), |(grid, violation)| {
            Err(Error::Disagreement(format!("{} answered {grid}, but {violation}", self.engine)))
        })
    }
}

/// The limit at which a second search confirms or refutes `finding`.
pub(super) fn limit_to_confirm(finding: &Finding) -> u64 {
    finding.solutions + u64::from(finding.end == End::Exhausted)
}

/// Returns `finding` if `second` bears it out, and marks it as stopped if `second` could not finish.
pub(super) fn reconcile(
    (finding, audit): (Finding, &Audit<'_>),
    (second, second_audit): (Finding, &Audit<'_>),
) -> Result<Finding, Error> {
    second_audit.require_no_fault()?;
    if second.end == End::Stopped {
        return Ok(Finding { end: End::Stopped, ..finding });
    }
    let (one, other) = (audit.engine, second_audit.engine);
    if (finding.solutions, finding.end) != (second.solutions, second.end) {
        let (count, second_count) = (finding.count(), second.count());
        return Err(Error::Disagreement(format!(
            "{one} counts {count} solutions, and {other} {second_count}"
        )));
    }
    // `lanes` keeps only its first grid, so of several solutions only the number can be compared.
    let saw_all = finding.end == End::Exhausted && audit.grids == finding.solutions;
    if saw_all && audit.fingerprint != second_audit.fingerprint {
        return Err(Error::Disagreement(format!("{one} and {other} find different solutions")));
    }
    Ok(finding)
}
