//! The dialect of miniexact: `< primary > [ secondary ]`, then options that end in `;`.

use std::iter::Peekable;

use super::draft::{Draft, Name, Role};
use super::error::{Cause, Fault, Line, Parse};
use super::source::{lines, number, words};

pub(super) fn looks_like_it(text: &[u8]) -> bool {
    words(text).next().is_some_and(|word| word.starts_with(b"<"))
}

pub(super) fn parse<'a>(text: &'a [u8], draft: &mut Draft<'a>) -> Parse<()> {
    let is_one_name = |a: &u8, b: &u8| is_in_name(a) && is_in_name(b);
    let tokens = lines(text).flat_map(|(line, text)| {
        words(text).flat_map(move |word| word.chunk_by(is_one_name)).map(move |token| (line, token))
    });
    let mut tokens = Tokens { rest: tokens.peekable(), line: 1 };
    if !tokens.skip(b"<") {
        return Err(tokens.unexpected("`<` and the primary items"));
    }
    while !tokens.skip(b">") {
        let name = tokens.name("an item or `>`")?;
        let role = tokens.bounds()?;
        draft.declare(tokens.line, Name::Word(name), role)?;
    }
    draft.end_items(tokens.line)?;
    if tokens.skip(b"[") {
        while !tokens.skip(b"]") {
            let name = tokens.name("an item or `]`")?;
            draft.declare(tokens.line, Name::Word(name), Role::Secondary)?;
        }
    }
    while let Some(&(line, _)) = tokens.rest.peek() {
        while !tokens.skip(b";") && tokens.rest.peek().is_some() {
            tokens.entry(draft)?;
        }
        draft.end_option(line)?;
    }
    Ok(())
}

fn is_in_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"_-,!#@+%^&*".contains(byte)
}

/// Names, and single bytes of anything else.
struct Tokens<I: Iterator> {
    rest: Peekable<I>,
    /// The line of the latest token that was taken.
    line: Line,
}

impl<'a, I: Iterator<Item = (Line, &'a [u8])>> Tokens<I> {
    fn take_if(&mut self, is_wanted: impl Fn(&[u8]) -> bool) -> Option<&'a [u8]> {
        let token;
        (self.line, token) = self.rest.next_if(|(_, token)| is_wanted(token))?;
        Some(token)
    }

    fn skip(&mut self, symbol: &[u8]) -> bool {
        self.take_if(|token| token == symbol).is_some()
    }

    fn unexpected(&mut self, wanted: &'static str) -> Fault {
        let next = self.rest.peek();
        Cause::expected(wanted, next.map(|next| next.1)).at(next.map_or(self.line, |next| next.0))
    }

    fn name(&mut self, wanted: &'static str) -> Parse<&'a [u8]> {
        self.take_if(|token| token.first().is_some_and(is_in_name)).ok_or_else(|| self.unexpected(wanted))
    }

    fn number(&mut self, wanted: &'static str) -> Parse<u32> {
        self.take_if(|token| number(token).is_some()).and_then(number).ok_or_else(|| self.unexpected(wanted))
    }

    /// Nothing, `:v`, `:u;v` or `:u:v`.
    fn bounds(&mut self) -> Parse<Role> {
        if !self.skip(b":") {
            return Ok(Role::ONCE);
        }
        let least = self.number("a bound")?;
        let most = if self.skip(b";") || self.skip(b":") { self.number("an upper bound")? } else { least };
        Ok(Role::Primary { least, most })
    }

    /// `item`, `item:colour` or `$cost`.
    fn entry(&mut self, draft: &mut Draft<'a>) -> Parse<()> {
        if self.skip(b"$") {
            draft.cost.get_or_insert(self.line);
            return self.number("a cost").map(drop);
        }
        let item = self.name("an item or `;`")?;
        let colour = if self.skip(b":") { Some(self.name("a colour")?) } else { None };
        draft.spell(' ', item);
        colour.inspect(|colour| draft.spell(':', colour));
        draft.hold(self.line, Name::Word(item), colour.map(Name::Word))
    }
}
