//! What could come next where the user is typing, with its help from the annotations.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use super::annotations::{Comment, class_fields};
use super::names::import_of;
use super::skills::{Member, Skills};
use crate::bots::is_name;
use crate::files::Origin;
use crate::files::lua_syntax::{Form, Syntax};
use crate::files::lua_tokens::{Class, with_comments, words};

/// A plain name is completed once it has this many letters.
const SHORTEST_START: usize = 3;

/// The most dots that a name is followed through.
const LONGEST_CHAIN: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub name: String,
    /// Its parameters, or its type.
    pub detail: String,
    pub help: String,
}

#[derive(Clone, Debug, Default)]
pub struct Completions {
    /// What has been typed of the name.
    pub span: Range<usize>,
    pub suggestions: Vec<Suggestion>,
}

/// A field or a function of one of the API's classes.
struct ApiEntry {
    class: String,
    is_method: bool,
    /// The type that it is, or returns.
    gives: String,
    suggestion: Suggestion,
}

static API: LazyLock<Vec<ApiEntry>> = LazyLock::new(|| {
    let text = Origin::BuiltIn("ai_scripts/api.lua".into()).read().map(|source| source.text).unwrap_or_default();
    let mut entries = Vec::new();
    for field in class_fields(&text) {
        let suggestion =
            Suggestion { name: field.name.into(), detail: format!(": {}", field.type_name), help: field.help.into() };
        entries.push(ApiEntry {
            class: field.class.into(),
            is_method: false,
            gives: field.type_name.into(),
            suggestion,
        });
    }
    for definition in Syntax::of(&text).unwrap_or_default().definitions {
        let Some(Form::Function { parameters, .. }) = definition.value.map(|value| value.form) else { continue };
        let Some((owner, name)) = definition.name.split_once(['.', ':']) else { continue };
        let comment = Comment::above(&text, definition.statement.start);
        let returns = comment.returns.map_or(String::new(), |type_name| format!(": {type_name}"));
        entries.push(ApiEntry {
            class: if owner == "bjs" { "Host" } else { owner }.into(),
            is_method: definition.name.contains(':'),
            gives: comment.returns.unwrap_or_default().into(),
            suggestion: Suggestion {
                name: name.into(),
                detail: format!("({}){returns}", parameters.join(", ")),
                help: comment.help,
            },
        });
    }
    entries
});

impl Completions {
    /// For a cursor at the byte `at`. `syntax` is that of the text when it last had no error.
    pub fn at(text: &str, at: usize, syntax: &Syntax, skills: &Skills) -> Self {
        let before = &text[..at];
        let is_prose = |class| [Class::Comment, Class::Text, Class::Number].contains(&class);
        let line = before.rsplit('\n').next().unwrap_or_default();
        let is_in_a_string = line.matches('"').count() % 2 == 1;
        if is_in_a_string
            || with_comments(before).last().is_some_and(|token| token.span.end == at && is_prose(token.class))
        {
            return Self::default();
        }
        let (head, start) = split_name(before);
        let mut suggestions = match head.strip_suffix(['.', ':']).filter(|owner| !owner.ends_with('.')) {
            Some(owner) => members(owner, head.ends_with(':'), syntax, skills),
            None if start.len() >= SHORTEST_START => names_in(text, head.len()),
            None => Vec::new(),
        };
        suggestions.retain(|suggestion| {
            suggestion.name.starts_with(start) && (suggestion.name != start || !suggestion.help.is_empty())
        });
        suggestions.sort_by(|a, b| a.name.cmp(&b.name));
        suggestions.dedup_by(|a, b| a.name == b.name);
        Self { span: head.len()..at, suggestions }
    }
}

/// Splits off the name that `text` ends in.
fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_').len())
}

/// Every name and keyword, but for the one that is being typed at `except`.
fn names_in(text: &str, except: usize) -> Vec<Suggestion> {
    let used = words(text).into_iter().filter(|&(at, word)| at != except && is_name(word)).map(|(_, word)| word);
    let names: BTreeSet<&str> =
        used.chain(["function", "local", "require", "return", "ipairs", "pairs", "print"]).collect();
    names.into_iter().map(|name| Suggestion { name: name.into(), detail: String::new(), help: String::new() }).collect()
}

/// Those of whatever `before` ends in.
fn members(before: &str, is_method: bool, syntax: &Syntax, skills: &Skills) -> Vec<Suggestion> {
    let (_, owner) = split_name(before);
    let local = syntax.definitions.iter().find(|local| local.is_outermost && local.name == owner);
    if let Some(import) = local.and_then(|local| import_of(syntax, local.value.as_ref()?)) {
        let members = skills.modules.get(&import.module).into_iter().flatten().filter(|_| !is_method);
        let suggestion = |member: &Member| {
            Some(Suggestion {
                name: member.name.clone()?,
                detail: member.parameters.clone(),
                help: member.help.clone(),
            })
        };
        return members.filter_map(suggestion).collect();
    }
    let Some(class) = class_of(before, 0) else { return Vec::new() };
    let entries = API.iter().filter(|entry| entry.class == class && entry.is_method == is_method);
    entries.map(|entry| entry.suggestion.clone()).collect()
}

/// The API's class for the name that `before` ends in, going by where it was last annotated or given a value.
fn class_of(before: &str, depth: usize) -> Option<&str> {
    let (earlier, name) = split_name(before);
    if let Some(owner) = earlier.strip_suffix(['.', ':']) {
        let class = (depth < LONGEST_CHAIN).then(|| class_of(owner, depth + 1))??;
        let entry = API.iter().find(|entry| entry.class == class && entry.suggestion.name == name)?;
        return Some(entry.gives.trim_end_matches(['?', '[', ']']));
    }
    match name {
        "tank" => return Some("Tank"),
        "bjs" => return Some("Host"),
        _ => {}
    }
    earlier.lines().rev().find_map(|line| {
        if let Some(rest) = line.trim().strip_prefix("---@param ") {
            let mut words = rest.split_whitespace();
            return words
                .next()
                .filter(|noted| *noted == name)
                .and(words.next())
                .map(|class| class.trim_end_matches('?'));
        }
        let (names, values) = line.split_once(" in ").or(line.split_once('='))?;
        let position = names.split(',').position(|each| split_name(each.trim_end()).1 == name)?;
        let calls: Vec<&str> = values.split("tank:").skip(1).collect();
        let method = calls.get(position).or(calls.first())?.split('(').next()?;
        let entry = API.iter().find(|entry| entry.is_method && entry.suggestion.name == method)?;
        Some(entry.gives.trim_end_matches(['?', '[', ']']))
    })
}
