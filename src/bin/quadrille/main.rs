//! The `quadrille` program: arguments, messages, progress and the exit status. It does no solving.

mod args;
mod check;
mod console;
mod count;
mod cover;
mod encode;
mod exit;
mod inputs;
mod output;
mod peek;
mod read_args;
mod run;
mod signals;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use exit::Exit;

const EXAMPLES: &str = "\
Examples:
  quadrille solve puzzles.txt
  quadrille check --only multiple puzzles.txt
  quadrille count --limit 1000 puzzles.txt

Exit status: 0 all well; 1 no solution, or for `check` anything but unique; 2 unreadable input, \
a wrong call or failed I/O; 3 out of time; 4 the engines disagree; 130 or 143 after a signal.";

/// Solve, count and check Sudoku by exact cover
#[derive(Parser)]
#[command(name = "quadrille", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    Check(check::Check),
    Encode(encode::Encode),
    Cover(cover::Cover),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Solve(solve) => solve.run(),
        Command::Count(count) => count.run(),
        Command::Check(check) => check.run(),
        Command::Encode(encode) => encode.run(),
        Command::Cover(cover) => cover.run(),
    };
    result.unwrap_or_else(|error| Exit::report(&error)).into()
}
