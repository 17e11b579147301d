//! Standard error: messages, progress and statistics.

use std::cell::{Cell, OnceCell};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use quadrille::batch::{Event, Message, Progress, Summary};
use quadrille::engines::VectorLevel;
use quadrille::formats::Status;

use crate::inputs::Inputs;

const MAX_MESSAGES: u64 = 20;
const PROGRESS_DELAY: Duration = Duration::from_secs(1);

/// Prints a line on standard error. If that fails there is nowhere left to say so.
pub(crate) fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub(crate) struct Console {
    is_quiet: bool,
    shows_progress: bool,
    total_bytes: Option<u64>,
    started: Instant,
    bar: OnceCell<ProgressBar>,
    messages: Cell<u64>,
}

impl Console {
    pub(crate) fn new(is_quiet: bool, inputs: &Inputs) -> Self {
        let shows_progress = !is_quiet && io::stderr().is_terminal() && !inputs.is_interactive();
        let total_bytes = if shows_progress { inputs.total_bytes() } else { None };
        let (bar, messages) = Default::default();
        Self { is_quiet, shows_progress, total_bytes, started: Instant::now(), bar, messages }
    }

    pub(crate) fn show(&self, event: Event<'_>) {
        match event {
            Event::Message(message) => self.show_message(message),
            // No line of output stands for a failed input, so it is never left out.
            Event::InputFailed(error) => self.with_bar_hidden(|| say(error)),
            Event::Progress(progress) if self.shows_progress && self.started.elapsed() >= PROGRESS_DELAY => {
                self.show_progress(progress);
            }
            _ => {}
        }
    }

    /// `output`, made to keep clear of the progress bar if they share the terminal.
    pub(crate) fn around(&self, output: impl Write, is_on_terminal: bool) -> impl Write {
        Shared { console: is_on_terminal.then_some(self), output }
    }

    pub(crate) fn close(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
        let (total, hidden) = (self.messages.get(), self.messages.get().saturating_sub(MAX_MESSAGES));
        if hidden > 0 {
            say(format_args!("quadrille: {} not shown, of {total} in all", counted(hidden, "more message")));
        }
    }

    pub(crate) fn show_stats(&self, summary: &Summary, is_cross_checked: bool) -> anyhow::Result<()> {
        let (records, seconds) = (summary.records(), self.started.elapsed().as_secs_f64());
        let rate = records as f64 / seconds;
        let engines: Vec<_> = summary.engines().map(|engine| engine.to_string()).collect();
        say(format_args!(
            "{} in {seconds:.3} s, {rate:.*} puzzles/s, engine {}{}, vector level {}",
            counted(records, "puzzle"),
            if rate < 100.0 { 2 } else { 0 },
            if engines.is_empty() { "none".to_owned() } else { engines.join(" and ") },
            if is_cross_checked { " (cross-checked)" } else { "" },
            VectorLevel::detect()?,
        ));
        Ok(())
    }

    fn show_message(&self, message: &Message) {
        let is_shown = match message.status {
            // Nothing else says which puzzle the engines differ on.
            Status::Disagreement => true,
            status if self.is_quiet && status != Status::Invalid => false,
            _ => self.messages.replace(self.messages.get() + 1) < MAX_MESSAGES,
        };
        if is_shown {
            self.with_bar_hidden(|| say(message));
        }
    }

    fn show_progress(&self, progress: Progress) {
        let bar = self.bar.get_or_init(|| {
            let template = match self.total_bytes {
                Some(_) => "{elapsed:>3} [{bar:24}] {percent:>2}% {msg}",
                None => "{elapsed:>3} {spinner} {msg}",
            };
            let style =
                ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = self.total_bytes.map_or_else(ProgressBar::new_spinner, ProgressBar::new);
            bar.with_style(style.progress_chars("=> ")).with_elapsed(self.started.elapsed())
        });
        let mut text = format!("{} done", HumanCount(progress.records));
        if progress.solutions > 1 {
            text += &format!("; {} solutions so far", HumanCount(progress.solutions));
        }
        bar.set_message(text);
        bar.set_position(progress.bytes);
    }

    fn with_bar_hidden<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

struct Shared<'a, W> {
    console: Option<&'a Console>,
    output: W,
}

impl<W: Write> Write for Shared<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.console {
            // All at once, so that the bar never comes back in the middle of a line.
            Some(console) => console.with_bar_hidden(|| self.output.write_all(bytes)).map(|()| bytes.len()),
            None => self.output.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
