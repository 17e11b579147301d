//! The run that `solve`, `count` and `check` share.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use anyhow::bail;
use clap::Args;
use quadrille::Solver;
use quadrille::batch::{self, Batch, Task};
use quadrille::formats::Format;

use crate::args::{FormatName, SearchArgs, WriteArgs};
use crate::console::{self, Console};
use crate::exit::{Exit, is_closed_pipe};
use crate::inputs::Inputs;
use crate::output::Output;
use crate::read_args::ReadArgs;
use crate::signals::Signals;

#[derive(Args)]
pub(crate) struct RunArgs {
    /// A file, `-` for standard input, or a puzzle itself [default: -]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// How to print results [default: line; grid for one puzzle on a terminal]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<FormatName>,
    #[command(flatten)]
    write: WriteArgs,
    /// Print the puzzles, time, rate, engine and vector level on standard error
    #[arg(long, help_heading = "Output")]
    stats: bool,
}

impl RunArgs {
    pub(crate) fn run(self, task: Task) -> anyhow::Result<Exit> {
        self.run_with(task, |solver| solver)
    }

    /// Runs with the settings that only one command has, which `adjust` gives the solver.
    pub(crate) fn run_with(self, task: Task, adjust: impl FnOnce(Solver) -> Solver) -> anyhow::Result<Exit> {
        let (mut inputs, options, path) =
            (Inputs::new(self.inputs), self.read.options(), self.write.output.as_deref());
        let is_on_terminal = path.is_none() && io::stdout().is_terminal();
        let format = match self.format {
            Some(name) => name.into(),
            None if task == Task::Solve && is_on_terminal && inputs.is_one_puzzle(&options) => Format::Grid,
            None => Format::Line,
        };
        let is_replaced = Output::is_replaced(path);
        if (task, format) != (Task::Solve, Format::Keep) || !is_replaced {
            inputs.refuse_as_output(path)?;
        }

        let signals = Signals::install()?;
        if !is_replaced {
            signals.enforce()?;
        }
        let solver = adjust(self.search.solver()).cancel_on(signals.cancel());
        let batch = Batch::new(task).solver(solver).format(format).read_options(options);
        let batch = self.search.threads.into_iter().fold(batch, Batch::threads);
        let mut output = Output::create(path)?;
        let console = Console::new(self.write.quiet, &inputs);
        let result =
            batch.run(inputs, console.around(&mut output, is_on_terminal), |event| console.show(event));
        console.close();
        let summary = match result {
            Err(batch::Error::CannotKeep) => {
                bail!("--format keep needs `solve` without --all or --limit, or `check --only`")
            }
            Err(batch::Error::Write { error, so_far, .. }) if is_closed_pipe(&error) => *so_far,
            result => result?,
        };
        if self.stats {
            console.show_stats(&summary, self.search.cross_check)?;
        }

        // Ctrl-C also ends a program that feeds our input, so reaching the end proves nothing.
        let signal = signals.received();
        if signal.is_none() && summary.failed_inputs() == 0 {
            output.commit()?;
        } else if let Some(path) = output.abandon() {
            console::say(format_args!(
                "quadrille: {} was not written, as the run is incomplete",
                path.display()
            ));
        }
        Ok(signal.unwrap_or(Exit::of_run(task, &summary)))
    }
}
