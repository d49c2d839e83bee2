//! Code to put in a script, which is spelt with that script's own names for the modules that it uses.

use super::names::{Import, import_of};
use crate::files::list_edit::{Splice, line_after, line_start};
use crate::files::lua_syntax::{Definition, Syntax};
use crate::files::lua_tokens::words;

/// What the shipped scripts call a module, where that is not the end of its name.
const USUAL_NAMES: [(&str, &str); 5] = [
    ("lib.behaviour", "trees"),
    ("lib.machine", "machines"),
    ("lib.plan", "plans"),
    ("lib.utility", "utilities"),
    ("skills.conditions", "is"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snippet(Vec<Piece>);

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Text(String),
    Import(Import),
}

impl Snippet {
    pub fn text(text: &str) -> Self {
        Self::default().then(text)
    }

    pub(super) fn import(module: &str, member: Option<&str>) -> Self {
        Self(vec![Piece::Import(Import::new(module, member))])
    }

    pub(super) fn then(mut self, text: &str) -> Self {
        self.0.push(Piece::Text(text.to_owned()));
        self
    }

    pub(super) fn with(mut self, other: &Self) -> Self {
        self.0.extend(other.0.iter().cloned());
        self
    }

    /// How it is written at the byte `at` of `text`, and the `require` lines that are lacking for that.
    pub(super) fn spell(&self, text: &str, syntax: &Syntax, at: usize) -> (String, Splice) {
        let mut code = String::new();
        let mut added: Vec<(&str, String)> = Vec::new();
        for piece in &self.0 {
            let import = match piece {
                Piece::Text(text) => {
                    code += text;
                    continue;
                }
                Piece::Import(import) => import,
            };
            if let Some(name) = name_for(syntax, import, at) {
                code += name;
                continue;
            }
            let earlier = added.iter().find(|(module, _)| *module == import.module).map(|(_, name)| name.as_str());
            match name_for(syntax, &Import::new(&import.module, None), at).or(earlier) {
                Some(name) => code += name,
                None => {
                    let name = free_name(text, &import.module, &added);
                    code += &name;
                    added.push((&import.module, name));
                }
            }
            code.extend(import.member.iter().map(|member| format!(".{member}")));
        }
        let lines: String =
            added.iter().map(|(module, name)| format!("local {name} = require({})\n", quoted(module))).collect();
        (code, Splice::insert(place_for_requires(text, syntax, at), lines))
    }
}

/// As a Lua string.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " "))
}

fn import_in(syntax: &Syntax, definition: &Definition) -> Option<Import> {
    import_of(syntax, definition.value.as_ref()?)
}

fn name_for<'a>(syntax: &'a Syntax, import: &Import, at: usize) -> Option<&'a str> {
    let is_visible =
        |local: &&Definition| syntax.definition(&local.name, at).is_some_and(|seen| std::ptr::eq(seen, *local));
    let mut same = syntax.definitions.iter().filter(|local| import_in(syntax, local).as_ref() == Some(import));
    same.find(is_visible).map(|local| local.name.as_str())
}

/// One that the script does not use for anything.
fn free_name(text: &str, module: &str, added: &[(&str, String)]) -> String {
    let usual = USUAL_NAMES.iter().find(|(known, _)| *known == module).map(|(_, name)| *name);
    let end = usual.or(module.rsplit('.').next()).unwrap_or_default();
    let mut name = end.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let words = words(text);
    let is_used = |name: &str| words.windows(2).any(|pair| pair[1].1 == name && ![".", ":"].contains(&pair[0].1));
    while is_used(&name) || added.iter().any(|(_, taken)| *taken == name) || !crate::bots::is_name(&name) {
        name.insert_str(0, "my_");
    }
    name
}

/// After the script's last `require` before `at`, or else before its first statement and that one's comment.
fn place_for_requires(text: &str, syntax: &Syntax, at: usize) -> usize {
    let before = || syntax.definitions.iter().filter(|local| local.is_outermost && local.statement.end <= at);
    let requires = before().filter(|local| import_in(syntax, local).is_some_and(|import| import.member.is_none()));
    if let Some(next_line) = requires.rev().find_map(|local| line_after(text, local.statement.end)) {
        return next_line;
    }
    let first = words(text).first().map_or(0, |(start, _)| *start);
    let above = &text[..line_start(text, first)];
    if above.contains("--[") || above.len() < first {
        return first;
    }
    above.len()
        - above.split_inclusive('\n').rev().take_while(|line| line.starts_with("---")).map(str::len).sum::<usize>()
}
