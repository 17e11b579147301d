//! Input past a limit is refused, even if it would never end.

use std::io::{self, Cursor, Read};

use quadrille::formats::{self, Input, ReadOptions};

use crate::support::UNIQUE;

/// The last error for `start` followed by `rest`.
fn refusal(start: String, rest: impl Read + Send + 'static) -> String {
    let records = formats::read(Input::reader("input", Cursor::new(start).chain(rest)), &ReadOptions::new());
    records.last().unwrap().unwrap_err().to_string()
}

#[test]
fn endless_text_without_a_record_ends() {
    for (start, byte) in [("", b'1'), ("", b' '), (UNIQUE, b'#')] {
        assert!(refusal(format!("{start}\n"), io::repeat(byte)).contains("no record starts in the 64 MiB"));
    }
}

#[test]
fn deep_nesting_is_named() {
    let nested = |open: &str, close: &str| format!("{}1{}", open.repeat(100_000), close.repeat(100_000));
    let after_a_record = format!("{{\"puzzle\":\"{UNIQUE}\"}}\n{}", nested("[", "]"));
    for text in [
        nested("[", "]"),
        nested("[", ""),
        nested("{\"a\":", "}"),
        nested("<game >", "</game>"),
        after_a_record,
    ] {
        assert!(refusal(text, io::empty()).contains("nested more than 128 deep"));
    }
}

#[test]
fn an_entity_is_never_expanded() {
    let entity = |level: u32| format!("<!ENTITY e{level} \"{}\">", format!("&e{};", level - 1).repeat(10));
    let entities: String = (1..12).map(entity).collect();
    let text =
        format!("<?xml version=\"1.0\"?><!DOCTYPE a [<!ENTITY e0 \"1\">{entities}]><game data=\"&e11;\"/>");
    assert!(refusal(text, io::empty()).contains("XML"));
}

#[test]
fn a_document_of_countless_tiny_records_is_refused() {
    assert!(refusal("<game />".repeat((1 << 22) + 1), io::empty()).contains("more than 4194304 records"));
}
