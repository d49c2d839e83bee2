//! Finds where a value stands in RON text, so that a fault found after parsing can point at it.

use std::ops::Range;

use super::list_edit::{self, List};

/// One step down into a RON value.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    Field(&'static str),
    Index(usize),
}

/// A field or element between brackets.
pub struct Item<'a> {
    pub key: Option<&'a str>,
    /// Of its value.
    pub span: Range<usize>,
}

impl Item<'_> {
    /// Its value, out of the text that it was found in.
    #[cfg(feature = "client")]
    pub fn value<'t>(&self, text: &'t str) -> &'t str {
        &text[self.span.clone()]
    }
}

/// The bytes of the value at `path`, or of the deepest value on the way that is written out.
pub fn locate(text: &str, path: &[Step]) -> Range<usize> {
    let mut span = top(text);
    for step in path {
        let mut items = items(text, span.clone()).into_iter();
        let found = match *step {
            Step::Field(name) => items.find(|item| item.key.is_some_and(|key| super::text::same_name(key, name))),
            Step::Index(index) => items.nth(index),
        };
        let Some(item) = found else { break };
        span = item.span;
    }
    span
}

/// What `items` finds, as a list that can be edited. `None` if there are no brackets.
pub fn list(text: &str, span: Range<usize>) -> Option<List> {
    let next_token = |from: usize| tokens(text, from..span.end).next();
    let open = tokens(text, span.clone()).find(|token| matches!(&text[token.clone()], "(" | "["))?;
    let mut end = open.end;
    let mut listed = Vec::new();
    for item in items(text, span.clone()) {
        let comma = next_token(item.span.end).filter(|token| &text[token.clone()] == ",");
        listed.push(list_edit::Item {
            span: next_token(end)?.start..item.span.end,
            comma: comma.clone().map(|at| at.start),
        });
        end = comma.unwrap_or(item.span).end;
    }
    Some(List { span: open.start..next_token(end)?.end, items: listed })
}

/// The fields of the outermost value.
pub fn top_fields(text: &str) -> Vec<Item<'_>> {
    items(text, top(text))
}

/// `text` with `proper` for the first word `found` from byte `from` on, and for each later one that is, like it, a
/// field's name or not. `None` if there is no such word.
pub fn respelt(text: &str, from: usize, found: &str, proper: &str) -> Option<String> {
    let mut tokens = tokens(text, from..text.len()).peekable();
    let mut better = text.to_owned();
    let mut role = None;
    while let Some(word) = tokens.next() {
        let is_key = tokens.peek().is_some_and(|next| &text[next.clone()] == ":");
        if &text[word.clone()] == found && *role.get_or_insert(is_key) == is_key {
            better.replace_range(word, proper);
        }
    }
    role.map(|_| better)
}

/// `text` with slashes for the backslashes of each string that ends in one of our extensions, such as
/// `"bots\new.lua"`. RON would take them for escapes. No byte moves.
pub fn with_slashes(text: &str) -> String {
    let mut better = text.to_owned();
    let is_path = |word: &str| {
        word.contains('\\')
            && !word.contains(r"\\")
            && !word.contains(r"\u{")
            && [".lua\"", ".ron\"", ".map\""].iter().any(|end| word.to_ascii_lowercase().ends_with(end))
    };
    for path in tokens(text, 0..text.len()).filter(|word| is_path(&text[word.clone()])) {
        // A quote that is escaped is part of a name, as in `"O\'Brien.lua"`.
        let slashes = text[path.clone()].match_indices('\\').map(|(offset, _)| path.start + offset);
        for at in slashes.filter(|&at| !text[at + 1..].starts_with(['\'', '"'])) {
            better.replace_range(at..=at, "/");
        }
    }
    better
}

