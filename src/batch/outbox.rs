//! The channel that carries one chunk's results from its worker to the writing thread.
//!
//! It holds two pieces, so a worker that lists solutions faster than they can be written has to wait.
//! That cannot deadlock: workers take and finish chunks in order, so the oldest chunk always moves.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};

use super::event::Message;
use super::pool::Pool;
use super::summary::Summary;

/// Most chunks' results fit in one piece, even as JSON.
const PIECE_BYTES: usize = 1 << 18;
const PIECE_MESSAGES: usize = 1 << 10;
/// Slow results are passed on after this long, however few they are.
const PATIENCE: Duration = Duration::from_millis(50);

/// Some of a chunk's results.
#[derive(Default)]
pub(super) struct Piece {
    pub(super) bytes: Vec<u8>,
    pub(super) messages: Vec<Message>,
    pub(super) summary: Summary,
    pub(super) is_last: bool,
}

/// The writing thread's end.
pub(super) struct Inbox {
    pub(super) pieces: Receiver<Piece>,
    pub(super) meter: Arc<AtomicU64>,
    pub(super) input_bytes: usize,
}

/// The worker's end.
pub(super) struct Outbox {
    pub(super) piece: Piece,
    /// The solutions found so far for the current record.
    pub(super) meter: Arc<AtomicU64>,
    pieces: Sender<Piece>,
    buffers: Pool<Vec<u8>>,
    last_sent: Instant,
}

pub(super) fn channel(input_bytes: usize, buffers: Pool<Vec<u8>>) -> (Outbox, Inbox) {
    let ((sender, receiver), meter) = (crossbeam_channel::bounded(2), Arc::default());
    let inbox = Inbox { pieces: receiver, meter: Arc::clone(&meter), input_bytes };
    (Outbox { piece: Piece::default(), meter, pieces: sender, buffers, last_sent: Instant::now() }, inbox)
}

impl Outbox {
    /// Gets a buffer to write into. It is taken late, so that waiting chunks hold none.
    pub(super) fn open(&mut self) {
        self.piece.bytes = self.buffers.take();
        self.piece.bytes.clear();
        self.last_sent = Instant::now();
    }

    #[inline]
    pub(super) fn send_if_full(&mut self) {
        if self.piece.bytes.len() >= PIECE_BYTES || self.piece.messages.len() >= PIECE_MESSAGES {
            self.send();
            self.open();
        }
    }

    /// Never waits, and leaves room for the last piece.
    pub(super) fn send_if_stale(&mut self) {
        if !self.piece.bytes.is_empty() && self.last_sent.elapsed() >= PATIENCE && self.pieces.is_empty() {
            self.send();
            self.open();
        }
    }

    pub(super) fn close(mut self) {
        self.piece.is_last = true;
        self.send();
    }

    fn send(&mut self) {
        // If nobody is listening the run has been cancelled, and the worker is about to notice.
        let _ = self.pieces.send(std::mem::take(&mut self.piece));
    }
}
