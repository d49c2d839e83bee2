//! A bot's insides as plain data, for the inspector. It is gathered only when someone asks.

use glam::{Vec2, Vec3};

use super::{Entry, Feeler, Risk};

/// One node of a brain, whichever library built it. A brain is a list of these, with its root first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BrainNode {
    /// Such as `machine`, `state`, `plan`, `rule`, `decision` or `action`.
    pub kind: String,
    pub name: String,
    /// The file and line that declared it.
    pub place: Option<String>,
    /// Whether it is on the running branch.
    pub active: bool,
    pub status: Option<String>,
    /// The name of its test, and that test's answer in the last think.
    pub releaser: Option<String>,
    pub released: Option<bool>,
    pub priority: Option<f64>,
    pub flags: Vec<String>,
    /// Each child's index, and the text on the link to it.
    pub children: Vec<(usize, Option<String>)>,
    /// Each transition's target, and its trigger.
    pub edges: Vec<(usize, String)>,
}

impl BrainNode {
    /// Whether it was tried in the last think and failed, as a branch of a tree may.
    pub fn failed(&self) -> bool {
        self.active && self.status.as_deref() == Some("failure")
    }

    /// Whether it is one of the things that its parent chooses among, and has an act.
    pub fn is_choice(&self) -> bool {
        ["state", "rule", "option", "step"].contains(&self.kind.as_str())
    }

    /// Its releaser, priority and flags, as lines to show under its name.
    pub fn details(&self) -> Vec<String> {
        let releaser = self
            .releaser
            .as_ref()
            .filter(|&releaser| !self.name.ends_with(releaser))
            .map(|releaser| format!("when {releaser}"));
        let priority = self.priority.map(|priority| match self.kind.as_str() {
            "option" | "consideration" => format!("score {priority:.2}"),
            _ => format!("priority {}", (priority * 10.0).round() / 10.0),
        });
        let ranking: Vec<String> = priority.into_iter().chain(self.flags.iter().cloned()).collect();
        releaser.into_iter().chain((!ranking.is_empty()).then(|| ranking.join(", "))).collect()
    }

    /// The names of the states, rules, options, goals, steps or leaves that are running, outermost first.
    pub fn running(brain: &[Self]) -> Vec<&str> {
        let active = || brain.iter().filter(|node| node.active && !node.failed());
        let chosen: Vec<&str> =
            active().filter(|node| node.is_choice() || node.kind == "goal").map(|node| node.name.as_str()).collect();
        if chosen.is_empty() {
            active().filter(|node| node.kind == "action").map(|node| node.name.as_str()).collect()
        } else {
            chosen
        }
    }
}

/// Something that a script drew in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub at: Vec2,
    pub figure: Figure,
    pub colour: [u8; 3],
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    LineTo(Vec2),
    Circle(f32),
    Label(String),
}

/// Where a bot is going, and what it is doing.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// The corners still to drive.
    pub corners: Vec<Vec2>,
    /// Its current states or rules, or the kind of driver it is.
    pub doing: String,
}

/// A tank that a bot knows of.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sensed {
    pub at: Vec2,
    pub visible: bool,
    /// Seconds since it was in sight or on radar.
    pub age: f32,
}

/// All that the inspector shows of one bot, but for the lines and switches in its journal.
#[derive(Clone, Debug, Default)]
pub struct Insight {
    pub brain: Vec<BrainNode>,
    pub faults: Vec<Entry>,
    /// The corners still to drive.
    pub corners: Vec<Vec2>,
    /// Each value in `tank.memory`, by its path.
    pub memory: Vec<(String, String)>,
    /// The share of its budget that the last think used, and of its memory cap that it holds.
    pub budget_used: f32,
    pub memory_used: f32,
    pub drawings: Vec<Drawing>,
    /// The path as the search found it.
    pub raw_path: Vec<Vec2>,
    pub feelers: Vec<Feeler>,
    pub risks: Vec<Risk>,
    /// What the gun is ordered onto.
    pub target: Option<Vec3>,
    pub sensed: Vec<Sensed>,
}
