//! Bit sets, which are far faster than links where few items are open.
//!
//! The links hand over a subproblem as a [`Sheet`], and its columns become bit sets in a frame. Each
//! time that half of a frame's options have died, the rest are squeezed into a new one. So the
//! frames form a stack, of several [`Wide`] ones and at last a [`Narrow`] one of a single word.

mod cpu;
mod frame;
mod narrow;
mod sheet;
mod wide;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::driver::{Driver, Event, Promise, Run};
use super::links::Lists;
use super::problem::Problem;
use cpu::Cpu;
use narrow::Narrow;
use sheet::Sheet;
use wide::Wide;

#[derive(Debug, Default)]
pub(super) struct Bits {
    cpu: Cpu,
    sheet: Sheet,
    /// The first `depth` are in use, and the others keep their buffers.
    wide: Vec<Driver<Wide>>,
    depth: usize,
    narrow: Driver<Narrow>,
}

impl Bits {
    pub(super) fn reset(&mut self, problem: &Problem) {
        self.cpu = Cpu::detect();
        self.sheet.reset(problem);
    }

    pub(super) fn clear(&mut self) {
        self.wide.iter_mut().for_each(Driver::clear);
        self.narrow.clear();
        self.depth = 0;
    }

    pub(super) fn is_idle(&self) -> bool {
        self.depth == 0 && self.narrow.is_idle()
    }

    /// Takes over the fork that `lists` are at.
    pub(super) fn take_over(&mut self, lists: &Lists, promise: Promise, run: &mut Run) {
        self.sheet.load(lists);
        run.walk.effort += 16 * self.sheet.row_count() as u64;
        if self.sheet.row_count() <= 64 {
            self.narrow.matrix.frame.load(&self.sheet);
            self.open_narrow(promise, run);
        } else {
            self.make_room();
            self.wide[0].matrix.frame.load(&self.sheet);
            self.open_wide(promise, run);
        }
    }

    pub(super) fn resume(&mut self, run: &mut Run) -> Event {
        self.cpu.run(
            #[inline(always)]
            || self.resume_inlined(run),
        )
    }

    #[inline(always)]
    fn resume_inlined(&mut self, run: &mut Run) -> Event {
        loop {
            match self.narrow.resume(&self.sheet, run) {
                Event::Exhausted => {}
                event => return event,
            }
            let Some(wide) = self.wide[..self.depth].last_mut() else { return Event::Exhausted };
            match wide.resume(&self.sheet, run) {
                Event::Exhausted => self.depth -= 1,
                Event::Shrunk(promise) => self.squeeze(promise, run),
                event => return event,
            }
        }
    }

    /// As [`Driver::forks`], through all frames.
    pub(super) fn forks(&self) -> impl Iterator<Item = (u32, u32)> {
        self.wide[..self.depth].iter().flat_map(Driver::forks).chain(self.narrow.forks())
    }

    /// As [`Driver::keep_one_child`], on the latest frame.
    pub(super) fn keep_one_child(&mut self, pick: impl FnOnce(u32) -> u32) {
        match self.wide[..self.depth].last_mut() {
            Some(wide) if self.narrow.is_idle() => wide.keep_one_child(pick),
            _ => self.narrow.keep_one_child(pick),
        }
    }

    /// Moves the fork that the latest wide frame has reached to a new frame.
    #[inline(always)]
    fn squeeze(&mut self, promise: Promise, run: &mut Run) {
        self.make_room();
        let (used, spare) = self.wide.split_at_mut(self.depth);
        let wider = &used[self.depth - 1].matrix;
        let is_narrow = wider.latest().live_count() <= 64;
        let frame = if is_narrow { &mut self.narrow.matrix.frame } else { &mut spare[0].matrix.frame };
        frame.squeeze(self.cpu, &wider.frame, wider.latest());
        if is_narrow { self.open_narrow(promise, run) } else { self.open_wide(promise, run) }
    }

    #[inline(always)]
    fn make_room(&mut self) {
        if self.wide.len() == self.depth {
            self.wide.push(Driver::default());
        }
    }

    #[inline(always)]
    fn open_wide(&mut self, promise: Promise, run: &mut Run) {
        let driver = &mut self.wide[self.depth];
        let fork = driver.matrix.root(&self.sheet);
        driver.open(fork, promise, &mut run.walk);
        self.depth += 1;
    }

    #[inline(always)]
    fn open_narrow(&mut self, promise: Promise, run: &mut Run) {
        let fork = self.narrow.matrix.root(self.cpu, &self.sheet);
        self.narrow.open(fork, promise, &mut run.walk);
    }
}
