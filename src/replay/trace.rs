//! What the inspector shows of a bot after one of its thinks.

use glam::Vec2;

use super::tape::Tape;
use crate::bots::{BrainNode, Drawing, Entry, EntryKind, Figure, Insight};
use crate::content::Diagnostic;
use crate::sim::{TankId, Tick};

/// Steps in a metre. These are lines drawn on the ground, and nothing is measured by them.
const METRE: f32 = 4.0;

#[derive(Clone, Default)]
pub struct Trace {
    pub tick: Tick,
    pub tank: TankId,
    pub insight: Insight,
}

pub fn trace(tape: &mut Tape, Trace { tick, tank, insight }: &mut Trace) {
    tape.about(("think", 0), |tape| {
        tape.tick(tick);
        tape.tank(tank);
    });
    let Insight {
        brain,
        faults,
        corners,
        memory,
        budget_used,
        memory_used,
        drawings,
        raw_path,
        feelers,
        risks,
        target,
        sensed,
    } = insight;
    let tank = u32::from(tank.0);
    tape.about(("brain", tank), |tape| tape.list(brain, shape));
    let nodes = brain.len();
    for (index, node) in brain.iter().enumerate() {
        let leads_down = node.children.iter().all(|&(child, _)| child > index && child < nodes);
        tape.require(leads_down && node.edges.iter().all(|&(to, _)| to < nodes));
    }
    tape.about(("activity", tank), |tape| brain.iter_mut().for_each(|node| activity(tape, node)));
    tape.about(("faults", tank), |tape| tape.list_of(faults, blank_entry(), entry));
    tape.about(("memory", tank), |tape| {
        tape.list(memory, |tape, (path, value)| {
            tape.text(path);
            tape.text(value);
        });
    });
    tape.about(("corners", tank), |tape| path(tape, corners));
    tape.about(("cells", tank), |tape| path(tape, raw_path));
    let blank = Drawing { at: Vec2::ZERO, figure: Figure::Circle(0.0), colour: [0; 3] };
    tape.about(("drawings", tank), |tape| tape.list_of(drawings, blank, drawing));
    tape.about(("risks", tank), |tape| {
        tape.list(risks, |tape, risk| {
            tape.point(&mut risk.at, METRE);
            tape.real(&mut risk.radius, METRE);
        });
    });
    tape.about(("feelers", tank), |tape| {
        tape.list(feelers, |tape, feeler| {
            tape.real(&mut feeler.heading, 20.0);
            tape.real(&mut feeler.length, 2.0);
            tape.flag(&mut feeler.touches);
        });
    });
    tape.about(("gun", tank), |tape| {
        tape.real(budget_used, 1000.0);
        tape.real(memory_used, 1000.0);
        tape.maybe(target, |tape, target| tape.vector(target, METRE));
    });
    tape.about(("sensed", tank), |tape| {
        tape.list(sensed, |tape, sensed| {
            tape.point(&mut sensed.at, METRE);
            tape.flag(&mut sensed.visible);
            tape.real(&mut sensed.age, 10.0);
        });
    });
}

/// What was declared of a node.
fn shape(tape: &mut Tape, node: &mut BrainNode) {
    tape.text(&mut node.kind);
    tape.text(&mut node.name);
    tape.maybe(&mut node.place, Tape::text);
    tape.maybe(&mut node.releaser, Tape::text);
    tape.list(&mut node.flags, Tape::text);
    tape.list(&mut node.children, |tape, (child, label)| {
        tape.index(child, usize::MAX);
        tape.maybe(label, Tape::text);
    });
    tape.list(&mut node.edges, |tape, (to, trigger)| {
        tape.index(to, usize::MAX);
        tape.text(trigger);
    });
}

/// What it did in this think. Every node takes as many numbers, so that one's change does not shift the rest.
fn activity(tape: &mut Tape, node: &mut BrainNode) {
    let mut is = [node.active, node.released.is_some(), node.released == Some(true), node.priority.is_some()];
    let (mut status, mut priority) = (node.status.take().unwrap_or_default(), node.priority.unwrap_or(0.0) as f32);
    is.iter_mut().for_each(|flag| tape.flag(flag));
    tape.text(&mut status);
    tape.real(&mut priority, 10.0);
    (node.active, node.released, node.priority) = (is[0], is[1].then_some(is[2]), is[3].then_some(priority.into()));
    node.status = Some(status).filter(|status| !status.is_empty());
}

/// From its end, which stays the same as the tank drives, and as steps, which repeat.
fn path(tape: &mut Tape, points: &mut Vec<Vec2>) {
    let mut last = Vec2::ZERO;
    let rounded = points.iter().rev().map(|&point| (point * METRE).round() / METRE);
    let mut steps: Vec<Vec2> = rounded.map(|point| point - std::mem::replace(&mut last, point)).collect();
    tape.list(&mut steps, |tape, step| tape.point(step, METRE));
    let walk = |at: &mut Vec2, step: &Vec2| {
        *at += *step;
        Some(*at)
    };
    *points = steps.iter().scan(Vec2::ZERO, walk).collect();
    points.reverse();
}

fn drawing(tape: &mut Tape, drawing: &mut Drawing) {
    tape.point(&mut drawing.at, METRE);
    drawing.colour.iter_mut().for_each(|channel| tape.signed(channel));
    tape.variant(&mut drawing.figure, &[Figure::LineTo(Vec2::ZERO), Figure::Circle(0.0), Figure::Label(String::new())]);
    match &mut drawing.figure {
        Figure::LineTo(end) => tape.point(end, METRE),
        Figure::Circle(radius) => tape.real(radius, METRE),
        Figure::Label(text) => tape.text(text),
    }
}

pub fn blank_entry() -> Entry {
    Entry { tick: Tick(0), kind: EntryKind::Print(String::new()), count: 1 }
}

/// Of an error, its one-line summary is kept.
pub fn entry(tape: &mut Tape, entry: &mut Entry) {
    tape.tick(&mut entry.tick);
    tape.unsigned(&mut entry.count);
    let blanks =
        [EntryKind::Print(String::new()), EntryKind::Warning(String::new()), EntryKind::Error(Diagnostic::new(""))];
    tape.variant(&mut entry.kind, &blanks);
    match &mut entry.kind {
        EntryKind::Print(text) | EntryKind::Warning(text) => tape.text(text),
        EntryKind::Error(fault) => {
            let mut summary = fault.summary();
            tape.text(&mut summary);
            *fault = Diagnostic::new(summary);
        }
    }
}
