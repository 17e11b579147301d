//! `quadrille encode`.

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Context, bail};
use clap::Args;
use quadrille::{engines, formats};

use crate::args::WriteArgs;
use crate::console;
use crate::exit::Exit;
use crate::inputs::Inputs;
use crate::output::Output;
use crate::read_args::ReadArgs;

const EXAMPLES: &str = "\
Examples:
  quadrille encode puzzle.txt -o puzzle.dlx
  head -n 1 puzzles.txt | quadrille encode";

/// Print one puzzle's cover matrix as DLX text
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Encode {
    /// A file with one puzzle, `-` for standard input, or the puzzle itself [default: -]
    input: Option<OsString>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    write: WriteArgs,
}

impl Encode {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        let inputs = Inputs::new(self.input);
        inputs.refuse_as_output(self.write.output.as_deref())?;
        let input = inputs.into_iter().next().context("there is no input")?;
        let name = input.name().to_owned();
        let mut records = formats::read(input, &self.read.options());
        let record = records.next().context("there is no puzzle")??;
        if let Some(second) = records.next() {
            bail!("{name}:{}: this is a second puzzle, and `encode` takes one", second?.line);
        }
        if let Some(clash) = record.puzzle.clash().filter(|_| !self.write.quiet) {
            console::say(format_args!("{name}:{}: the givens clash: {clash}", record.line));
        }

        let text = engines::encode(&record.puzzle).to_string();
        let mut output = Output::create(self.write.output.as_deref())?;
        output.write_all(text.as_bytes()).context("cannot write the output")?;
        output.commit()?;
        Ok(Exit::Success)
    }
}
