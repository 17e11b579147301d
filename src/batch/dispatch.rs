//! The reading thread: it cuts the inputs into chunks, and fixes the order of their results.

use crossbeam_channel::{Receiver, Sender};

use super::outbox::{self, Inbox, Outbox};
use super::pool::Pools;
use super::task::Plan;
use crate::formats::{Chunk, Chunker, Input, ReadError, ReadOptions};

const LARGEST_CHUNK: usize = 1 << 16;
/// About one vector of puzzles.
const SMALLEST_LANES_CHUNK: usize = 1 << 14;
/// How far a worker can run ahead while its oldest puzzle is still being searched.
const CHUNKS_A_THREAD: usize = 96;
/// The chunks that are read before a worker asks for them. More would only fall out of the caches.
const READ_AHEAD_A_THREAD: usize = 6;
/// Bounds memory on machines with many cores, as long as each thread still has a few chunks.
const CHUNKS_IN_ALL: usize = 128;

pub(super) struct Job {
    pub(super) chunk: Chunk,
    pub(super) outbox: Outbox,
}

/// What the writing thread is to expect next.
pub(super) enum Receipt {
    Chunk(Inbox),
    InputFailed(ReadError),
    End,
}

pub(super) struct Dispatcher {
    plan: Plan,
    threads: usize,
    options: ReadOptions,
    pools: Pools,
    jobs: Sender<Job>,
    /// Its capacity is what bounds the chunks in flight.
    receipts: Sender<Receipt>,
    records: u64,
    bytes: usize,
}

impl Dispatcher {
    pub(super) fn new(
        plan: Plan,
        threads: usize,
        options: ReadOptions,
        pools: Pools,
    ) -> (Self, Receiver<Job>, Receiver<Receipt>) {
        let in_flight = (CHUNKS_A_THREAD * threads).min(CHUNKS_IN_ALL).max(3 * threads);
        let (jobs, job_queue) = crossbeam_channel::bounded(READ_AHEAD_A_THREAD * threads);
        let (receipts, receipt_queue) = crossbeam_channel::bounded(in_flight);
        (
            Self { plan, threads, options, pools, jobs, receipts, records: 0, bytes: 0 },
            job_queue,
            receipt_queue,
        )
    }

    pub(super) fn run(mut self, inputs: Vec<Input>) {
        let mut inputs = inputs.into_iter().peekable();
        while let Some(input) = inputs.next() {
            let is_wanted = match self.dispatch(input, inputs.peek().is_some()) {
                Ok(is_wanted) => is_wanted,
                Err(error) => self.receipts.send(Receipt::InputFailed(error)).is_ok(),
            };
            if !is_wanted {
                return;
            }
        }
        let _ = self.receipts.send(Receipt::End);
    }

    /// Returns whether the run still wants more.
    fn dispatch(&mut self, input: Input, is_followed: bool) -> Result<bool, ReadError> {
        let mut chunker = match self.plan.shard {
            None => Chunker::open(input, &self.options)?,
            Some(shard) => Chunker::open_shard(input, &self.options, shard)?,
        };
        // A shard shows no index, but must know whether its first grid is the first of all.
        self.records += u64::from(chunker.follows_records());
        if self.plan.writer.keeps_input() {
            chunker.keep_text(is_followed)?;
        }
        let mut smallest = 1;
        loop {
            // Chunks start small and grow, so that a few slow puzzles are shared out as well as many quick ones.
            let size = (self.bytes / (32 * self.threads)).clamp(smallest, LARGEST_CHUNK);
            let Some(mut chunk) = chunker.next(self.pools.chunks.take(), size)? else { return Ok(true) };
            if self.plan.uses_lanes(&chunk) && chunk.is_quick() {
                smallest = SMALLEST_LANES_CHUNK;
            }
            chunk.records_before = self.records;
            self.records += chunk.record_count() as u64;
            self.bytes = self.bytes.saturating_add(chunk.byte_count());

            let (outbox, inbox) = outbox::channel(chunk.byte_count(), self.pools.output.clone());
            if self.receipts.send(Receipt::Chunk(inbox)).is_err()
                || self.jobs.send(Job { chunk, outbox }).is_err()
            {
                return Ok(false);
            }
        }
    }
}
