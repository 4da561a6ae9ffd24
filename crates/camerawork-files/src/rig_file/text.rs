//! A rig file as the text that a person wrote: its lines, its comments and its misspellings.

use std::collections::HashMap;

use toml_edit::TomlError;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::Cause;
use crate::error::invalid;

/// A fault at a byte of the text.
pub fn fault_at(text: &str, offset: usize, fault: &str) -> Cause {
    let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    invalid!("line {line}: {fault}")
}

pub fn syntax_error(text: &str, error: &TomlError) -> Cause {
    fault_at(text, error.span().map_or(0, |span| span.start), error.message().trim())
}

/// The user's own words, short and with nothing in them that a terminal would act on.
pub fn quoted(words: &str) -> String {
    words.chars().take(40).flat_map(char::escape_debug).collect()
}

/// The options in words, with the likeliest if `given` looks like a misspelling of one.
pub fn what_would_do(given: &str, options: &[&str], quote: char) -> String {
    const MOST_LISTED: usize = 32;
    let show = |option: &&str| format!("{quote}{}{quote}", quoted(option));
    let listed: Vec<String> = options.iter().take(MOST_LISTED).map(show).collect();
    let more = if options.len() > MOST_LISTED { " and so on" } else { "" };
    let likeness = |option: &&str| {
        strsim::normalized_damerau_levenshtein(
            &quoted(given).to_lowercase(),
            &quoted(option).to_lowercase(),
        )
    };
    let likeliest = options
        .iter()
        .filter(|option| likeness(option) >= 0.6)
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let guess =
        likeliest.map_or(String::new(), |option| format!("; did you mean {}?", show(option)));
    format!("one of {}{more}{guess}", listed.join(", "))
}

/// `written`, with the line ends of `source`, and any of its comments that lost their place at the end.
pub fn in_the_manner_of(source: &str, mut written: String) -> String {
    let mut kept = HashMap::<String, usize>::new();
    comments(&written).for_each(|comment| *kept.entry(comment.into()).or_default() += 1);
    for comment in comments(source) {
        match kept.get_mut(comment) {
            Some(count @ 1..) => *count -= 1,
            _ => written.extend([if written.ends_with('\n') { "" } else { "\n" }, comment, "\n"]),
        }
    }
    if source.contains("\r\n") {
        written.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        written
    }
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| text[token.span().start()..token.span().end()].trim_end())
}
