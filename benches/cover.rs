//! Counting exact covers: with the defaults, and on links and on bits without the memo.

#[path = "../tests/cover/problems.rs"]
mod problems;

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use quadrille::cover::{Memo, Method, Solver};

fn main() {
    let problems = [
        ("pentomino-3x20", problems::pentominoes(3, 20)),
        ("queens-12", problems::queens(12)),
        ("langford-11", problems::langford(11)),
        ("bell-10", problems::partitions(10)),
        ("domino-6x6", problems::dominoes(6)),
        ("debruijn-4", problems::de_bruijn(4, 1)),
        ("matrices-6-sum2", problems::matrices(6, 2..=2)),
    ];
    let ways = [
        ("auto", Method::Auto, Memo::Auto),
        ("links", Method::Links, Memo::Off),
        ("bits", Method::Bits, Memo::Off),
    ];
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = criterion.measurement_time(Duration::from_secs(1)).configure_from_args();
    for (name, problem) in problems {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        for (way, method, memo) in ways {
            let mut solver = Solver::new().method(method).memo(memo);
            group.bench_function(way, |bencher| bencher.iter(|| solver.count(&problem)));
        }
        group.finish();
    }
    criterion.final_summary();
}
