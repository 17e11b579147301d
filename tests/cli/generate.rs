//! `generate` and `minimize`.

use crate::support::{SOLUTION, TWO_SOLUTIONS, UNIQUE};
use crate::{command, finish, run, svg_texts};

#[test]
fn a_seed_gives_the_same_bytes_at_every_vector_level_and_thread_count() {
    let longer = run("generate --seed 5 --count 300", &[]).out;
    for (level, threads) in [("scalar", 1), ("avx2", 3), ("avx512", 2)] {
        let arguments = format!("generate --seed 5 --count 200 --threads {threads}");
        assert_eq!(finish(command(&arguments).env("QUADRILLE_SIMD", level)).out, longer[..200 * 82]);
    }
}

#[test]
fn the_stats_show_a_fresh_seed_that_repeats_the_run() {
    let first = run("generate --stats", &[]);
    let seed = first.err.split("seed ").nth(1).unwrap().split(',').next().unwrap();
    assert_eq!(run(&format!("generate --seed {seed}"), &[]).out, first.out);
    assert_ne!(run("generate", &[]).out, first.out);
}

#[test]
fn every_text_format_reads_back_on_every_kind_of_shape() {
    for shape in ["", "--box 3x2 --diagonal", "--box 2x5", "--regions AAABCABBCCDBCDDD"] {
        let solutions = |format| {
            let made = run(&format!("generate --seed 6 --count 2 --format {format} {shape}"), &[]).out;
            let lines: Vec<_> = made.lines().collect();
            run(&format!("check {shape}"), &lines).expect(0, &["unique", "unique"]);
            run(&format!("solve --format numbers {shape}"), &lines).out
        };
        for format in ["grid", "numbers", "json", "csv"] {
            assert_eq!(solutions(format), solutions("line"), "{format} {shape}");
        }
    }
}

#[test]
fn json_has_the_givens_and_the_rating_that_rate_gives() {
    let made =
        run("generate --seed 7 --difficulty medium --clues 30..32 --format json", &[]).json().remove(0);
    let puzzle = made["puzzle"].as_str().unwrap();
    assert_eq!(made["givens"], puzzle.replace('.', "").len());
    let rating = format!("{}\tmedium\t{}", made["rating"], made["hardest_rule"].as_str().unwrap());
    run("rate", &[puzzle]).expect(0, &[&rating]);
    let drawn = run("generate --seed 7 --difficulty medium --clues 30..32 --format svg", &[]).out;
    assert_eq!(svg_texts(&drawn).concat(), puzzle.replace('.', "") + "No. 1: medium");
}

#[test]
fn the_impossible_is_refused_and_the_hopeless_runs_out_of_time() {
    run("generate --clues 16", &[]).expect(2, &[]).says("at least 17 givens");
    run("generate --clues 30..20", &[]).expect(2, &[]).says("such as 24..28");
    run("generate --box 2x3 --needs jellyfish", &[]).expect(2, &[]).says("needs the rule jellyfish");
    run("generate --clues ..17 --timeout 0.05", &[]).expect(3, &[]).says("out of time, with 0 of 1 puzzle");
}

#[test]
fn minimize_is_repeatable_and_leaves_a_minimal_puzzle_alone() {
    let first = run("minimize", &[SOLUTION, TWO_SOLUTIONS, UNIQUE]);
    let lines: Vec<_> = first.out.lines().collect();
    assert_eq!((first.status, lines[1]), (1, "multiple"));
    run("solve", &[lines[0], lines[2]]).expect(0, &[SOLUTION, SOLUTION]);
    run("minimize --seed 9 --engine csp", &[lines[0], lines[2]]).expect(0, &[lines[0], lines[2]]);
    assert_ne!(run("minimize --seed 9", &[SOLUTION]).out.trim(), lines[0]);
    let record = run("minimize --format json", &[UNIQUE]).json().remove(0);
    assert_eq!(
        (&record["puzzle"], &record["givens"]),
        (&lines[2].into(), &lines[2].replace('.', "").len().into())
    );
}

#[test]
fn minimize_warns_where_the_format_loses_a_records_diagonals() {
    let puzzle = run("generate --seed 1 --diagonal --clues 40", &[]).out;
    let record = format!(r#"{{"puzzle":"{}","diagonal":true}}"#, puzzle.trim());
    let line = run("minimize", &[&record]);
    assert!(line.status == 0 && line.err.contains("--diagonal"), "{}", line.err);
    run("check --diagonal", &[&line.out]).expect(0, &["unique"]);
    let json = run("minimize --format json", &[&record]);
    assert_eq!(json.err, "");
    run("check", &[&json.out]).expect(0, &["unique"]);
}

#[test]
fn json_keeps_the_regions_and_the_diagonals() {
    for shape in ["--diagonal", "--regions AAABCABBCCDBCDDD", "--box 3x4 --diagonal --difficulty easy"] {
        let made = run(&format!("generate --seed 1 --format json {shape}"), &[]).out;
        run("check", &[&made]).expect(0, &["unique"]);
    }
}
