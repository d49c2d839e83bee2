//! Conditions that are tested as if they were their answers, as in `if is.enemy_in_sight then`. Lua takes any table
//! for true and tells nobody, so this is found in the text.

use std::collections::HashMap;

use super::slips::{MOST_SLIPS, warning};
use crate::files::lua_tokens::words;
use crate::files::{Place, Source};

/// The most words that are looked at for the end of one expression.
const LONGEST_EXPRESSION: usize = 60;

/// What a local variable holds.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    /// A module of nothing but conditions and their makers.
    Conditions,
    /// A module whose conditions are called `is_...`.
    Skill,
    Condition,
}

struct Scan<'a> {
    text: &'a str,
    places: Vec<usize>,
    words: Vec<&'a str>,
    locals: HashMap<&'a str, Holds>,
}

pub fn unasked_conditions(source: &Source) -> Vec<String> {
    let (places, words) = words(&source.text).into_iter().unzip();
    let mut scan = Scan { text: &source.text, places, words, locals: HashMap::new() };
    let mut warnings = Vec::new();
    for index in 0..scan.words.len() {
        scan.note_declaration(index);
        if let Some(advice) = scan.slip_at(index).filter(|_| warnings.len() < MOST_SLIPS) {
            let line = Place::of_span(&source.text, scan.places[index]..scan.places[index]).line;
            warnings.push(warning(source, line, &advice));
        }
    }
    warnings.dedup();
    warnings
}

impl<'a> Scan<'a> {
    fn word(&self, index: usize) -> &'a str {
        self.words.get(index).copied().unwrap_or_default()
    }

    /// A name that is declared again is forgotten for the rest of the file, so that no warning is a false one.
    fn note_declaration(&mut self, index: usize) {
        match self.word(index) {
            "local" => {
                let name = self.word(index + 1);
                let value = self.expression(index + 3);
                let is_all = |&(_, end): &(Holds, usize)| ![".", ":", "[", "(", "=", "~"].contains(&self.word(end));
                match value.filter(is_all).filter(|_| self.word(index + 2) == "=") {
                    Some((holds, _)) => self.locals.insert(name, holds),
                    None => self.locals.remove(name),
                };
            }
            "function" | "for" => {
                let ends = |word: &&&str| ![")", "in", "="].contains(*word);
                let head: Vec<&str> = self.words[index..].iter().take(20).take_while(ends).copied().collect();
                for pair in head.windows(2).filter(|pair| ["for", "(", ","].contains(&pair[0])) {
                    self.locals.remove(pair[1]);
                }
            }
            _ => {}
        }
    }

    /// What the expression that starts at `index` is, if it is a condition or a module of them, and where it ends.
    fn expression(&self, index: usize) -> Option<(Holds, usize)> {
        let (holds, end) = match self.word(index) {
            "require" => (self.module_at(index + 1)?, self.after_call(index + 1)?),
            name => (*self.locals.get(name)?, index + 1),
        };
        let is_a_condition = holds == Holds::Conditions || self.word(end + 1).starts_with("is_");
        match self.word(end) {
            "." if holds != Holds::Condition && is_a_condition => {
                Some((Holds::Condition, self.after_call(end + 2).unwrap_or(end + 2)))
            }
            "(" if holds == Holds::Conditions => Some((Holds::Condition, self.after_call(end)?)),
            _ => Some((holds, end)),
        }
    }

    fn module_at(&self, index: usize) -> Option<Holds> {
        let quoted = self.text[*self.places.get(index)?..].trim_start_matches(['(', ' ', '"', '\'']);
        let is = |name: &str| quoted.strip_prefix(name).is_some_and(|rest| rest.starts_with(['"', '\'']));
        if is("skills.conditions") || is("lib.condition") {
            return Some(Holds::Conditions);
        }
        (is("skills.target") || is("skills.objective")).then_some(Holds::Skill)
    }

    /// Where the arguments that start at `index` end.
    fn after_call(&self, index: usize) -> Option<usize> {
        match self.word(index) {
            "\"" => Some(index + 1),
            "(" => {
                let mut depth = 0;
                let closes = |&at: &usize| {
                    depth += i32::from(self.word(at) == "(") - i32::from(self.word(at) == ")");
                    depth == 0
                };
                Some((index..index + LONGEST_EXPRESSION).find(closes)? + 1)
            }
            _ => None,
        }
    }

    fn slip_at(&self, index: usize) -> Option<String> {
        let before = self.word(index.checked_sub(1)?);
        let (Holds::Condition, end) = self.expression(index).filter(|_| ![".", ":"].contains(&before))? else {
            return None;
        };
        let is_joined = ["and", "or"].contains(&self.word(end));
        if is_joined && self.expression(end + 1).is_some_and(|(holds, _)| holds == Holds::Condition) {
            return Some("`and` and `or` keep only one condition: use `condition.all` or `condition.any`".to_owned());
        }
        let is_tested = match before {
            "if" | "elseif" | "while" | "not" => is_joined || ["then", "do"].contains(&self.word(end)),
            "and" | "or" => self.word(end) == "then",
            _ => false,
        };
        // One that is made on the spot is never asked, which the toolkit sees for itself.
        let tested = self.words[index..end].concat();
        let advice = format!("`{tested}` is a condition, and not its answer: ask it with `:holds(tank)`");
        (is_tested && !tested.ends_with(')')).then_some(advice)
    }
}
