//! The checks that the fuzzers in `fuzz/` run, here on their seeds and on what they have found.

mod checkpoint;
mod dlx;
mod engines;
mod puzzles;

use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn check_files(folders: &[&str], check: fn(&[u8])) {
    for file in folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap()) {
        let path = file.unwrap().path();
        println!("{}", path.display());
        check(&fs::read(path).unwrap());
    }
}

#[test]
fn puzzle_files() {
    check_files(
        &["tests/samples/good", "tests/samples/bad", "tests/fuzzed/findings/puzzles"],
        puzzles::check,
    );
}

#[test]
fn exact_cover_files() {
    check_files(&["tests/dialects", "examples/cover"], dlx::check);
}

#[test]
fn random_puzzles() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(91);
    (0..200).for_each(|_| engines::check(&Vec::from_iter((0..83).map(|_| random.random::<u8>()))));
}

#[test]
fn checkpoints_and_shard_results() {
    check_files(&["tests/stored"], checkpoint::check);
    checkpoint::check("[".repeat(100_000).as_bytes());
    checkpoint::check(br#""1/1","count":"7","exact":true"#);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(91);
    (0..2000)
        .for_each(|round| checkpoint::check(&Vec::from_iter((0..round % 14).map(|_| random.random::<u8>()))));
}
