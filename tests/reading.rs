//! Reading puzzle files: what is accepted, and what each fault is called.

mod support;

use std::io::{self, Cursor, Read};

use quadrille::formats::{self, Input, ReadOptions};
use quickcheck::{Gen, QuickCheck};
use support::{SOLUTION, TWO_SOLUTIONS, UNIQUE};

/// `text` with `<P>` and `<Q>` for two puzzles, and `<S>` for the first one's solution.
fn expand(text: &str) -> String {
    text.replace("<P>", UNIQUE).replace("<Q>", TWO_SOLUTIONS).replace("<S>", SOLUTION)
}

/// Each record as `LINE ID PUZZLE`, or as its error.
fn describe(input: Input, options: &ReadOptions) -> Vec<String> {
    let describe = |record: Result<formats::Record, formats::ReadError>| match record {
        Ok(record) => format!("{} {} {}", record.line, record.id.as_deref().unwrap_or("-"), record.puzzle),
        Err(error) => error.to_string(),
    };
    formats::read(input, options).map(describe).collect()
}

/// Gives out a few bytes at a time, as a slow pipe does.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

/// Reads `bytes`, and checks that it does not matter how they arrive.
fn read_bytes(bytes: &[u8], options: &ReadOptions) -> Vec<String> {
    let in_steps = |step| describe(Input::reader("f", Trickle(Cursor::new(bytes.to_vec()), step)), options);
    let whole = in_steps(usize::MAX);
    assert_eq!(whole, in_steps(1 + bytes.len() / 300));
    whole
}

#[track_caller]
fn assert_reads_with(options: &ReadOptions, text: &str, expected: &[&str]) {
    let expected: Vec<_> = expected.iter().map(|record| expand(record)).collect();
    assert_eq!(read_bytes(expand(text).as_bytes(), options), expected);
}

#[track_caller]
fn assert_reads(text: &str, expected: &[&str]) {
    assert_reads_with(&ReadOptions::new(), text, expected);
}

#[test]
fn comments_empty_lines_and_every_line_end_are_understood() {
    for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let text = "\u{feff}# title\n\n<P>\n \t\n  #<P>\n  <Q>  ".replace('\n', line_end);
        assert_reads(&text, &["3 - <P>", "6 - <Q>"]);
    }
    assert_reads(&UNIQUE.replace('.', "0"), &["1 - <P>"]);
}

#[test]
fn the_cells_are_found_between_an_id_and_notes() {
    let text = "048215937706 <P>  2.3\nété 7:\t<Q> # was <P>\n<P> ED=8.3/1.2\n\"a, \"\"b\"\"\",\"<Q>\",x\n12 <S> 1.5\n";
    assert_reads(text, &["1 048215937706 <P>", "2 été 7 <Q>", "3 - <P>", "4 a, \"b\" <Q>", "5 12 <S>"]);
}

#[test]
fn an_offset_counts_characters_and_decides_between_two_puzzles() {
    let two = "f:1: the line has cells at offset 0 and at offset 82; choose the puzzle with --offset";
    assert_reads("<P> <Q>", &[two]);
    assert_reads_with(&ReadOptions::new().offset(0), "<P> <Q>", &["1 - <P>"]);
    assert_reads_with(&ReadOptions::new().offset(82), "<P> <Q>", &["1 <P> <Q>"]);
    let expected =
        ["1 été <P>", "2 123 <Q>", "f:3: the line ends before offset 3", "f:4: 78 cells found, 81 needed"];
    assert_reads_with(&ReadOptions::new().offset(3), "été<P>\n123<Q>\nab\n<P>", &expected);
}

#[test]
fn a_header_says_which_column_is_which() {
    assert_reads("puzzle,solution\n<P>,<S>\n", &["2 - <P>"]);
    assert_reads("Title\n\nSolution;Level;ID;Puzzle\r\n<S>;1,5;x;<P>\r\n;;;\r\n", &["4 x <P>"]);
    assert_reads(
        "\"name\",\"quizzes\"\n\"a,\"\"b\"\"\",\"<P>\"\nc\n",
        &["2 a,\"b\" <P>", "f:3: the row has no column 2, which holds the puzzle"],
    );
    assert_reads("Nr\tLösung\tRätsel\n7\t<S>\t<P>\n", &["2 7 <P>"]);
    assert_reads("puzzle\n<P>\n", &["2 - <P>"]);
    let two = "f: columns 1 and 2 both hold puzzles; name one \"puzzle\", or choose it with --offset";
    assert_reads("left,right\n<P>,<Q>\n", &[two]);
}

