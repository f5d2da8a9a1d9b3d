//! Splits an expression into tokens.

use std::ops::Range;

use super::Mistake;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Text(&'a str),
    /// A name, with its dots.
    Word(&'a str),
    /// The `.path` after a call, without its first dot.
    Member(&'a str),
    Sign(&'static str),
    End,
}

const SIGNS: [&str; 14] =
    ["<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "%", "(", ")", ","];

/// Signs from other languages or word processors, and what to write instead.
const UNSUPPORTED_SIGNS: [(char, &str); 15] = [
    ('&', "and"),
    ('|', "or"),
    ('!', "not"),
    ('=', "=="),
    ('"', "'"),
    ('‘', "'"),
    ('’', "'"),
    ('“', "'"),
    ('”', "'"),
    ('≤', "<="),
    ('≥', ">="),
    ('≠', "!="),
    ('−', "-"),
    ('×', "*"),
    ('÷', "/"),
];

pub(super) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, Mistake> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        let (token, length) = first_token(rest).map_err(|message| {
            let width = rest.chars().next().map_or(0, char::len_utf8);
            Mistake::from(message).at(start..start + width)
        })?;
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

fn first_token(rest: &str) -> Result<(Token<'_>, usize), String> {
    if let Some(sign) = SIGNS.iter().find(|sign| rest.starts_with(**sign)) {
        return Ok((Token::Sign(sign), sign.len()));
    }
    if let Some((foreign, ours)) =
        UNSUPPORTED_SIGNS.iter().find(|(foreign, _)| rest.starts_with(*foreign))
    {
        return Err(format!("`{foreign}` has no meaning in an expression: write `{ours}`"));
    }
    if let Some(quoted) = rest.strip_prefix('\'') {
        let (text, _) = quoted.split_once('\'').ok_or("this text has no closing `'`")?;
        return Ok((Token::Text(text), text.len() + 2));
    }
    if let Some(name) = rest.strip_prefix('.')
        && name.starts_with(|c: char| c.is_alphabetic() || c == '_')
    {
        let length = word_length(name);
        return Ok((Token::Member(&name[..length]), 1 + length));
    }
    if rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        let digits = &rest[..number_length(rest)];
        return match digits.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok((Token::Number(number), digits.len())),
            _ => Err(format!("`{digits}` is not a finite number")),
        };
    }
    match word_length(rest) {
        0 => Err(format!("`{}` has no meaning in an expression", &rest[..1])),
        length => {
            let length = length + number_suffix_length(&rest[length..]);
            Ok((Token::Word(&rest[..length]), length))
        }
    }
}

/// Any non-ASCII character may be part of a name, because many writing systems need marks that are
/// not letters.
fn word_length(rest: &str) -> usize {
    let ends_word = |c: char| {
        c.is_whitespace()
            || (c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_' && c != '.')
            || UNSUPPORTED_SIGNS.iter().any(|(foreign, _)| *foreign == c)
    };
    rest.find(ends_word).unwrap_or(rest.len())
}

/// The length of a suffix such as the `-2.wet` of `bench-2.wet`. It cannot be a subtraction,
/// because `2.wet` is not a number.
fn number_suffix_length(rest: &str) -> usize {
    let Some(rest) = rest.strip_prefix('-') else { return 0 };
    let word = &rest[..word_length(rest)];
    let is_numbering = word.split_once('.').is_some_and(|(number, name)| {
        number.parse::<u32>().is_ok() && name.starts_with(|c: char| !c.is_ascii_digit())
    });
    if is_numbering && word.parse::<f64>().is_err() { 1 + word.len() } else { 0 }
}

fn number_length(rest: &str) -> usize {
    let length = word_length(rest);
    if rest[..length].ends_with(['e', 'E']) && rest[length..].starts_with(['+', '-']) {
        return length + 1 + word_length(&rest[length + 1..]);
    }
    length
}
