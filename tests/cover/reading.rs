//! Problems as text, good and bad.

use std::io::{self, Read};

use quadrille::cover::{Dialect, Document, ReadError, Solver};

fn count(text: &[u8], dialect: Dialect) -> Result<String, ReadError> {
    Document::read("f", text, dialect).map(|document| Solver::new().count(document.problem()).to_string())
}

#[test]
fn each_dialect_is_detected() {
    let cases = [
        ("| note\n\na b |x\r\n a x:0\n\tb x:0\n | b\nb x", Dialect::Knuth, 1),
        (":2|a 2|b 1:1|c |\na b\na b\nb c\nb", Dialect::Knuth, 3),
        ("q[1] q[2]\nq[1]\nq[2]\nq[1] q[2]", Dialect::Knuth, 2),
        ("0 1\n0\n1\n0 1", Dialect::Knuth, 2),
        ("/ \\\n/\n\\ /\n\\", Dialect::Knuth, 2),
        ("// note\na[1:2] \\ ignored\n b\na\na b // note", Dialect::Aaw, 2),
        ("< a:2 b > [x] a x:on; a b x:on $5; a x:off", Dialect::Miniexact, 1),
        ("< a b > a; b;", Dialect::Miniexact, 1),
        ("p xcc 2 1\n1 3 -1 0\n2 3 -01 0 2\n3 -2 0", Dialect::Numeric, 1),
        ("1 1 0\n0 0 1\n1 1 1", Dialect::Matrix, 2),
        ("1,1,0\n0,0,1", Dialect::Matrix, 1),
        ("110\n001", Dialect::Matrix, 1),
        ("3 1\n1 1 0\n1 0 1\n0 0 1", Dialect::DlxCpp, 1),
    ];
    for (text, dialect, solutions) in cases {
        assert_eq!(text.parse::<Document>().map(|document| document.dialect()), Ok(dialect), "{text}");
        assert_eq!(count(text.as_bytes(), dialect), Ok(solutions.to_string()), "{text}");
    }
}

#[test]
fn line_ends_and_encodings_do_not_matter() {
    let text = "a é\na\né\né a\n";
    let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), text.replace('\n', "\r").into_bytes(), utf16] {
        assert_eq!(count(&bytes, Dialect::Auto).unwrap(), "2");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        ("", "f:1: there is no item line"),
        ("| only\n| notes", "f:1: there is no item line"),
        ("a x:1\nb x:2", "f:1: `x:1` cannot be declared"),
        ("\na a", "f:2: item `a` is declared twice"),
        ("a b\n\na c", "f:3: item `c` is not declared"),
        ("a | x\na x:1 x:1", "f:2: item `x` is twice in one option"),
        ("a\na a a a", "f:2: item `a` is twice"),
        ("a b\na b:1", "f:2: item `b` is primary"),
        ("a | x\na x:", "f:2: `x:` has no colour"),
        ("a | x | y", "f:1: `|` stands twice"),
        ("a| x", "f:1: `a|` needs a blank"),
        ("0|a\na", "f:1: item `a` has bad bounds"),
        ("3:2|a\na", "f:1: item `a` has bad bounds"),
        ("-1|a\na", "f:1: `-1|a` has bad bounds"),
        ("99999999999|a\na", "f:1: over the limit of 1000000000 for bounds"),
        ("a | 2|x\na", "f:1: `2|x` is secondary"),
        ("a[2] b\na b", "f:1: `a[2]` has bad bounds"),
        ("q[1] q[2]\nq[1]\nq[3]", "f:3: item `q[3]` is not declared"),
        ("a \\\n b\na \\\n b\nc", "f:5: item `c` is not declared"),
        ("a b \\\n b\na", "f:2: item `b` is declared twice"),
        ("< a b >\na;\nb (a);", "f:3: expected an item or `;`, but found `(`"),
        ("< a b >\na\na b", "f:3: item `a` is twice"),
        ("< a a >\na;", "f:1: item `a` is declared twice"),
        ("< a > [ x ] (\na;", "f:1: expected an item"),
        ("p xc 2 0\n1 0\n2", "f:3: expected the 0 that closes"),
        ("p xc 99999999999 0\n1 0", "f:1: over the limit of 2000000 items"),
        ("1 0 1\n0 1", "f:2: 2 columns found, 3 needed"),
        ("a\n\u{1b}[2J", "f:2: item `\\u{1b}[2J` is not declared"),
        ("a\na\0", "f:2: this is a compressed or binary file"),
    ];
    for (text, message) in cases {
        let error = count(text.as_bytes(), Dialect::Auto).expect_err(text).to_string();
        assert!(error.starts_with(message), "{text:?} gives {error}");
    }
}

#[test]
fn a_text_with_two_readings_is_refused_until_one_is_named() {
    for (text, other, as_knuth, as_other) in [
        ("a b // c\na\nb", Dialect::Aaw, "0", "1"),
        ("0 1\n1 0\n1 0", Dialect::Matrix, "2", "2"),
        ("< a b >\na\nb", Dialect::Miniexact, "0", "1"),
    ] {
        let error = count(text.as_bytes(), Dialect::Auto).unwrap_err();
        assert!(error.reason().contains(&format!("--input-format {other}")), "{error}");
        assert_eq!(count(text.as_bytes(), Dialect::Knuth).unwrap(), as_knuth);
        assert_eq!(count(text.as_bytes(), other).unwrap(), as_other);
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = Document::read("f", b"a\n".chain(io::repeat(b'a')), Dialect::Auto).unwrap_err();
    assert_eq!(error.to_string(), "f:2: over the limit of 64 MiB in a line");
}
