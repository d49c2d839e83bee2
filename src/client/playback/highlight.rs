//! The latest kill, kept as a clip of snapshots so that it can be shown again at the end.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;

use crate::sim::{Cause, Event, FlagChange, Snapshot, TICK_RATE, TankId};

/// The ticks of a clip before its moment, and after.
const BEFORE: usize = 66;
const AFTER: usize = 48;

/// How fast a clip plays at first, and from this many ticks before its moment.
const RUN_UP_SPEED: f32 = 0.75;
const SLOW_SPEED: f32 = 0.33;
const SLOW_FROM: f32 = 18.0;

pub struct Frame {
    pub snapshot: Snapshot,
    pub events: Vec<Event>,
}

/// What a clip is of.
#[derive(Clone, Copy)]
pub struct Moment {
    /// The tank that is destroyed, or that brings home the flag that wins.
    pub tank: TankId,
    pub killer: Option<TankId>,
    /// `None` for a flag.
    pub cause: Option<Cause>,
    pub at: Vec3,
    /// Where the killer was, if that is known.
    pub from: Option<Vec3>,
}

pub struct Clip {
    pub moment: Moment,
    frames: Vec<Arc<Frame>>,
    /// The index of the moment's frame.
    peak: usize,
    /// In frames. It runs on past the last of a clip that the end of the match cut short.
    position: f32,
}

#[derive(Resource, Default)]
pub struct Highlight {
    recent: VecDeque<Arc<Frame>>,
    pub clip: Option<Clip>,
}

impl Highlight {
    /// Takes in the tick that was just played.
    pub fn record(&mut self, snapshot: &Snapshot, events: &[Event]) {
        if self.recent.back().is_some_and(|last| last.snapshot.tick > snapshot.tick) {
            self.recent.clear();
        }
        let moment = self.recent.back().and_then(|last| moment_of(events, &last.snapshot, snapshot));
        let frame = Arc::new(Frame { snapshot: snapshot.clone(), events: events.to_vec() });
        if self.recent.len() > BEFORE {
            self.recent.pop_front();
        }
        self.recent.push_back(frame.clone());
        if let Some(moment) = moment {
            let frames: Vec<_> = self.recent.iter().cloned().collect();
            self.clip = Some(Clip { moment, peak: frames.len() - 1, frames, position: 0.0 });
        } else if let Some(clip) = self.clip.as_mut().filter(|clip| clip.is_cut_short()) {
            clip.frames.push(frame);
        }
    }
}

/// A guest may not have been shown the tank, and then there is nothing to see.
fn moment_of(events: &[Event], before: &Snapshot, after: &Snapshot) -> Option<Moment> {
    let place = |tank: TankId| before.tank(tank).is_present().then(|| before.tank(tank).position);
    events.iter().rev().find_map(|event| match *event {
        Event::Flag { change: FlagChange::Captured, tank: Some(tank), .. } if after.is_over() => {
            Some(Moment { tank, killer: None, cause: None, at: place(tank)?, from: None })
        }
        Event::Died { tank, killer, cause, .. } => {
            Some(Moment { tank, killer, cause: Some(cause), at: place(tank)?, from: killer.and_then(place) })
        }
        _ => None,
    })
}

/// What there is to show of a clip in one frame of the window.
pub struct Excerpt<'a> {
    pub from: &'a Snapshot,
    pub to: &'a Snapshot,
    /// How far it is between those.
    pub share: f32,
    pub events: Vec<Event>,
    /// Match seconds since the last excerpt.
    pub passed: f32,
}

impl Clip {
    /// Whether the match ended while it was being taken.
    pub fn is_cut_short(&self) -> bool {
        self.frames.len() <= self.peak + AFTER
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.position / (self.peak + AFTER) as f32
    }

    pub fn play(&mut self, real_seconds: f32) -> Excerpt<'_> {
        let speed = if self.position < self.peak as f32 - SLOW_FROM { RUN_UP_SPEED } else { SLOW_SPEED };
        let passed = real_seconds * speed;
        let last = self.frames.len() - 1;
        let shown = (self.position.ceil() as usize).min(last);
        self.position += passed * TICK_RATE as f32;
        let next = (self.position.ceil() as usize).min(last);
        Excerpt {
            from: &self.frames[next.saturating_sub(1)].snapshot,
            to: &self.frames[next].snapshot,
            share: (1.0 + self.position - next as f32).min(1.0),
            events: self.frames[shown..=next].iter().skip(1).flat_map(|frame| frame.events.iter().copied()).collect(),
            passed,
        }
    }
}