/// The outermost value, past any `#![enable(...)]` attributes.
pub fn top(text: &str) -> Range<usize> {
    let mut in_attribute = false;
    let first = tokens(text, 0..text.len()).find(|token| {
        let token = &text[token.clone()];
        let outside = !in_attribute && token != "#";
        in_attribute = !outside && token != "]";
        outside
    });
    first.map_or(0, |token| token.start)..text.len()
}

/// What stands between the first pair of brackets in `span`, split at its commas.
pub fn items(text: &str, span: Range<usize>) -> Vec<Item<'_>> {
    let mut items = Vec::new();
    let mut depth = 0usize;
    let mut previous = 0..0;
    let mut key: Option<&str> = None;
    let mut value: Option<Range<usize>> = None;
    for token in tokens(text, span) {
        let word = &text[token.clone()];
        let closes = matches!(word, ")" | "]" | "}");
        if depth == 1 && (closes || word == ",") {
            items.extend(value.take().map(|span| Item { key: key.take(), span }));
            if closes {
                break;
            }
        } else if depth == 1 && word == ":" {
            // A second key in one item: a comma is missing before it.
            if let Some(span) = value.clone().filter(|span| key.is_some() && span.start < previous.start) {
                items.push(Item { key, span: span.start..previous.start });
                value = Some(previous);
            }
            key = value.take().map(|span| &text[span]);
        } else if depth >= 1 {
            value = Some(value.map_or(token.start, |span| span.start)..token.end);
        }
        depth = (depth + usize::from(matches!(word, "(" | "[" | "{"))).saturating_sub(usize::from(closes));
        previous = token;
    }
    items
}

/// Words, strings and single marks, without spaces and comments.
pub fn tokens(text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut at = span.start;
    std::iter::from_fn(move || {
        loop {
            let rest = text.get(at..span.end)?;
            let first = rest.chars().next()?;
            let is_word = |c: char| c.is_alphanumeric() || c == '_';
            let (length, skipped) = if rest.starts_with("//") {
                (rest.find('\n'), true)
            } else if rest.starts_with("/*") {
                (block_comment_length(rest), true)
            } else if first == '"' {
                let mut escaped = true;
                let closing = |c: char| {
                    !std::mem::replace(&mut escaped, false)
                        && (c == '"' || {
                            escaped = c == '\\';
                            false
                        })
                };
                (rest.find(closing).map(|end| end + 1), false)
            } else if is_word(first) {
                (rest.find(|c| !is_word(c)), false)
            } else {
                (Some(first.len_utf8()), first.is_whitespace())
            };
            let token = at..at + length.unwrap_or(rest.len());
            at = token.end;
            if !skipped {
                return Some(token);
            }
        }
    })
}

/// The length of the `/* ... */` that `text` starts with. They nest.
fn block_comment_length(text: &str) -> Option<usize> {
    let mut depth = 1;
    let mut at = 2;
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => {
                depth += 1;
                at += 2;
            }
            b"*/" => {
                depth -= 1;
                at += 2;
            }
            _ => at += 1,
        }
    }
    Some(at)
}

#[cfg(test)]
mod tests {
    use super::Step::{Field, Index};
    use super::*;

    const TEXT: &str = r#"#![enable(implicit_some)] // tanks: (
        Match(name: "a, \"b\" (", /* tanks: /* none */ tanks: [] */ tanks: [(class: "x"), (at: (1, -2.5), class: "y",),])"#;

    #[test]
    fn finds_values_past_comments_strings_and_attributes() {
        assert_eq!(&TEXT[locate(TEXT, &[Field("tanks"), Index(1), Field("class")])], "\"y\"");
        assert_eq!(&TEXT[locate(TEXT, &[Field("tanks"), Index(1), Field("at"), Index(1)])], "-2.5");
    }

    #[test]
    fn a_field_left_out_is_placed_at_its_parent() {
        assert_eq!(&TEXT[locate(TEXT, &[Field("tanks"), Index(0), Field("life")])], "(class: \"x\")");
    }
}
