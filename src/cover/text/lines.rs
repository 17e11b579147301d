//! The dialects with a line of items and then a line for each option: Knuth's, and that of aaw/cover.

use super::draft::{Draft, Name, Role};
use super::error::{Cause, Line, Parse};
use super::source::{lines, number, split, words};

/// A declared name, and its bounds if it has any.
type Declaration<'a> = Result<(&'a [u8], Option<Role>), Cause>;

pub(super) fn parse_knuth<'a>(text: &'a [u8], draft: &mut Draft<'a>) -> Parse<()> {
    let mut lines = without_bar_comments(text);
    let (line, items) = lines.next().ok_or(Cause::NoItems.at(1))?;
    // The bar may touch the first secondary name.
    let items = words(items).flat_map(|word| match word {
        [b'|', rest @ ..] => [&word[..1], rest],
        _ => [word, &[]],
    });
    declare(draft, items.filter(|word| !word.is_empty()).map(|word| (line, word)), knuth_declaration)?;
    lines.try_for_each(|(line, option)| add_option(draft, words(option).map(|word| (line, word))))
}

pub(super) fn parse_aaw<'a>(text: &'a [u8], draft: &mut Draft<'a>) -> Parse<()> {
    let (mut lines, mut is_first) = (lines(text).peekable(), true);
    while lines.peek().is_some() {
        let mut statement = aaw_statement(&mut lines).peekable();
        if statement.peek().is_none() {
            continue;
        } else if std::mem::take(&mut is_first) {
            declare(draft, statement, aaw_declaration)?;
        } else {
            add_option(draft, statement)?;
        }
    }
    if is_first { Err(Cause::NoItems.at(1)) } else { Ok(()) }
}

/// Whether `text` has a comment, a continued line or bounds as aaw/cover writes them.
pub(super) fn looks_like_aaw(text: &[u8]) -> bool {
    let mut lines = without_bar_comments(text).map(|(_, line)| line);
    let bracketed =
        lines.next().and_then(|items| words(items).find(|word| word.ends_with(b"]") && word.contains(&b'[')));
    // If an option spells it out, as in `q[1]`, the brackets are part of a name.
    let is_name = |name: &[u8]| {
        lines.flat_map(words).any(|word| split(word, b':').map_or(word, |parts| parts.0) == name)
    };
    let has_marks = || without_bar_comments(text).flat_map(|(_, line)| words(line)).any(ends_aaw_line);
    bracketed.map(is_name) == Some(false) || (text.contains(&b'/') || text.contains(&b'\\')) && has_marks()
}

fn without_bar_comments(text: &[u8]) -> impl Iterator<Item = (Line, &[u8])> {
    lines(text).filter(|(_, line)| words(line).next().is_some_and(|word| !word.starts_with(b"|")))
}

fn ends_aaw_line(word: &[u8]) -> bool {
    word == b"\\" || word.starts_with(b"//")
}

/// The words of the next line and of those that continue it, without comments.
fn aaw_statement<'a>(
    lines: &mut impl Iterator<Item = (Line, &'a [u8])>,
) -> impl Iterator<Item = (Line, &'a [u8])> {
    let mut goes_on = true;
    let next_line = move || {
        let (line, text) = goes_on.then(|| lines.next())??;
        goes_on = words(text).find(|word| ends_aaw_line(word)) == Some(b"\\");
        Some(words(text).take_while(|word| !ends_aaw_line(word)).map(move |word| (line, word)))
    };
    std::iter::from_fn(next_line).flatten()
}

/// `name`, `v|name` or `u:v|name`.
fn knuth_declaration(word: &[u8]) -> Declaration<'_> {
    let Some((bounds, name)) = split(word, b'|') else { return Ok((word, None)) };
    let (least, most) = match split(bounds, b':') {
        Some(([], most)) => (Some(0), number(most)),
        Some((least, most)) => (number(least), number(most)),
        None => (number(bounds), number(bounds)),
    };
    match least.zip(most) {
        Some((least, most)) if !name.is_empty() => Ok((name, Some(Role::Primary { least, most }))),
        None if name.is_empty() => Err(Cause::word(word, "needs a blank before its bar")),
        _ => Err(Cause::word(word, "has bad bounds: write `2|name` or `1:3|name`")),
    }
}

/// `name` or `name[u:v]`.
fn aaw_declaration(word: &[u8]) -> Declaration<'_> {
    let Some((name, rest)) = split(word, b'[') else { return Ok((word, None)) };
    let bounds = rest.strip_suffix(b"]").and_then(|bounds| split(bounds, b':'));
    match bounds.and_then(|(least, most)| number(least).zip(number(most))) {
        Some((least, most)) if !name.is_empty() => Ok((name, Some(Role::Primary { least, most }))),
        _ => Err(Cause::word(word, "has bad bounds: write `name[2:2]` or `name[1:3]`")),
    }
}

fn declare<'a>(
    draft: &mut Draft<'a>,
    words: impl Iterator<Item = (Line, &'a [u8])>,
    declaration: fn(&'a [u8]) -> Declaration<'a>,
) -> Parse<()> {
    let (mut usual, mut last_line) = (Role::ONCE, 1);
    for (line, word) in words {
        let refuse = |complaint| Err(Cause::word(word, complaint).at(line));
        last_line = line;
        if word == b"|" {
            if std::mem::replace(&mut usual, Role::Secondary) == Role::Secondary {
                return refuse("stands twice on the item line");
            }
            continue;
        }
        let (name, bounds) = declaration(word).map_err(|cause| cause.at(line))?;
        if name.contains(&b':') || name.contains(&b'|') {
            return refuse("cannot be declared: a name has no `:` or `|`. Is the item line missing?");
        } else if bounds.is_some() && usual == Role::Secondary {
            return refuse("is secondary, and only a primary item can have bounds");
        }
        draft.declare(line, Name::Word(name), bounds.unwrap_or(usual))?;
    }
    draft.end_items(last_line)
}

fn add_option<'a>(draft: &mut Draft<'a>, words: impl Iterator<Item = (Line, &'a [u8])>) -> Parse<()> {
    let mut first_line = None;
    for (line, word) in words {
        first_line.get_or_insert(line);
        draft.spell(' ', word);
        match split(word, b':') {
            None => draft.hold(line, Name::Word(word), None)?,
            Some((_, [])) => return Err(Cause::word(word, "has no colour after its colon").at(line)),
            Some((item, colour)) => draft.hold(line, Name::Word(item), Some(Name::Word(colour)))?,
        }
    }
    first_line.map_or(Ok(()), |line| draft.end_option(line))
}
