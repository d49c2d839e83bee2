//! `bjs graph`: a brain as Graphviz DOT.

use super::terminal;
use crate::bots::{BrainNode, Script};
use crate::content::{Diagnostic, Kind, Library, Setup};
use crate::session::{Options, Session};
use crate::sim::TankId;

pub fn graph(name: &str) -> Result<(), Diagnostic> {
    let script = Library::standard().find(Kind::TankScript, name)?;
    let session = Session::start(Setup::for_script(&script)?, Options::default())?;
    terminal::print(dot(&session.script(TankId(0)).map(Script::brain).unwrap_or_default()))
}

/// Lines of text as one DOT string.
fn quoted<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let escape = |line: &str| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.into_iter().map(escape).collect::<Vec<_>>().join("\\n"))
}

fn dot(brain: &[BrainNode]) -> String {
    let mut lines = vec![
        "digraph brain {".to_owned(),
        "  rankdir=LR;".to_owned(),
        "  node [fontname=\"sans-serif\", fontsize=11, shape=box, style=\"rounded,filled\", color=\"#55607a\"];".to_owned(),
        "  edge [fontname=\"sans-serif\", fontsize=9];".to_owned(),
    ];
    for (index, node) in brain.iter().enumerate() {
        let (title, colour) = match node.kind.as_str() {
            "state" | "rule" => (node.name.clone(), "#fff2c4"),
            "action" | "condition" => (node.name.clone(), "#e2f5dc"),
            kind => (format!("{kind}: {}", node.name), "#dbe8ff"),
        };
        let details = node.details();
        let label = quoted([title.as_str()].into_iter().chain(details.iter().map(String::as_str)));
        lines.push(format!("  n{index} [label={label}, fillcolor=\"{colour}\"];"));
        for (child, label) in &node.children {
            lines.push(format!("  n{index} -> n{child} [label={}, arrowhead=none, color=\"#9aa3b8\"];", quoted(label.as_deref())));
        }
        for (target, label) in &node.edges {
            lines.push(format!("  n{index} -> n{target} [label={}, color=\"#c2571a\", fontcolor=\"#c2571a\", style=dashed];", quoted([label.as_str()])));
        }
    }
    lines.join("\n") + "\n}"
}
