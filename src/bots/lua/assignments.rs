//! Which globals a script gives a value, as far as its words show.

use std::collections::HashSet;

/// The names that these words assign to, and do not declare there.
pub fn assigned_globals(words: &[&str]) -> HashSet<String> {
    let signs = (0..words.len()).filter(|&index| words[index] == "=" && words.get(index + 1) != Some(&"="));
    signs.flat_map(|index| targets(&words[..index])).map(str::to_owned).collect()
}

/// The plain names among the targets of an assignment, from the words before its `=`. There are none if those are of
/// a declaration, a field of a table or a comparison.
fn targets<'a>(mut before: &[&'a str]) -> Vec<&'a str> {
    let mut names = Vec::new();
    loop {
        match *before {
            [ref rest @ .., ".", _] => {
                // A field is no global, and nor is the name that it is reached by.
                let path = rest.rchunks(2).take_while(|pair| pair[0] == ".").count();
                before = &rest[..rest.len().saturating_sub(2 * path + 1)];
            }
            [ref rest @ .., name] if is_name(name) => {
                names.push(name);
                before = rest;
            }
            _ => return Vec::new(),
        }
        match *before {
            [ref rest @ .., ","] => before = rest,
            [.., "local" | "for" | "{" | "=" | "+" | "-" | "*" | "/" | "and" | "or" | "not"] => return Vec::new(),
            _ => return names,
        }
    }
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && !["nil", "true", "false"].contains(&word)
}
