//! Luau's `for k in t` walks a table without calling `pairs`, so no library function can check it.
//! This rewrites a script so that each such loop passes its values through a check first.
//!
//! It only inserts text within lines, so every line number still holds.

use super::stdlib::CHECK_LOOP;

/// `for k, v in t do` becomes `for k, v in __check_loop(t) do`.
pub fn check_loops(source: &str) -> String {
    let words = words(source);
    let mut insertions: Vec<(usize, String)> = Vec::new();
    // For each open block or loop header: whether it is a header whose `do` must close our bracket.
    let mut open: Vec<bool> = Vec::new();
    for (index, &(at, word)) in words.iter().enumerate() {
        match word {
            // `ipairs` is ordered, and the compiler makes its loops fast only if it sees the call.
            "in" if is_ipairs_alone(&words[index + 1..]) => {}
            "in" => {
                insertions.push((at + word.len(), format!(" {CHECK_LOOP}(")));
                open.push(true);
            }
            "do" if open.last() == Some(&true) => {
                insertions.push((at, ") ".to_owned()));
                open.pop();
                open.push(false);
            }
            // Only a function can hold a `do` inside a header, so only its nesting needs to be exact.
            "do" | "function" => open.push(false),
            "if" if !starts_expression(index.checked_sub(1).map(|before| words[before].1)) => open.push(false),
            "end" => drop(open.pop()),
            _ => {}
        }
    }
    let mut rewritten = String::with_capacity(source.len());
    let mut copied = 0;
    for (at, text) in insertions {
        rewritten.extend([&source[copied..at], &text]);
        copied = at;
    }
    rewritten + &source[copied..]
}

/// Whether an `if` after `word` is Luau's `if` expression, which has no `end`.
fn starts_expression(word: Option<&str>) -> bool {
    word.is_some_and(|word| {
        ["return", "in", "and", "or", "not", "=", "(", "[", "{", ",", "+", "-", "*", "/", "%", "^", "<", "."]
            .contains(&word)
    })
}

/// Whether the words after an `in` are one call of `ipairs`, then `do`.
fn is_ipairs_alone(words: &[(usize, &str)]) -> bool {
    let [(_, "ipairs"), (_, "("), rest @ ..] = words else { return false };
    let mut depth = 1;
    let close = rest.iter().position(|&(_, word)| {
        depth += i32::from(word == "(") - i32::from(word == ")");
        depth == 0
    });
    close.and_then(|close| rest.get(close + 1)).is_some_and(|&(_, word)| word == "do")
}

/// Each name, keyword and mark, with where it starts. A string is its opening mark, and comments are left out.
fn words(source: &str) -> Vec<(usize, &str)> {
    let (mut words, mut at) = (Vec::new(), 0);
    // For each open brace: whether it is a hole in an interpolated string.
    let mut braces: Vec<bool> = Vec::new();
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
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
            first if is_name(first) => rest.find(|c| !is_name(c)).unwrap_or(rest.len()),
            first => first.len_utf8(),
        };
        if !first.is_whitespace() {
            words.push((at, if is_name(first) || length == 1 { &rest[..length] } else { "\"" }));
        }
        at += length;
    }
    words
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

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(source: &str) -> String {
        check_loops(source).replace(&format!(" {CHECK_LOOP}("), "<").replace(") do", ">do")
    }

    #[test]
    fn wraps_the_values_of_each_generic_loop() {
        assert_eq!(marked("for k in t do for i = 1, 2 do end end"), "for k in< t >do for i = 1, 2 do end end");
        assert_eq!(
            marked("for k in f{function() if a then while b do end end return if a then 1 else 2 end} do end"),
            "for k in< f{function() if a then while b do end end return if a then 1 else 2 end} >do end"
        );
    }

    #[test]
    fn leaves_strings_comments_and_ipairs_alone() {
        for source in [
            r#"x = "in \" do" .. 'in' .. [=[ in ]] do ]=] -- in"#,
            "--[[ in\n]] y = `in {a} do`",
            "for _, v in ipairs(f(t)) do end",
        ] {
            assert_eq!(check_loops(source), source);
        }
    }
}
