//! `bjs graph`: a brain as Graphviz DOT.

use super::terminal;
use crate::bots::{BrainNode, Script};
use crate::content::Setup;
use crate::files::{Diagnostic, Kind, Library};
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
    // Transitions would make a machine too wide for a page, so it runs downward.
    let direction = if brain.iter().all(|node| node.edges.is_empty()) { "LR" } else { "TB" };
    let mut lines = vec![
        "digraph brain {".to_owned(),
        format!("  rankdir={direction}; ranksep=0.3; nodesep=0.25;"),
        "  node [fontname=\"sans-serif\", fontsize=11, shape=box, style=\"rounded,filled\", color=\"#55607a\"];"
            .to_owned(),
        "  edge [fontname=\"sans-serif\", fontsize=9];".to_owned(),
    ];
    for (index, node) in brain.iter().enumerate() {
        let (title, colour) = match node.kind.as_str() {
            _ if node.is_choice() => (node.name.clone(), "#fff2c4"),
            "action" | "condition" | "consideration" => (node.name.clone(), "#e2f5dc"),
            kind => (format!("{kind}: {}", node.name), "#dbe8ff"),
        };
        // The brain has not thought, so a computed priority has no value yet.
        let details: Vec<String> =
            node.details().iter().map(|line| line.replace("priority 0, computed", "computed priority")).collect();
        // Children are tried in order, so they are drawn in order. States have none.
        let ordered = if node.kind == "machine" || node.kind == "state" { "" } else { ", ordering=out" };
        let label = quoted([title.as_str()].into_iter().chain(details.iter().map(String::as_str)));
        lines.push(format!("  n{index} [label={label}, fillcolor=\"{colour}\"{ordered}];"));
        for (child, label) in &node.children {
            lines.push(format!(
                "  n{index} -> n{child} [label={}, arrowhead=none, color=\"#9aa3b8\"];",
                quoted(label.as_deref())
            ));
        }
        for (target, trigger) in &node.edges {
            let clauses = trigger.replace(" and ", "\nand ").replace(" or ", "\nor ").replace(", ", ",\n");
            lines.push(format!(
                "  n{index} -> n{target} [label={}, color=\"#c2571a\", fontcolor=\"#c2571a\", style=dashed];",
                quoted(clauses.lines())
            ));
        }
    }
    lines.join("\n") + "\n}"
}
