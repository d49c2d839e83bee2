//! The changes that the diagram makes to a script's text.

use std::ops::Range;

use super::outline::Outline;
use super::snippet::{Snippet, quoted};
use crate::files::Diagnostic;
use crate::files::list_edit::{List, Splice, spliced};
use crate::files::lua_syntax::Syntax;

/// Nodes are known by their indexes in the outline.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Number {
        span: Range<usize>,
        value: f64,
    },
    /// The transitions to a state follow its name.
    Rename {
        node: usize,
        name: String,
    },
    /// The transitions to a state go with it.
    Remove {
        node: usize,
    },
    /// To where another node of its list is.
    Move {
        node: usize,
        to: usize,
    },
    Add {
        parent: usize,
        code: Snippet,
    },
    Replace {
        span: Range<usize>,
        code: Snippet,
    },
    AddSetting {
        node: usize,
        key: String,
        code: Snippet,
    },
    RemoveSetting {
        node: usize,
        position: usize,
    },
}

impl Edit {
    /// `text` with this change. `syntax` and `outline` are those of `text`.
    pub(super) fn made_to(&self, text: &str, syntax: &Syntax, outline: &Outline) -> Result<String, Diagnostic> {
        let body = |node: usize| outline.nodes[node].body.as_ref().ok_or_else(not_listed);
        let with_code = |code: &Snippet, at: usize, place: &dyn Fn(&str) -> Vec<Splice>| {
            let (code, requires) = code.spell(text, syntax, at);
            [vec![requires], place(&code)].concat()
        };
        let splices = match self {
            Self::Number { span, value } if value.is_finite() => {
                vec![Splice::new(span.clone(), (value + 0.0).to_string())]
            }
            Self::Number { .. } => Vec::new(),
            Self::Rename { node, name } => rename(outline, *node, name.trim())?,
            Self::Remove { node } => return remove(text, outline, *node),
            Self::Move { node, to } => {
                let (list, from) = listing(outline, *node)?;
                list.shift(text, from, listing(outline, *to)?.1)
            }
            Self::Add { parent, code } => {
                let list = body(*parent)?;
                with_code(code, list.span.start, &|code| list.insert_after(text, None, code))
            }
            Self::Replace { span, code } => with_code(code, span.start, &|code| vec![Splice::new(span.clone(), code)]),
            Self::AddSetting { node, key, code } => {
                let list = body(*node)?;
                with_code(code, list.span.start, &|code| list.insert_first(text, &format!("{key} = {code}")))
            }
            Self::RemoveSetting { node, position } => body(*node)?.remove(text, *position),
        };
        Ok(spliced(text, splices))
    }
}

fn not_listed() -> Diagnostic {
    Diagnostic::new("this is not in a list, so it can be changed only in the text")
}

/// The list that a node is in, and its place there.
fn listing(outline: &Outline, index: usize) -> Result<(&List, usize), Diagnostic> {
    let node = &outline.nodes[index];
    node.parent.and_then(|parent| outline.nodes[parent].body.as_ref()).zip(node.position).ok_or_else(not_listed)
}

/// The span and the position of the `initial` that names a state, if its machine has one.
fn initial_naming(outline: &Outline, state: usize) -> Option<(Range<usize>, usize)> {
    let node = &outline.nodes[state];
    let initial = outline.nodes[node.parent?].settings.iter().find(|setting| setting.key == "initial")?;
    let names_it = initial.value.text.as_ref().is_some_and(|name| node.is_called(name));
    Some((initial.value.span.clone(), initial.position?)).filter(|_| names_it)
}

fn rename(outline: &Outline, index: usize, name: &str) -> Result<Vec<Splice>, Diagnostic> {
    let node = &outline.nodes[index];
    if name.is_empty() {
        return Err(Diagnostic::new("a name cannot be empty"));
    }
    let mut siblings = node.parent.into_iter().flat_map(|parent| outline.children(parent));
    let is_a_namesake =
        |other: usize| other != index && outline.nodes[other].word == node.word && outline.nodes[other].is_called(name);
    if node.word != "to" && siblings.any(is_a_namesake) {
        return Err(Diagnostic::new(format!("another {} here is called `{name}`", node.word)));
    }
    let name_of = |index: usize| outline.nodes[index].name.as_ref().map_or("", |(_, name)| name);
    let mut names = vec![(index, name.to_owned())];
    let mut splices = Vec::new();
    if node.word == "state" {
        let full_name = format!("{}/{name}", node.parent.map_or("", name_of));
        for transition in outline.transitions_to(index) {
            let is_short = name_of(transition) == name_of(index);
            names.push((transition, if is_short { name.to_owned() } else { full_name.clone() }));
        }
        splices.extend(initial_naming(outline, index).map(|(span, _)| Splice::new(span, quoted(name))));
    } else if node.word == "machine" {
        for state in outline.children(index) {
            let in_full = outline.transitions_to(state).into_iter().filter(|&each| name_of(each) != name_of(state));
            names.extend(in_full.map(|transition| (transition, format!("{name}/{}", name_of(state)))));
        }
    }
    for (index, name) in names {
        splices.extend(outline.nodes[index].name.as_ref().map(|(span, _)| Splice::new(span.clone(), quoted(&name))));
    }
    Ok(splices)
}

fn remove(text: &str, outline: &Outline, index: usize) -> Result<String, Diagnostic> {
    let (list, position) = listing(outline, index)?;
    let mut doomed = vec![(list, position)];
    if outline.nodes[index].word == "state" {
        doomed.extend(
            outline.transitions_to(index).into_iter().filter_map(|transition| listing(outline, transition).ok()),
        );
        doomed.extend(initial_naming(outline, index).map(|(_, position)| (list, position)));
    }
    Ok(spliced(text, doomed.into_iter().flat_map(|(list, position)| list.remove(text, position)).collect()))
}
