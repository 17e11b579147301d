//! What every `cover` command does before and after its search.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;
use std::time::Instant;

use anyhow::Context;
use flate2::bufread::MultiGzDecoder;
use quadrille::cover::{Disagreement, Document, Solver};
use quadrille::engines::VectorLevel;
use quadrille::formats::Input;

use super::args::CoverArgs;
use super::meter::Meter;
use super::printer::Printer;
use crate::console::{counted, say};
use crate::exit::Exit;
use crate::inputs::Inputs;
use crate::output::Output;
use crate::signals::Signals;

const MAX_WARNINGS: usize = 20;

pub(super) struct Session<'a> {
    args: &'a CoverArgs,
    pub(super) document: Document,
    pub(super) solver: Solver,
    pub(super) printer: Printer,
    meter: Meter,
    signals: Signals,
    began: Instant,
}

impl<'a> Session<'a> {
    pub(super) fn open(args: &'a CoverArgs) -> anyhow::Result<Self> {
        let path = args.write.output.as_deref();
        Inputs::new([args.file.clone().into()]).refuse_as_output(path)?;
        VectorLevel::detect()?;
        // Until there is something to print or to clean up, a signal may simply end the program.
        let document = read(args)?;
        if !args.write.quiet {
            warn(&document);
        }
        let signals = Signals::install()?;
        if !Output::is_replaced(path) {
            signals.enforce()?;
        }
        let (meter, mut solver) = (Meter::default(), args.solver().cancel_on(signals.cancel()));
        if !args.write.quiet && io::stderr().is_terminal() {
            let meter = meter.clone();
            solver = solver.on_progress(move |progress| meter.show(progress));
        }
        let printer = Printer::new(path, meter.clone())?;
        Ok(Self { args, document, solver, printer, meter, signals, began: Instant::now() })
    }

    /// Whether the search was stopped by a signal, rather than by the clock or a limit.
    pub(super) fn is_interrupted(&self) -> bool {
        self.signals.received().is_some()
    }

    /// Says why there is no full answer.
    pub(super) fn explain(&self, cause: impl std::fmt::Display) {
        if !self.args.write.quiet {
            self.meter.hidden(|| say(format_args!("quadrille: {cause}")));
        }
    }

    /// Explains that the search was stopped `at` some point.
    pub(super) fn stopped(&self, at: impl std::fmt::Display) -> Exit {
        self.explain(format_args!(
            "{} at {at}",
            if self.is_interrupted() { "interrupted" } else { "out of time" }
        ));
        Exit::OutOfTime
    }

    pub(super) fn close(self, outcome: Result<Exit, Disagreement>) -> anyhow::Result<Exit> {
        self.meter.close();
        if self.args.stats {
            self.show_stats();
        }
        let exit = outcome.unwrap_or_else(|disagreement| {
            say(format_args!("quadrille: {disagreement}"));
            Exit::Disagreement
        });
        let (signal, output) = (self.signals.received(), self.printer.finish()?);
        if signal.is_none() && exit != Exit::Disagreement {
            output.commit()?;
        } else if let Some(path) = output.abandon() {
            say(format_args!("quadrille: {} was not written, as the run is incomplete", path.display()));
        }
        Ok(signal.unwrap_or(exit))
    }

    fn show_stats(&self) {
        let (problem, stats) = (self.document.problem(), self.solver.stats());
        say(format_args!(
            "{} and {} ({}); {}, {} and {} in {:.3} s",
            counted(problem.item_count() as u64, "item"),
            counted(problem.option_count() as u64, "option"),
            self.document.dialect(),
            counted(stats.nodes, "node"),
            counted(stats.updates, "link update"),
            counted(stats.memo_hits, "memo hit"),
            self.began.elapsed().as_secs_f64(),
        ));
    }
}

fn read(args: &CoverArgs) -> anyhow::Result<Document> {
    let is_stdin = args.file == Path::new("-");
    let named = if is_stdin { Input::stdin() } else { Input::file(&args.file) };
    let open = || -> io::Result<Box<dyn Read>> {
        let mut input: Box<dyn BufRead> = if is_stdin {
            Box::new(io::stdin().lock())
        } else {
            Box::new(BufReader::new(File::open(&args.file)?))
        };
        let is_gzip = input.fill_buf()?.starts_with(&[0x1f, 0x8b]);
        Ok(if is_gzip { Box::new(MultiGzDecoder::new(input)) } else { input })
    };
    let input = open().with_context(|| named.name().to_owned())?;
    Ok(Document::read(named.name(), input, args.input_format.into())?)
}

fn warn(document: &Document) {
    document.warnings().take(MAX_WARNINGS).for_each(say);
    let total = document.warnings().len();
    if total > MAX_WARNINGS {
        say(format_args!(
            "quadrille: {} not shown, of {total} in all",
            counted((total - MAX_WARNINGS) as u64, "more message")
        ));
    }
}
