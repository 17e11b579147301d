//! The output of a search, buffered and kept clear of the progress line.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::meter::Meter;
use crate::output::Output;

/// Lines are held back only while they come faster than this.
const BURST: Duration = Duration::from_millis(1);
const BUFFER: usize = 1 << 16;
/// The first lines are never held back, so that a few solutions of a long search all show at once.
const EAGER_PRINTS: u32 = 1000;

pub(super) struct Printer {
    output: Output,
    meter: Meter,
    is_on_terminal: bool,
    held: String,
    prints: u32,
    flushed: Instant,
}

impl Printer {
    pub(super) fn new(path: Option<&Path>, meter: Meter) -> anyhow::Result<Self> {
        let is_on_terminal = path.is_none() && io::stdout().is_terminal();
        let (output, held) = (Output::create(path)?, String::new());
        Ok(Self { output, meter, is_on_terminal, held, prints: 0, flushed: Instant::now() })
    }

    /// Prints the whole lines that `write` appends.
    pub(super) fn print(
        &mut self,
        write: impl FnOnce(&mut String) -> std::fmt::Result,
    ) -> anyhow::Result<()> {
        write(&mut self.held)?;
        self.prints = self.prints.saturating_add(1);
        let is_eager = self.is_on_terminal || self.prints <= EAGER_PRINTS;
        if is_eager || self.held.len() >= BUFFER || self.flushed.elapsed() >= BURST {
            self.flush()
        } else {
            Ok(())
        }
    }

    pub(super) fn finish(mut self) -> anyhow::Result<Output> {
        self.flush().map(|()| self.output)
    }

    fn flush(&mut self) -> anyhow::Result<()> {
        let mut write = || self.output.write_all(self.held.as_bytes());
        let written = if self.is_on_terminal { self.meter.hidden(write) } else { write() };
        self.held.clear();
        self.flushed = Instant::now();
        written.inspect_err(|_| self.meter.close()).context("cannot write the output")
    }
}