#[test]
fn a_bad_record_is_named_and_the_next_is_read() {
    let stray = |symbol| format!("{}{symbol}{}", &UNIQUE[..37], &UNIQUE[38..]);
    for (line, cause) in [
        (&UNIQUE[1..], "80 cells found, 81 needed"),
        ("<P>.", "82 cells found, 81 needed"),
        ("id <P>5 2.3", "82 cells found, 81 needed"),
        ("<P><P>", "162 cells found, 81 needed"),
        ("7", "1 cell found, 81 needed"),
        ("hello", "unexpected 'h' at character 1; if this is a title or a comment, start it with #"),
        (&stray('S'), "unexpected 'S' at character 38"),
        (&stray(' '), "unexpected ' ' at character 38"),
        (&stray(','), "unexpected ',' at character 38"),
        (&stray('\u{1b}'), "unexpected '\\u{1b}' at character 38"),
        (&format!("é {}", stray('é')), "unexpected 'é' at character 40"),
    ] {
        assert_reads(
            &format!("{line}\n<P>\n{line}"),
            &[&format!("f:1: {cause}"), "2 - <P>", &format!("f:3: {cause}")],
        );
    }
}

#[test]
fn the_solution_beside_a_broken_puzzle_is_not_taken_for_it() {
    let dropped_zeros = UNIQUE.replace('.', "0").trim_start_matches('0').to_owned();
    let split = format!("{} {}", &UNIQUE[..40], &UNIQUE[41..]);
    for (puzzle, cause) in [
        (&UNIQUE[1..], "80 cells found, 81 needed"),
        (&dropped_zeros, "77 cells found, 81 needed; a spreadsheet may have dropped leading zeros"),
        ("4.3E+78", "a spreadsheet turned the cells into the number 4.3E+78, and the digits are lost"),
        ("", "0 cells found, 81 needed"),
        (&split, "unexpected ' ' at character 41"),
    ] {
        assert_reads(&format!("{puzzle},<S>"), &[&format!("f:1: {cause}")]);
        assert_reads(&format!("<P>,<S>\n{puzzle},<S>"), &["1 - <P>", &format!("f:2: {cause}")]);
        assert_reads(&format!("puzzle,solution\n{puzzle},<S>"), &[&format!("f:2: {cause}")]);
    }
    assert_reads("<P>,<S>\n123,<S>", &["1 - <P>", "f:2: 3 cells found, 81 needed"]);
}

#[test]
fn an_endless_line_is_one_bad_record() {
    let text = format!("<P>\n{}\n<Q>\n", "1".repeat(5 << 20));
    assert_reads(&text, &["1 - <P>", "f:2: the record is longer than 1 MiB", "3 - <Q>"]);
}

#[test]
fn an_input_with_no_puzzles_or_no_text_is_refused() {
    for text in ["", "\n# only a comment\n", "puzzle,solution\n"] {
        assert_reads(text, &["f: there are no puzzles in it"]);
    }
    let binary = ["f: this is an image or another binary file, not text"];
    assert_eq!(read_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &ReadOptions::new()), binary);
    assert_eq!(describe(Input::reader("f", io::repeat(0)), &ReadOptions::new()), binary);
}

/// Any jumble of the things that files are made of gives each line at most one record, in order.
fn is_read_in_order(pieces: Vec<u8>, offset: Option<u8>) {
    const PIECES: [&str; 16] =
        ["<P>", "<S>", "<Q>", "\n", "\n", "\r\n", ",", ";", "\"", " ", "#", "puzzle", "id", "é", "1", "="];
    let text = expand(&pieces.iter().map(|&piece| PIECES[usize::from(piece % 16)]).collect::<String>());
    let options =
        offset.into_iter().fold(ReadOptions::new(), |options, offset| options.offset(offset.into()));
    let line_of = |record: &String| record.trim_start_matches("f:").split([' ', ':']).next()?.parse().ok();
    let lines: Vec<usize> = read_bytes(text.as_bytes(), &options).iter().filter_map(line_of).collect();
    assert!(lines.is_sorted_by(|a, b| a < b) && lines.last() <= Some(&text.lines().count()), "{text:?}");
}

#[test]
fn no_jumble_panics_or_reads_a_line_twice() {
    let property: fn(_, _) = is_read_in_order;
    QuickCheck::new().rng(Gen::from_size_and_seed(24, 324)).tests(3000).quickcheck(property);
}
