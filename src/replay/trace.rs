//! What the inspector shows of a bot after one of its thinks.

use glam::Vec2;

use crate::bots::{BrainNode, Drawing, Entry, EntryKind, Figure, Insight};
use crate::codec::DeltaCodec;
use crate::files::Diagnostic;
use crate::sim::{Coder, TankId, Tick};

/// Steps in a metre. These are lines drawn on the ground, and nothing is measured by them.
const METRE: f32 = 4.0;

#[derive(Clone, Default)]
pub struct Trace {
    pub tick: Tick,
    pub tank: TankId,
    pub insight: Insight,
}

pub fn trace(codec: &mut DeltaCodec, Trace { tick, tank, insight }: &mut Trace) {
    codec.about(("think", 0), |codec| {
        codec.tick(tick);
        codec.tank(tank);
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
    codec.about(("brain", tank), |codec| codec.list(brain, shape));
    let nodes = brain.len();
    for (index, node) in brain.iter().enumerate() {
        let leads_down = node.children.iter().all(|&(child, _)| child > index && child < nodes);
        codec.require(leads_down && node.edges.iter().all(|&(to, _)| to < nodes));
    }
    codec.about(("activity", tank), |codec| brain.iter_mut().for_each(|node| activity(codec, node)));
    codec.about(("faults", tank), |codec| codec.list_of(faults, blank_entry(), entry));
    codec.about(("memory", tank), |codec| {
        codec.list(memory, |codec, (path, value)| {
            codec.text(path);
            codec.text(value);
        });
    });
    codec.about(("corners", tank), |codec| path(codec, corners));
    codec.about(("cells", tank), |codec| path(codec, raw_path));
    let blank = Drawing { at: Vec2::ZERO, figure: Figure::Circle(0.0), colour: [0; 3] };
    codec.about(("drawings", tank), |codec| codec.list_of(drawings, blank, drawing));
    codec.about(("risks", tank), |codec| {
        codec.list(risks, |codec, risk| {
            codec.point(&mut risk.at, METRE);
            codec.real(&mut risk.radius, METRE);
        });
    });
    codec.about(("feelers", tank), |codec| {
        codec.list(feelers, |codec, feeler| {
            codec.real(&mut feeler.heading, 20.0);
            codec.real(&mut feeler.length, 2.0);
            codec.flag(&mut feeler.touches);
        });
    });
    codec.about(("gun", tank), |codec| {
        codec.real(budget_used, 1000.0);
        codec.real(memory_used, 1000.0);
        codec.maybe(target, |codec, target| codec.vector(target, METRE));
    });
    codec.about(("sensed", tank), |codec| {
        codec.list(sensed, |codec, sensed| {
            codec.point(&mut sensed.at, METRE);
            codec.flag(&mut sensed.visible);
            codec.real(&mut sensed.age, 10.0);
        });
    });
}

/// What was declared of a node.
fn shape(codec: &mut DeltaCodec, node: &mut BrainNode) {
    codec.text(&mut node.kind);
    codec.text(&mut node.name);
    codec.maybe(&mut node.place, DeltaCodec::text);
    codec.maybe(&mut node.releaser, DeltaCodec::text);
    codec.list(&mut node.flags, DeltaCodec::text);
    codec.list(&mut node.children, |codec, (child, label)| {
        codec.index(child, usize::MAX);
        codec.maybe(label, DeltaCodec::text);
    });
    codec.list(&mut node.edges, |codec, (to, trigger)| {
        codec.index(to, usize::MAX);
        codec.text(trigger);
    });
}

/// What it did in this think. Every node takes as many numbers, so that one's change does not shift the rest.
fn activity(codec: &mut DeltaCodec, node: &mut BrainNode) {
    let mut has_releaser = node.released.is_some();
    let mut is_released = node.released == Some(true);
    let mut has_priority = node.priority.is_some();
    let mut status = node.status.take().unwrap_or_default();
    let mut priority = node.priority.unwrap_or(0.0) as f32;
    for flag in [&mut node.active, &mut has_releaser, &mut is_released, &mut has_priority] {
        codec.flag(flag);
    }
    codec.text(&mut status);
    codec.real(&mut priority, 10.0);
    node.released = has_releaser.then_some(is_released);
    node.priority = has_priority.then_some(priority.into());
    node.status = Some(status).filter(|status| !status.is_empty());
}

/// From its end, which stays the same as the tank drives, and as steps, which repeat.
fn path(codec: &mut DeltaCodec, points: &mut Vec<Vec2>) {
    let mut last = Vec2::ZERO;
    let rounded = points.iter().rev().map(|&point| (point * METRE).round() / METRE);
    let mut steps: Vec<Vec2> = rounded.map(|point| point - std::mem::replace(&mut last, point)).collect();
    codec.list(&mut steps, |codec, step| codec.point(step, METRE));
    let walk = |at: &mut Vec2, step: &Vec2| {
        *at += *step;
        Some(*at)
    };
    *points = steps.iter().scan(Vec2::ZERO, walk).collect();
    points.reverse();
}

fn drawing(codec: &mut DeltaCodec, drawing: &mut Drawing) {
    codec.point(&mut drawing.at, METRE);
    for channel in &mut drawing.colour {
        codec.signed(channel);
    }
    codec
        .variant(&mut drawing.figure, &[Figure::LineTo(Vec2::ZERO), Figure::Circle(0.0), Figure::Label(String::new())]);
    match &mut drawing.figure {
        Figure::LineTo(end) => codec.point(end, METRE),
        Figure::Circle(radius) => codec.real(radius, METRE),
        Figure::Label(text) => codec.text(text),
    }
}

pub fn blank_entry() -> Entry {
    Entry { tick: Tick(0), kind: EntryKind::Print(String::new()), count: 1 }
}

/// Of an error, its one-line summary is kept.
pub fn entry(codec: &mut DeltaCodec, entry: &mut Entry) {
    codec.tick(&mut entry.tick);
    codec.unsigned(&mut entry.count);
    let blanks =
        [EntryKind::Print(String::new()), EntryKind::Warning(String::new()), EntryKind::Error(Diagnostic::new(""))];
    codec.variant(&mut entry.kind, &blanks);
    match &mut entry.kind {
        EntryKind::Print(text) | EntryKind::Warning(text) => codec.text(text),
        EntryKind::Error(fault) => {
            let mut summary = fault.summary();
            codec.text(&mut summary);
            *fault = Diagnostic::new(summary);
        }
    }
}
