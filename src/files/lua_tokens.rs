//! Cutting a script into words, for the few checks that read its text. It need not be whole, or valid.

use std::ops::Range;

use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, TokenType};

/// Each name, keyword, number and mark, with where it starts. A string is `"`, and comments are left out.
///
/// A mark is one character, so that those which Luau lacks, such as `<<`, can be looked for as any other is.
pub fn words(source: &str) -> Vec<(usize, &str)> {
    let mut words = Vec::new();
    for Token { span, class } in tokens(source) {
        let text = &source[span.clone()];
        if class == Class::Text {
            words.push((span.start, "\""));
        } else if text.contains(|letter: char| letter.is_ascii_alphanumeric() || letter == '_') {
            words.push((span.start, text));
        } else {
            for (offset, mark) in text.char_indices() {
                words.push((span.start + offset, &text[offset..offset + mark.len_utf8()]));
            }
        }
    }
    words
}

/// The bytes of all that is not a comment or a space.
pub fn spans(source: &str) -> Vec<Range<usize>> {
    tokens(source).map(|token| token.span).collect()
}

/// What a token is, as far as its colour goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Comment,
    Text,
    Number,
    Keyword,
    Other,
}

pub struct Token {
    pub span: Range<usize>,
    pub class: Class,
}

fn tokens(source: &str) -> impl Iterator<Item = Token> {
    with_comments(source).into_iter().filter(|token| token.class != Class::Comment)
}

/// All but spaces.
pub fn with_comments(source: &str) -> Vec<Token> {
    // After a string's `\z`, the lexer takes CRLF for two lines. This keeps every byte in its place.
    let mut lexer = Lexer::new_lazy(&source.replace("\r\n", "\n "), LuaVersion::luau());
    let mut tokens = Vec::new();
    while let Some(next) = lexer.process_next() {
        match next {
            LexerResult::Ok(token) | LexerResult::Recovered(token, _) => {
                let span = token.start_position().bytes()..token.end_position().bytes();
                let class = match token.token_type() {
                    TokenType::Whitespace { .. } | TokenType::Eof => continue,
                    kind if kind.is_trivia() => Class::Comment,
                    TokenType::StringLiteral { .. } | TokenType::InterpolatedString { .. } => Class::Text,
                    TokenType::Number { .. } => Class::Number,
                    TokenType::Symbol { .. } if source[span.start..].starts_with(char::is_alphabetic) => Class::Keyword,
                    _ => Class::Other,
                };
                tokens.push(Token { span, class });
            }
            LexerResult::Fatal(errors) => {
                for (start, end) in errors.iter().map(|error| error.range()) {
                    tokens.push(Token { span: start.bytes()..end.bytes(), class: Class::Other });
                }
            }
        }
    }
    tokens
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn spaced(source: &str) -> String {
        words(source).into_iter().map(|(_, word)| word).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn strings_and_comments_hide_their_words_and_marks_are_taken_one_by_one() {
        assert_eq!(spaced("x = 'ž -- y' --[[ z ]] .. [=[ w ]=] -- v"), "x = \" . . \"");
        assert_eq!(spaced("`a {b} c` << d & 1.5"), "\" b \" < < d & 1.5");
    }

    #[test]
    fn a_string_goes_on_over_a_line_however_that_ends() {
        for end in ["\n", "\r\n"] {
            assert_eq!(spaced(&format!("x = 'a\\z{end}  b' -- c{end}y = 'd\\{end}e'")), "x = \" y = \"");
        }
    }

    #[test]
    fn any_text_can_be_cut_up() {
        let settings = ProptestConfig {
            cases: 5000,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        };
        proptest!(settings, |(text in r#"[-\[\]=`{}'"\\\n\r 0xbeu._azž\u{fffd}#!@&<>~]{0,24}"#)| {
            prop_assert!(words(&text).iter().all(|&(start, _)| text.is_char_boundary(start)));
        });
    }
}
