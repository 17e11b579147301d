//! What a search found, and the loop that draws solutions from an engine.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::Count;
use crate::stop::{Step, Stop};
use crate::sudoku::{Grid, Puzzle};

const TICK: Duration = Duration::from_millis(50);

/// An engine that searches one puzzle at a time and pauses at each solution.
pub(super) trait Backtracker: Send + Sync {
    fn start(&mut self, puzzle: &Puzzle);
    fn advance(&mut self, stop: &Stop) -> Step;
    /// The solution at which the search has paused.
    fn grid(&self) -> Grid;
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum End {
    /// There are no more solutions.
    Exhausted,
    /// No more were wanted.
    #[default]
    Enough,
    /// It ran out of time or was cancelled.
    Stopped,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Finding {
    pub(crate) solutions: u64,
    pub(crate) end: End,
    pub(crate) first: Option<Grid>,
}

impl Finding {
    pub(crate) fn count(&self) -> Count {
        Count::new(self.solutions, self.end == End::Exhausted)
    }
}

pub(crate) type Visitor<'a> = &'a mut dyn FnMut(&Grid) -> ControlFlow<()>;

/// What a caller wants from a search.
pub(crate) struct Request<'a> {
    /// The search ends at this many solutions.
    pub(crate) limit: u64,
    /// Is shown each solution.
    pub(crate) visitor: Option<Visitor<'a>>,
    /// Is told the number of solutions so far, every [`TICK`] of a long search.
    pub(crate) ticker: Option<&'a dyn Fn(u64)>,
}

impl Request<'_> {
    pub(crate) fn up_to(limit: u64) -> Self {
        Self { limit, visitor: None, ticker: None }
    }

    /// Whether what `lanes` found is all that is asked for. A visitor needs more grids than the first.
    pub(super) fn is_met_by(&self, finding: &Finding) -> bool {
        finding.solutions <= if self.visitor.is_some() { self.limit.min(1) } else { self.limit }
    }

    /// `lanes` keeps one grid, so for a visitor it need only tell one solution from several.
    pub(crate) fn lanes_limit(limit: u64, has_visitor: bool) -> u64 {
        if has_visitor { limit.min(2) } else { limit }
    }
}

/// Searches `puzzle`. The `inspector` sees each grid before the request's visitor does, and may veto it.
pub(super) fn run(
    engine: &mut dyn Backtracker,
    puzzle: &Puzzle,
    stop: &mut Stop,
    mut request: Request<'_>,
    mut inspector: Option<Visitor<'_>>,
) -> Finding {
    let next_pause = |request: &Request<'_>| request.ticker.map(|_| Instant::now() + TICK);
    stop.pause = next_pause(&request);
    engine.start(puzzle);
    let mut finding = Finding::default();
    while finding.solutions < request.limit {
        match engine.advance(stop) {
            Step::Solution => finding.solutions += 1,
            Step::Exhausted => return Finding { end: End::Exhausted, ..finding },
            Step::Stopped if stop.is_over() => return Finding { end: End::Stopped, ..finding },
            Step::Stopped => {
                request.ticker.inspect(|tick| tick(finding.solutions));
                stop.pause = next_pause(&request);
                continue;
            }
        }
        // A plain count decodes only its first grid.
        if finding.first.is_some() && inspector.is_none() && request.visitor.is_none() {
            continue;
        }
        let grid = engine.grid();
        let is_done = inspector.as_mut().is_some_and(|inspect| inspect(&grid).is_break())
            || request.visitor.as_mut().is_some_and(|visit| stop.off_the_clock(|| visit(&grid)).is_break());
        finding.first.get_or_insert(grid);
        if is_done {
            break;
        }
    }
    finding
}
