//! `quadrille count`.

use std::num::NonZeroU64;

use clap::Args;
use quadrille::batch::Task;

use crate::args::parse_positive;
use crate::cover::MemoArgs;
use crate::exit::Exit;
use crate::run::RunArgs;

const EXAMPLES: &str = "\
Examples:
  quadrille count puzzles.txt
  quadrille count --limit 1000 --timeout 5 puzzles.txt";

/// Print each puzzle's number of solutions, or `N+` (at least N) if stopped
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Count {
    /// Stop at N solutions, and print `N+`
    #[arg(long, value_name = "N", value_parser = parse_positive::<NonZeroU64>)]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    common: RunArgs,
    #[command(flatten)]
    memo: MemoArgs,
}

impl Count {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        self.common.run_with(Task::Count(self.limit), |solver| {
            solver.memo(self.memo.memo()).memory(self.memo.memory)
        })
    }
}
