//! A puzzle on each line, and tables of them.

use quadrille::Shape;
use quadrille::formats::{InputFormat, ReadOptions, Symbols};

use crate::support::UNIQUE;
use crate::{assert_reads, assert_reads_with, only_puzzle, pattern};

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
        (&"a".repeat(81), "unexpected 'a' at character 1"),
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
fn cells_may_have_any_blank_and_any_separators() {
    for blank in ["0", "_", "-", "*", "x", "X", "?", "·"] {
        assert_reads(&UNIQUE.replace('.', blank), &["1 - <P>"]);
    }
    for (group, separator) in
        [(1, " "), (1, ","), (1, ", "), (1, "\t"), (3, " "), (9, " "), (9, "/"), (9, "|")]
    {
        let groups: Vec<_> =
            UNIQUE.as_bytes().chunks(group).map(|cells| str::from_utf8(cells).unwrap()).collect();
        assert_reads(&groups.join(separator), &["1 - <P>"]);
    }
    let fields = UNIQUE.chars().map(|cell| cell.to_string().replace('.', "")).collect::<Vec<_>>().join(",");
    let header = (1..=81).map(|cell| format!("c{cell}")).collect::<Vec<_>>().join(",");
    assert_reads(&format!("{header}\n{fields}\n"), &["2 - <P>"]);
    assert_reads(&UNIQUE.replacen('.', "x", 1), &["f:1: unexpected 'x' at character 1"]);
}

#[test]
fn a_classic_line_that_is_cut_to_a_square_is_not_a_smaller_puzzle() {
    let cut = "....2...........";
    assert_reads(
        &format!("{cut}\n<P>\n{cut}"),
        &["f:1: 16 cells found, 81 needed", "2 - <P>", "f:3: 16 cells found, 81 needed"],
    );
    assert_reads(&format!("<P>{}", &UNIQUE[..19]), &["f:1: 100 cells found, 81 needed"]);
    assert_reads(cut, &[&format!("1 - {cut}")]);
}

#[test]
fn sixteen_lines_of_sixteen_are_told_apart_by_their_cells_or_by_a_flag() {
    let small = "...2..3.14...3..\n".repeat(16);
    assert_eq!(crate::read_bytes(small.as_bytes(), &ReadOptions::new()).len(), 16);
    let blank = "................\n".repeat(16);
    assert_reads(
        &blank,
        &[
            "f: it reads both as 4x4 with a puzzle on each line and as 16x16 with a row on each line; choose with --input-format or --box",
        ],
    );
    for (options, records) in [
        (ReadOptions::new().format(InputFormat::Line), 16),
        (ReadOptions::new().format(InputFormat::Grid), 1),
        (ReadOptions::new().shape(Shape::boxes(4, 4).unwrap()), 1),
    ] {
        assert_eq!(crate::read_bytes(blank.as_bytes(), &options).len(), records);
    }
}

#[test]
fn the_alphabet_is_told_from_the_cells_or_asked_for() {
    let values = pattern(4, 4);
    let line = |alphabet: &str, blank: &str, missing: u8| {
        let symbol = |&value: &u8| {
            if value == 0 || value == missing { blank } else { &alphabet[usize::from(value - 1)..][..1] }
                .to_owned()
        };
        values.iter().map(symbol).collect::<String>()
    };
    let expected = quadrille::Puzzle::from_values(&Shape::boxes(4, 4).unwrap(), &values).unwrap();
    for (alphabet, blank) in [
        ("123456789ABCDEFG", "."),
        ("123456789abcdefg", "0"),
        ("0123456789ABCDEF", "-"),
        ("ABCDEFGHIJKLMNOP", "0"),
    ] {
        assert_eq!(only_puzzle(&line(alphabet, blank, 0), &ReadOptions::new()), expected, "{alphabet}");
    }
    let unclear = line("123456789ABCDEFG", ".", 16);
    assert_reads(
        &unclear,
        &[
            "f:1: no cell is 0 or G, so the symbols are unclear; choose with --symbols hex or --symbols digits",
        ],
    );
    let read_as = |symbols| only_puzzle(&unclear, &ReadOptions::new().symbols(symbols));
    assert_ne!(read_as(Symbols::Hex), read_as(Symbols::Digits));
}

#[test]
fn regions_follow_the_puzzle_in_any_labels() {
    let (cells, regions) = ("1...................2....", "AABBBAAABBCCCDDCCDDDEEEEE");
    let expected = Shape::jigsaw(regions.chars()).unwrap();
    let digits: String = regions.bytes().map(|label| char::from(label - b'A' + b'0')).collect();
    for text in [
        format!("{cells} {regions}"),
        format!("7,{cells},{digits}"),
        format!("regions,puzzle\n{digits},{cells}"),
    ] {
        assert_eq!(only_puzzle(&text, &ReadOptions::new()).shape(), &expected, "{text}");
    }
    assert_reads(
        &format!("{cells} A{}", regions.replacen('B', "", 1)),
        &["f:1: region A has 6 cells, 5 needed"],
    );
    assert_reads(
        cells,
        &[
            "f:1: a 5x5 grid cannot be divided into boxes; give its regions with --regions, or after the puzzle",
        ],
    );
}

#[test]
fn a_row_may_hold_line_ends_or_start_with_a_hash() {
    assert_reads("name,puzzle\n\"two\nlines\",<P>\n#5,<Q>\n# note,<Q>\n", &["2 two\nlines <P>", "4 #5 <Q>"]);
    let expected = ["2 a <P>", "f:3: the row has no column 2, which holds the puzzle", "4 c <Q>"];
    assert_reads("name,puzzle\na,<P>\n\"b,<P>\n\"c\",<Q>\n", &expected);
}

#[test]
fn a_table_with_other_rules_is_refused() {
    let refused = "f: it has rules that are not supported (cages), and is not solved without them";
    assert_reads("puzzle,cages\n<P>,13:a1 a2\n", &[refused]);
    assert_reads("puzzle,cages,level\n<P>,,killer\n", &["2 - <P>"]);
}

#[test]
fn a_table_may_say_which_puzzles_have_diagonals() {
    let puzzle = only_puzzle("puzzle,diagonal\n<P>,true\n", &ReadOptions::new());
    assert_eq!(puzzle.shape(), &Shape::classic().with_diagonals());
}

#[test]
fn regions_on_a_line_of_their_own_are_no_puzzle() {
    let lone = "f:2: this is a map of regions; put it right after its puzzle, or give it with --regions";
    assert_reads("1...............\nAAABCABBCCDBCDDD\n", &["1 - 1...............", lone]);
}
