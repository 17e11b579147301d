//! A row on each line.

use quadrille::formats::{InputFormat, ReadOptions};
use quadrille::sudoku::Cell;
use quadrille::{Puzzle, Shape};

use crate::support::{TWO_SOLUTIONS, UNIQUE};
use crate::{assert_reads, only_puzzle, pattern, read_bytes};

/// The rows of `puzzle`, each in a `frame` whose `c`s are the cells.
fn rows(puzzle: &str, frame: &str, blank: &str) -> Vec<String> {
    let draw = |row: &[u8]| {
        let fill = |line: String, &cell: &u8| {
            line.replacen('c', &char::from(cell).to_string().replace('.', blank), 1)
        };
        row.iter().fold(frame.to_owned(), fill) + "\n"
    };
    puzzle.as_bytes().chunks(9).map(draw).collect()
}

fn plain(puzzle: &str) -> Vec<String> {
    rows(puzzle, "ccccccccc", ".")
}

#[test]
fn rows_may_be_spaced_ruled_drawn_or_delimited() {
    for (frame, blank, ruler) in [
        ("ccc ccc ccc", "0", "\n"),
        ("ccc|ccc|ccc", ".", "---|---|---\n"),
        ("ccc|ccc|ccc", "-", "---+---+---\n"),
        ("c c c | c c c | c c c", "_", "- - - + - - - + - - -\n"),
        ("| c c c | c c c | c c c |", " ", "+-------+-------+-------+\n"),
        ("|ccc|ccc|ccc|", " ", "|===========|\n"),
        ("┃ c │ c │ c ┃ c │ c │ c ┃ c │ c │ c ┃", " ", "┣━━━┿━━━┿━━━╋━━━┫\n"),
        ("[c, c, c, c, c, c, c, c, c],", "0", ""),
        ("0c 0c 0c 0c 0c 0c 0c 0c 0c", "0", ""),
        ("c.0e+00 c.0e+00 c.0e+00 c.0e+00 c.0e+00 c.0e+00 c.0e+00 c.0e+00 c.0e+00", "0", ""),
        ("|c|c|c|c|c|c|c|c|c|", " ", "|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|\n"),
        ("c,c,c,c,c,c,c,c,c,,,,", "", ""),
        ("c;c;c;c;c;c;c;c;c;", "", ""),
        (",c,c,c,c,c,c,c,c,c", "", ""),
        ("\"c\",\"c\",\"c\",\"c\",\"c\",\"c\",\"c\",\"c\",\"c\"", "", ""),
        ("c\tc\tc\tc\tc\tc\tc\tc\tc\t", "-1", ""),
    ] {
        let text = rows(UNIQUE, frame, blank).chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join(ruler);
        assert_eq!(only_puzzle(&text, &ReadOptions::new()).to_string(), UNIQUE, "{text}");
    }
}

