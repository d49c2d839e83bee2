//! Misspelt names that Lua lets pass. `{ when = can_atack }` is a table with no `when`, and no library can tell.

use std::collections::BTreeMap;

use mlua::{Lua, Value};

use super::words::words;
use crate::content::text::{nearest, printable};
use crate::content::{Place, Source};

/// The most that one file is warned of.
const MOST_SLIPS: usize = 8;

/// A warning for each name that `source` uses only as the value of a field, and that has no value in `lua`.
pub fn slips(source: &Source, lua: &Lua) -> Vec<String> {
    let words = words(&source.text);
    // Where each name is first used, or `None` once it is seen in any other role.
    let mut names: BTreeMap<&str, Option<usize>> = BTreeMap::new();
    for (index, &(at, word)) in words.iter().enumerate().filter(|(_, (_, word))| is_name(word)) {
        let around = words.get(index.saturating_sub(3)..index + 2).unwrap_or_default();
        let is_value = matches!(around, [(_, "{" | ","), _, (_, "="), _, (_, "," | "}")]);
        names.entry(word).or_insert(Some(at)).take_if(|_| !is_value);
    }
    let others = || names.iter().filter(|(_, at)| at.is_none()).map(|(&name, _)| name.to_owned()).collect::<Vec<_>>();
    let warn = |(name, at): (&str, usize)| {
        let line = Place::of_span(&source.text, at..at).line;
        let advice = nearest(name, &others()).map_or(String::new(), |near| format!(": did you mean `{near}`?"));
        printable(&format!("{}:{line}: `{name}` is never given a value{advice}", source.origin))
    };
    let unknown = names.iter().filter_map(|(&name, &at)| Some((name, at?)));
    unknown.filter(|&(name, _)| matches!(lua.globals().get(name), Ok(Value::Nil))).take(MOST_SLIPS).map(warn).collect()
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && !["nil", "true", "false"].contains(&word)
}
