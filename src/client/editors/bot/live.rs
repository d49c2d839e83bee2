//! What the running script says of the open files: which of their nodes run, and what is wrong at which line.

use crate::bots::{BrainNode, EntryKind, Insight, Script};
use crate::files::Diagnostic;
use crate::workshop::script::{BotFiles, Parsed};

/// A file's index, and a line of it from 1.
pub type Spot = (usize, usize);

pub struct Problem {
    pub spot: Option<Spot>,
    pub text: String,
    pub is_error: bool,
}

#[derive(Default)]
pub struct Live {
    /// Where each node of the brain is declared. It is `None` in a file that is not open, or has been changed since.
    pub spots: Vec<Option<Spot>>,
    /// Those of the nodes that run.
    pub running: Vec<Spot>,
    pub problems: Vec<Problem>,
}

impl Live {
    pub fn of(files: &BotFiles, script: Option<&Script>, insight: &Insight) -> Self {
        let mut live = Self::default();
        for fault in files.0.iter().filter_map(|file| file.error.as_ref()) {
            live.add_error(files, fault, "");
        }
        let Some(script) = script else { return live };
        let sources = script.sources();
        let spot = |place: &str| {
            let (origin, line) = script.locate(place)?;
            let index = files.0.iter().position(|file| file.document.origins().contains(&origin))?;
            let running = sources.iter().find(|source| source.origin == origin)?;
            (running.text == *files.0[index].document.text()).then_some((index, line))
        };
        live.spots = insight.brain.iter().map(|node| spot(node.place.as_ref()?)).collect();
        live.running = insight
            .brain
            .iter()
            .zip(&live.spots)
            .filter(|(node, _)| runs(node))
            .filter_map(|(_, spot)| *spot)
            .collect();
        if !live.problems.is_empty() {
            return live;
        }
        if let Some(fault) = script.problem() {
            live.add_error(files, fault, if script.is_running() { " The tank runs on as it was." } else { "" });
        }
        for entry in &insight.faults {
            match &entry.kind {
                EntryKind::Error(fault) if script.problem() != Some(fault) => live.add_error(files, fault, ""),
                EntryKind::Warning(text) => {
                    let spot = text.split_once(": ").and_then(|(place, _)| spot(place));
                    live.problems.push(Problem { spot, text: text.clone(), is_error: false });
                }
                _ => {}
            }
        }
        live
    }

    fn add_error(&mut self, files: &BotFiles, fault: &Diagnostic, outcome: &str) {
        let is_at_fault = |origin: &crate::files::Origin| fault.file == Some(origin.to_string());
        let file = files.0.iter().position(|file| file.document.origins().iter().any(is_at_fault));
        let spot = file.zip(fault.place.as_ref().map(|place| place.line));
        let name = fault.file.as_deref().map(|file| crate::files::text::with_its_folder(file).to_owned());
        let text = format!("{}.{outcome}", Diagnostic { file: name, ..fault.clone() }.summary());
        self.problems.push(Problem { spot, text, is_error: true });
    }

    /// For each node of the outline of the file at `index`, whether it runs.
    pub fn lit(&self, index: usize, parsed: &Parsed, brain: &[BrainNode]) -> Vec<bool> {
        let outline = &parsed.outline;
        let line_ends: Vec<usize> = parsed.text.match_indices('\n').map(|(at, _)| at).collect();
        let mut matches: Vec<Option<usize>> = Vec::new();
        for (position, node) in outline.nodes.iter().enumerate() {
            let spot = Some((index, line_ends.partition_point(|&end| end < node.span.start) + 1));
            let is_it = |&other: &usize| self.spots[other] == spot && node.is_called(&brain[other].name);
            // What has no name, or is made in another file, is known by its place among its parent's children.
            let by_place = || {
                let parent = node.parent?;
                let children = &brain[matches[parent]?].children;
                let siblings: Vec<usize> =
                    outline.children(parent).filter(|&each| outline.nodes[each].word != "to").collect();
                let labelled = children.iter().find(|(_, label)| label.is_some() && *label == node.key);
                let ordinal =
                    siblings.iter().position(|&each| each == position).filter(|_| siblings.len() == children.len());
                labelled.or(children.get(ordinal?)).map(|(child, _)| *child)
            };
            let found = (0..self.spots.len()).find(is_it).filter(|_| node.word != "to").or_else(by_place);
            matches.push(found);
        }
        matches.into_iter().map(|found| found.is_some_and(|found| runs(&brain[found]))).collect()
    }
}

fn runs(node: &BrainNode) -> bool {
    node.active && !node.failed()
}
