//! Cutting a script into words, for the few checks that read its text.

use std::ops::Range;

/// Each name, keyword and mark, with where it starts. A string is `"`, and comments are left out.
pub fn words(source: &str) -> Vec<(usize, &str)> {
    let word = |span: Range<usize>| {
        let text = &source[span.clone()];
        (span.start, if text.len() == 1 || text.starts_with(is_in_a_name) { text } else { "\"" })
    };
    tokens(source).into_iter().map(word).collect()
}

fn is_in_a_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The bytes of each of those.
pub fn tokens(source: &str) -> Vec<Range<usize>> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    // For each open brace: whether it is a hole in an interpolated string.
    let mut braces: Vec<bool> = Vec::new();
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        if let Some(comment) = rest.strip_prefix("--") {
            at += 2 + long_bracket(comment).or(comment.find('\n')).unwrap_or(comment.len());
            continue;
        }
        let length = match first {
            '"' | '\'' => string_length(rest, &[first]),
            '`' | '}' if first == '`' || braces.pop() == Some(true) => {
                let length = string_length(rest, &['`', '{']);
                braces.extend(rest[..length].ends_with('{').then_some(true));
                length
            }
            '{' => {
                braces.push(false);
                1
            }
            '[' => long_bracket(rest).unwrap_or(1),
            first if is_in_a_name(first) => rest.find(|c| !is_in_a_name(c)).unwrap_or(rest.len()),
            first => first.len_utf8(),
        };
        if !first.is_whitespace() {
            tokens.push(at..at + length);
        }
        at += length;
    }
    tokens
}

/// The length of the string that `text` opens, up to and with one of `closers`.
fn string_length(text: &str, closers: &[char]) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if closers.contains(&character) {
            return at + 1;
        }
    }
    text.len()
}

/// The length of the `[[...]]` or `[=[...]=]` that `text` starts with.
fn long_bracket(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?;
    let level = inside.len() - inside.trim_start_matches('=').len();
    inside[level..].starts_with('[').then(|| {
        let closer = format!("]{}]", "=".repeat(level));
        text.find(&closer).map_or(text.len(), |end| end + closer.len())
    })
}
