//! The search loop: fill the idle lanes, run rounds, and hand back what has finished.

use pulp::Simd;

use super::bits::Bits;
use super::board::Board;
use super::choose::choose;
use super::number::Number;
use super::propagate::Sweeper;
use super::queue::{Queue, State, Ticket};
use super::trail::Trail;
use super::transpose::Slices;

/// Sweeps between two chances to guess. Fewer waste time on guessing machinery, more on stalled lanes.
const SWEEPS_PER_ROUND: usize = 3;
/// A puzzle is given up after 2 to this power rounds, so that it cannot hold up those behind it.
const AGE_BITS: usize = 11;

/// Compiles `$body` with the instructions that holding `$simd` proves to be there.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(as_fn_once(
            #[inline(always)]
            || $body,
        ))
    };
}

/// Any other kind of closure is called through a shim, which is not inlined and loses the instructions.
fn as_fn_once<F: FnOnce()>(closure: F) -> F {
    closure
}

/// A kernel of any width.
pub(super) trait Advance: Send + Sync {
    fn advance(&mut self, queue: &mut Queue);
    fn idle_lanes(&self) -> usize;
}

pub(super) struct Kernel<S: Simd> {
    simd: S,
    board: Board<S>,
    sweeper: Sweeper<S>,
    trail: Trail<S>,
    /// The puzzle in each lane.
    tickets: Vec<Ticket>,
    /// The lanes that are being searched.
    busy: Bits<S>,
    /// The lanes whose puzzle has a grid in `solutions`.
    has_solution: Bits<S>,
    gave_up: Bits<S>,
    /// The rounds that each lane's puzzle has had.
    age: Number<S, AGE_BITS>,
    /// By cell, the first solution of each lane.
    solutions: Slices<S>,
    by_lane: Slices<S>,
    by_cell: Slices<S>,
}

impl<S: Simd> Advance for Kernel<S> {
    fn advance(&mut self, queue: &mut Queue) {
        vectorized!(self.simd, self.fill(queue));
        let occupied = self.busy;
        vectorized!(self.simd, self.run(queue));
        vectorized!(self.simd, self.hand_back(occupied & !self.busy, queue));
    }

    fn idle_lanes(&self) -> usize {
        Bits::<S>::LANES - self.busy.len()
    }
}

impl<S: Simd> Kernel<S> {
    pub(super) fn boxed(simd: S) -> Box<dyn Advance> {
        let none = Bits::none(simd);
        Box::new(Self {
            simd,
            board: Board::new(simd),
            sweeper: Sweeper::new(simd),
            trail: Trail::new(simd),
            tickets: vec![Ticket::default(); Bits::<S>::LANES],
            busy: none,
            has_solution: none,
            gave_up: none,
            age: Number::zero(simd),
            solutions: Slices::new(simd),
            by_lane: Slices::new(simd),
            by_cell: Slices::new(simd),
        })
    }

    #[inline(always)]
    fn fill(&mut self, queue: &mut Queue) {
        let mut fresh = Bits::none(self.simd);
        for lane in (!self.busy).lanes() {
            let Some((ticket, givens)) = queue.start_next() else { break };
            self.by_lane.put(lane, givens);
            self.tickets[lane.index()] = ticket;
            fresh.insert(lane);
        }
        if fresh.is_empty() {
            return;
        }
        self.by_cell.transpose(&self.by_lane);
        self.board.load(fresh, &self.by_cell);
        self.trail.reset(fresh);
        self.age.clear(fresh);
        self.has_solution &= !fresh;
        self.gave_up &= !fresh;
        self.busy |= fresh;
    }

    /// Runs rounds until idle lanes have wasted about as much work as refilling them costs.
    #[inline(always)]
    fn run(&mut self, queue: &mut Queue) {
        let mut wasted = 0;
        while !self.busy.is_empty() && wasted < Bits::<S>::LANES / 2 {
            self.round(queue);
            wasted += (!self.busy).len();
        }
    }

    #[inline(always)]
    fn round(&mut self, queue: &mut Queue) {
        let swept = self.sweeper.sweep(&mut self.board, SWEEPS_PER_ROUND);
        let stalled = self.busy & !swept.dead & !swept.progressed;
        let has_open_cell = Bits::union(&self.board.open[..]);
        let (solved, stuck) = (stalled & !has_open_cell, stalled & has_open_cell);
        let at_leaf = solved | swept.dead;

        let satisfied = self.record(solved, queue);
        self.busy &= !satisfied & !(at_leaf & self.trail.at_root());
        let too_old = self.age.count(self.busy, Bits::none(self.simd));
        self.gave_up |= too_old | (stuck & self.trail.at_limit());
        self.busy &= !self.gave_up;

        let (forward, back) = (self.busy & stuck, self.busy & at_leaf);
        if !(forward | back).is_empty() {
            let guess = choose(self.simd, &self.board);
            self.trail.step(&mut self.board, &guess, forward, back);
        }
    }

    /// Counts a solution in each of the `solved` lanes, and returns those that need no more.
    #[inline(always)]
    fn record(&mut self, solved: Bits<S>, queue: &mut Queue) -> Bits<S> {
        let first = solved & !self.has_solution;
        if !first.is_empty() {
            self.board.save(first, &mut self.solutions);
            self.has_solution |= first;
        }
        let mut satisfied = Bits::none(self.simd);
        for lane in solved.lanes() {
            let entry = queue.entry(self.tickets[lane.index()]);
            entry.solutions += 1;
            if entry.solutions == entry.limit {
                satisfied.insert(lane);
            }
        }
        satisfied
    }

    #[inline(always)]
    fn hand_back(&mut self, finished: Bits<S>, queue: &mut Queue) {
        if finished.is_empty() {
            return;
        }
        self.by_lane.transpose(&self.solutions);
        for lane in finished.lanes() {
            let entry = queue.entry(self.tickets[lane.index()]);
            self.by_lane.take(lane, &mut entry.grid);
            entry.state = if self.gave_up.contains(lane) { State::GaveUp } else { State::Finished };
        }
    }
}
