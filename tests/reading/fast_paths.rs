//! Inputs that look as if the fast paths could take them whole.

use super::*;

#[test]
fn lines_of_equal_length_are_not_all_records() {
    let (comment, halves) =
        (format!("#{}", "-".repeat(80)), format!("{}\n#{}", "1".repeat(30), "-".repeat(49)));
    assert_reads(&format!("<P>\n{comment}\n<Q>\n"), &["1 - <P>", "3 - <Q>"]);
    assert_reads(&format!("<P>\n{halves}\n<Q>\n"), &["1 - <P>", "f:2: 30 cells found, 81 needed", "4 - <Q>"]);
}

#[test]
fn a_quoted_field_may_hold_a_line_as_long_as_a_row() {
    assert_reads("puzzle,note\n<P>,a\n<P>,\"\n<Q>,\"\n<Q>,b\n", &["2 - <P>", "3 - <P>", "5 - <Q>"]);
}

#[test]
fn columns_are_read_the_same_with_and_without_quotes() {
    let rows = ["a,<P>,<S>", "b,<P>,", "c,<P>", "d,<P>1,<S>", ",<Q>,<S>1,x", "e f,<Q>,<Q>", "g,,<S>", "h"];
    for end in ["\n", "\r\n"] {
        let read = |quote: &str| {
            let row =
                |row: &&str| format!("{quote}{}{quote}{end}", row.replace(',', &format!("{quote},{quote}")));
            let text = format!("id,puzzle,solution{end}{}", rows.iter().map(row).collect::<String>());
            read_bytes(expand(&text).as_bytes(), &ReadOptions::new())
        };
        let plain = read("");
        assert_eq!((plain.len(), &plain[0]), (rows.len(), &expand("2 a <P>")));
        assert_eq!(plain, read("\""));
    }
}
