//! Reading the comments, and the LuaLS annotations in them, that say what a script's parts are.

use crate::files::list_edit::line_start;

/// The comment above a definition.
#[derive(Default)]
pub struct Comment<'a> {
    pub help: String,
    /// Each one's name and type.
    pub parameters: Vec<(&'a str, &'a str)>,
    /// The type of its first result.
    pub returns: Option<&'a str>,
    /// Whether it is said to be a function of the tank alone, as one that is made by a call must be.
    pub takes_the_tank: bool,
}

impl<'a> Comment<'a> {
    pub fn above(text: &'a str, at: usize) -> Self {
        let above = text[..line_start(text, at)].lines().rev().map(str::trim);
        let lines: Vec<&str> = above.take_while(|line| line.starts_with("--")).collect();
        let mut comment = Self::default();
        let mut help = Vec::new();
        for line in lines.into_iter().rev().map(|line| line.trim_start_matches('-').trim()) {
            let mut words = line.split_whitespace();
            match words.next() {
                Some("@param") => comment.parameters.extend(words.next().zip(words.next())),
                Some("@return") => comment.returns = comment.returns.or(words.next()),
                Some("@type") if let Some(result) = line.strip_prefix("@type fun(tank: Tank)") => {
                    comment.takes_the_tank = true;
                    comment.returns = result.trim_start_matches(':').split_whitespace().next();
                }
                Some(word) if !word.starts_with('@') => help.push(line),
                _ => {}
            }
        }
        Self { help: help.join(" "), ..comment }
    }
}

/// A `---@field` of a class.
pub struct ClassField<'a> {
    pub class: &'a str,
    pub name: &'a str,
    pub type_name: &'a str,
    pub help: &'a str,
}

pub fn class_fields(text: &str) -> Vec<ClassField<'_>> {
    let mut class = "";
    let mut fields = Vec::new();
    for line in text.lines() {
        if let Some(rest) = line.strip_prefix("---@class ") {
            class = rest.split([':', ' ']).next().unwrap_or_default();
        } else if let Some((name, rest)) = line.strip_prefix("---@field ").and_then(|rest| rest.split_once(' ')) {
            let (type_name, help) = rest.split_at(type_length(rest));
            fields.push(ClassField { class, name: name.trim_end_matches('?'), type_name, help: help.trim() });
        }
    }
    fields
}

/// A type ends at the first space that is in no brackets or quotes.
fn type_length(text: &str) -> usize {
    let mut depth = 0;
    let mut is_quoted = false;
    for (at, letter) in text.char_indices() {
        match letter {
            '"' => is_quoted = !is_quoted,
            '<' | '(' | '{' => depth += 1,
            '>' | ')' | '}' => depth -= 1,
            ' ' if depth == 0 && !is_quoted => return at,
            _ => {}
        }
    }
    text.len()
}
