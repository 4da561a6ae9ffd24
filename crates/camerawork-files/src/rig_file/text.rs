//! A rig file as the text that a person wrote: its lines, its comments and its misspellings.

use std::collections::HashMap;

use toml_edit::TomlError;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::Cause;
use crate::error::invalid;
use crate::text::{Place, quoted};

pub fn syntax_error(text: &str, error: &TomlError) -> Cause {
    let offset = error.span().map_or(0, |span| span.start);
    invalid!("{}", error.message().trim()).at(Place::line_of(text, offset))
}

/// The options in words, with the likeliest if `given` looks like a misspelling of one.
pub fn what_would_do(given: &str, options: &[&str]) -> String {
    const MOST_LISTED: usize = 32;
    /// The cost of comparing two words is the product of their lengths.
    const MOST_COMPARED: usize = 40;
    let listed: Vec<String> = options.iter().take(MOST_LISTED).map(quoted).collect();
    let more = if options.len() > MOST_LISTED { " and so on" } else { "" };
    let start = |word: &str| word.chars().take(MOST_COMPARED).collect::<String>().to_lowercase();
    let likeness =
        |option: &&str| strsim::normalized_damerau_levenshtein(&start(given), &start(option));
    let likeliest = options
        .iter()
        .filter(|option| likeness(option) >= 0.6)
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let guess =
        likeliest.map_or(String::new(), |option| format!("; did you mean {}?", quoted(option)));
    format!("one of {}{more}{guess}", listed.join(", "))
}

/// The text with LF for each line end, in strings of several lines too, and the one that it had.
pub fn with_plain_line_ends(text: &str) -> (String, &'static str) {
    let lines: Vec<&str> = text.split('\n').map(|line| line.trim_end_matches('\r')).collect();
    (lines.join("\n"), if text.contains("\r\n") { "\r\n" } else { "\n" })
}

/// `written`, and at its end any comments of `source` that lost their place.
pub fn with_comments_of(source: &str, mut written: String) -> String {
    let mut kept = HashMap::<String, usize>::new();
    comments(&written).for_each(|comment| *kept.entry(comment.into()).or_default() += 1);
    for comment in comments(source) {
        match kept.get_mut(comment) {
            Some(count @ 1..) => *count -= 1,
            _ => written.extend([if written.ends_with('\n') { "" } else { "\n" }, comment, "\n"]),
        }
    }
    written
}

/// How many tables keys like `a.b.c` name, past the first of each: a number has one dot too.
///
/// Each takes a kilobyte once it is parsed, for two bytes of text, so they are counted before.
pub fn dotted_tables(text: &str) -> u64 {
    let kinds = Source::new(text).lex().map(|token| token.kind());
    let (mut count, mut before) = (0, [TokenKind::Newline; 2]);
    for kind in kinds.filter(|&kind| kind != TokenKind::Whitespace) {
        count += u64::from(kind == TokenKind::Dot && before[0] == TokenKind::Dot);
        before = [before[1], kind];
    }
    count
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| text[token.span().start()..token.span().end()].trim_end())
}
