//! `--shard` for files and for generated puzzles.

use std::fs;

use crate::support::{CLASHING, Maker, SOLUTION, TWO_SOLUTIONS, UNIQUE, file_of};
use crate::{run, run_in};

#[test]
fn the_parts_of_a_file_are_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let lines = format!(
        "\u{feff}# a\n\n# b\n{}{}\n# c\n{UNIQUE}",
        file_of(&Maker::new(81).mixture(12)),
        &UNIQUE[1..]
    );
    let row = |puzzle| format!("{puzzle},\"one\n{SOLUTION}\n\"\"three\"\"\"\r\n");
    let table = format!("puzzle,note\r\n{}", [UNIQUE, TWO_SOLUTIONS, CLASHING, UNIQUE].map(row).concat());
    for (name, text) in [("lines", lines), ("table", table), ("one", format!("{UNIQUE}\n"))] {
        fs::write(folder.path().join(name), text).unwrap();
        for command in ["solve", "solve --format keep", "solve --format grid", "check --only unique"] {
            let whole = run_in(folder.path(), &format!("{command} {name}"));
            for total in [2, 7, 19] {
                let part =
                    |number| run_in(folder.path(), &format!("{command} {name} --shard {number}/{total}"));
                let parts: Vec<_> = (1..=total).map(part).collect();
                assert_eq!(
                    parts.iter().map(|part| &*part.out).collect::<String>(),
                    whole.out,
                    "{command} {name}"
                );
                assert_eq!(
                    parts.iter().map(|part| part.err.lines().count()).sum::<usize>(),
                    whole.err.lines().count()
                );
                assert!(name != "one" || parts.iter().all(|part| part.status == 0));
            }
        }
    }
}

#[test]
fn a_cut_far_into_a_file_is_between_rows_and_a_message_gives_its_byte() {
    let folder = tempfile::tempdir().unwrap();
    let rows = format!("{UNIQUE},\"{}\"\n", "a note\n".repeat(2000)).repeat(250);
    let text = format!("puzzle,note\n{rows}");
    fs::write(folder.path().join("big.csv"), format!("{text}{},\n", &UNIQUE[1..])).unwrap();
    let parts = [1, 2, 3].map(|number| run_in(folder.path(), &format!("check big.csv --shard {number}/3")));
    assert_eq!(parts.iter().map(|part| &*part.out).collect::<String>(), "unique\n".repeat(250) + "invalid\n");
    assert_eq!(parts[2].err, format!("big.csv:byte {}: 80 cells found, 81 needed\n", text.len()));
}

#[test]
fn what_cannot_be_cut_or_joined_is_refused() {
    let good = std::path::Path::new("tests/samples/good");
    for input in
        ["lines.txt.gz", "line-utf16le-bom.txt", "grid-nine-lines.txt", "list-leetcode.json", "-", UNIQUE]
    {
        run_in(good, &format!("solve --shard 1/2 {input}"))
            .expect(2, &[])
            .says("--shard needs an uncompressed");
    }
    for rest in
        ["--format json", "--format csv", "--format svg", "line-x.txt", "--format keep -o line-dots.txt"]
    {
        run_in(good, &format!("solve --shard 1/2 line-dots.txt {rest}")).expect(2, &[]).says("shard");
    }
    for shard in ["0/2", "3/2", "2", "1/0"] {
        run(&format!("check --shard {shard}"), &[]).expect(2, &[]).says("K from 1 to N");
    }
    run("generate --shard 1/2", &[]).expect(2, &[]).says("--seed");
}

#[test]
fn the_parts_of_a_seed_are_the_whole() {
    let generate = |options: &str| run(&format!("generate --seed 3 --count 5 --format csv {options}"), &[]);
    for total in [2, 7] {
        let parts: Vec<_> =
            (1..=total).map(|number| generate(&format!("--shard {number}/{total}"))).collect();
        assert!(parts.iter().all(|part| part.status == 0));
        assert_eq!(parts.into_iter().map(|part| part.out).collect::<String>(), generate("").out);
    }
}