#[test]
fn the_names_of_rows_and_columns_are_not_cells() {
    let labelled = |frame, labels: &str| {
        labels
            .chars()
            .zip(rows(UNIQUE, frame, "."))
            .map(|(label, row)| format!("{label}{row}"))
            .collect::<String>()
    };
    for text in [
        format!("1 2 3 4 5 6 7 8 9\n{}", rows(UNIQUE, "c c c c c c c c c", ".").concat()),
        format!("A,B,C,D,E,F,G,H,I\n{}", rows(UNIQUE, "c,c,c,c,c,c,c,c,c", "").concat()),
        format!("    1 2 3 4 5 6 7 8 9\n{}", labelled(" | c c c c c c c c c", "ABCDEFGHI")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", labelled(",c,c,c,c,c,c,c,c,c", "012345678")),
    ] {
        assert_eq!(only_puzzle(&text, &ReadOptions::new()).to_string(), UNIQUE, "{text}");
    }
}

#[test]
fn grids_follow_each_other_with_or_without_gaps_and_titles() {
    let (first, second) = (plain(UNIQUE).concat(), plain(TWO_SOLUTIONS).concat());
    assert_reads(&format!("{first}{second}"), &["1 - <P>", "10 - <Q>"]);
    assert_reads(
        &format!("2024-03-14\n{first}Grid 02\n\n{second}The end\n"),
        &["2 2024-03-14 <P>", "13 Grid 02 <Q>"],
    );
    let (sheet, void) = (|puzzle| rows(puzzle, "c,c,c,c,c,c,c,c,c", "").concat(), ",,,,,,,,\n");
    let text = format!("Week 12,,,,,,,,\n{void}{}{void}{}{void}{void}", sheet(UNIQUE), sheet(TWO_SOLUTIONS));
    assert_reads(&text, &["3 Week 12 <P>", "13 - <Q>"]);
}

#[test]
fn a_bad_grid_is_named_and_the_next_is_read() {
    let (good, next) = (plain(UNIQUE), plain(TWO_SOLUTIONS).concat());
    let with_row = |row: &str| [&good[..4], &[row.to_owned()], &good[5..]].concat().concat();
    for (grid, fault) in [
        (with_row(""), "f:1: the grid has 8 rows, 9 needed"),
        (with_row("7..9...63\n7..9...63\n"), "f:1: the grid has 10 rows, 9 needed"),
        (with_row("7..9..63\n"), "f:5: row 5 has 8 cells, 9 needed"),
        (with_row("7..9.S.63\n"), "f:5: unexpected 'S' at character 6"),
        (with_row("7 . . 9 10 . . 6 3\n"), "f:5: \"10\" at character 9 is not a cell of this 9x9 grid"),
        (with_row("7,.,.,9,.,.,6,3,\n"), "f:5: row 5 has 8 cells, 9 needed"),
    ] {
        assert_reads(&format!("{grid}\n{next}"), &[fault, &format!("{} - <Q>", grid.lines().count() + 2)]);
    }
    // With nothing between them, there is no telling which grid lacks the row.
    assert_reads(&(with_row("") + &next), &["f:1: the grid has 17 rows, 9 needed"]);
    let bands = |rows: &[String]| rows.chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join("\n");
    let text = format!("{}\n\n{}", bands(&good[..6]), bands(&plain(TWO_SOLUTIONS)));
    assert_reads(&text, &["f:1: the grid has 6 rows, 9 needed", "10 - <Q>"]);
}

#[test]
fn a_long_file_of_grids_is_read_whole() {
    for (frame, blank, gap) in
        [("ccccccccc", ".", ""), ("c c c c c c c c c", "0", "\n"), ("c,c,c,c,c,c,c,c,c", "", ",,,,,,,,\n")]
    {
        let pair = [UNIQUE, TWO_SOLUTIONS].map(|puzzle| rows(puzzle, frame, blank).concat() + gap).concat();
        let records = read_bytes(pair.repeat(900).as_bytes(), &ReadOptions::new());
        let height = pair.lines().count() / 2;
        let expected =
            (0..1800).map(|index| format!("{} - {}", index * height + 1, [UNIQUE, TWO_SOLUTIONS][index % 2]));
        assert!(records.iter().cloned().eq(expected), "{frame}: {} records", records.len());
    }
}

#[test]
fn every_size_with_boxes_is_inferred() {
    for (rows, columns) in
        [(2, 2), (2, 3), (2, 4), (2, 5), (3, 4), (4, 4), (4, 5), (5, 5), (6, 6), (7, 9), (8, 8)]
    {
        let (values, size) = (pattern(rows, columns), rows * columns);
        let expected = Puzzle::from_values(&Shape::boxes(rows, columns).unwrap(), &values).unwrap();
        let lines: Vec<_> = values
            .chunks(size)
            .map(|row| row.iter().map(|value| format!("{value:3}")).collect::<String>())
            .collect();
        // The header is the box's side and a constant, as in Huw Lloyd's instances.
        for text in [lines.concat(), lines.join("\n"), format!("{rows}\n1\n{}", lines.join("\n"))] {
            assert_eq!(only_puzzle(&text, &ReadOptions::new()), expected);
        }
    }
}

#[test]
fn pencil_marks_among_blanks_need_the_flag() {
    let text = "12 . . .\n. . . .\n. . 3 .\n. . . .\n";
    assert_reads(
        text,
        &[
            "f:1: \"12\" at character 1 could be pencil marks, but there are blanks too; if it is, use --input-format marks",
        ],
    );
    let puzzle = only_puzzle(text, &ReadOptions::new().format(InputFormat::Marks));
    assert_eq!(
        [(0, 0), (0, 1), (2, 2)].map(|(row, column)| puzzle.candidates(Cell::new(row, column)).len()),
        [2, 4, 1]
    );
}

#[test]
fn regions_follow_a_grid_as_rows_or_as_a_line() {
    let (grid, regions) = ("1....\n.....\n..2..\n.....\n....3\n", "AABBB\nAAABB\nCCCDD\nCCDDD\nEEEEE\n");
    let expected = quadrille::formats::regions(regions).unwrap();
    for text in [
        format!("{grid}\n{regions}"),
        format!("{grid}{regions}"),
        format!("{grid}{}", regions.replace('\n', "")),
    ] {
        assert_eq!(only_puzzle(&text, &ReadOptions::new()).shape(), &expected, "{text}");
        assert_eq!(
            read_bytes(format!("{text}\n\n").repeat(1500).as_bytes(), &ReadOptions::new()).len(),
            1500
        );
    }
}

#[test]
fn a_grid_with_cages_is_refused() {
    let text = format!("{}\nCages:\n13 r1c1 r1c2\n", plain(UNIQUE).concat());
    assert_reads(&text, &["f: it has rules that are not supported (cages), and is not solved without them"]);
}

#[test]
fn a_title_may_name_a_variant_but_not_hide_cells() {
    let grid = plain(UNIQUE).concat();
    assert_reads(&format!("[quote=\"Tom Knight\"]\n<pre>\n{grid}</pre>\n"), &["3 <pre> <P>"]);
    assert_reads(
        &format!("Sudoku X\n{grid}"),
        &["f: it names a variant whose rules must be given with --diagonal"],
    );
    let records =
        read_bytes(format!("{grid}\nAnother one: {TWO_SOLUTIONS} by me\n").as_bytes(), &ReadOptions::new());
    assert!(matches!(&records[..], [_, second] if second.starts_with("f:11: ")), "{records:?}");
}

#[test]
fn sheets_are_told_apart_by_their_headers_or_their_empty_rows() {
    let sheet = |puzzle| rows(puzzle, "c,c,c,c,c,c,c,c,c", "");
    let framed = |puzzle| {
        (0..)
            .zip(sheet(puzzle))
            .fold(",0,1,2,3,4,5,6,7,8\n".to_owned(), |text, (index, row)| format!("{text}{index},{row}"))
    };
    assert_reads(&(framed(UNIQUE) + &framed(TWO_SOLUTIONS)), &["2 - <P>", "12 - <Q>"]);
    let text =
        [sheet(UNIQUE).concat(), sheet(UNIQUE)[1..].concat(), sheet(UNIQUE).concat()].join(",,,,,,,,\n");
    assert_reads(&text, &["1 - <P>", "f:11: the grid has 8 rows, 9 needed", "20 - <P>"]);
}
