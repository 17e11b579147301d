//! `dlx` against `csp` against `lanes`, proving uniqueness on one thread.

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use quadrille::{Engine, Puzzle, Solver};
use support::Maker;

/// Enough to fill the widest vector several times over.
const PUZZLES: usize = 4096;

fn main() {
    let mut maker = Maker::new(324);
    let sets = [
        ("easy", (0..PUZZLES).map(|_| maker.unique(36)).collect()),
        ("minimal", (0..PUZZLES).map(|_| maker.unique(0)).collect()),
        ("several", (0..PUZZLES).map(|_| maker.with_givens(28)).collect()),
        ("hard", maker.hard(PUZZLES)),
    ];
    let mut criterion =
        Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1)).configure_from_args();
    for (name, set) in sets {
        let puzzles: Vec<Puzzle> = set.iter().map(support::puzzle).collect();
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(PUZZLES as u64)).sampling_mode(SamplingMode::Flat);
        for engine in [Engine::Dlx, Engine::Csp, Engine::Lanes] {
            let mut solver = Solver::new().engine(engine);
            group.bench_function(engine.to_string(), |bencher| bencher.iter(|| solver.check_many(&puzzles)));
        }
        group.finish();
    }
    criterion.final_summary();
}
