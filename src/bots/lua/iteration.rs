//! Luau's `for k in t` walks a table without calling `pairs`, so no library function can check it.
//! This rewrites a script so that each such loop passes its values through a check first.
//!
//! It only inserts text within lines, so every line number still holds.

use super::stdlib::CHECK_LOOP;
use super::words::words;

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
