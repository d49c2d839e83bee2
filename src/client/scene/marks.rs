//! What a fight leaves on the ground: track marks and scorch marks. They fade, and are capped.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::Model;
use super::decals::{blot, on_ground};
use super::model::noise;
use crate::client::camera::CameraPoses;
use crate::client::playback::View;
use crate::sim::{Cause, Event, PropKind, direction};

const MOST_TRACKS: usize = 900;
const MOST_SCORCHES: usize = 40;

/// How long each lasts, in seconds.
const TRACK_LIFE: f32 = 9.0;
const SCORCH_LIFE: f32 = 25.0;

/// A track leaves a new mark after this many metres, and only within this many of the camera.
const STRIDE: f32 = 1.1;
const TRACK_RANGE: f32 = 70.0;

/// Each mark is kept with the match time when it was made, oldest first.
#[derive(Default)]
pub struct Marks {
    /// For each tank and side, the edge where its last mark ended.
    ends: Vec<[Option<[Vec3; 2]>; 2]>,
    tracks: VecDeque<([Vec3; 4], f32)>,
    scorches: VecDeque<((Vec3, f32), f32)>,
}

fn forget<T>(marks: &mut VecDeque<(T, f32)>, most: usize, before: f32) {
    while marks.len() > most || marks.front().is_some_and(|(_, made)| *made < before) {
        marks.pop_front();
    }
}

impl Marks {
    pub fn add(&mut self, view: &View, cameras: &CameraPoses) {
        if view.cut {
            *self = Self::default();
        }
        let now = view.now.tick.seconds() as f32;
        let rules = &view.context.rules;
        self.ends.resize(view.now.tanks.len(), [None; 2]);
        for (tank, ends) in view.now.tanks.iter().zip(&mut self.ends) {
            let across = direction(tank.heading()).perp() * tank.class(rules).width;
            for (side, end) in [-1.0, 1.0].into_iter().zip(ends) {
                let marking = tank.is_present() && tank.grounded && cameras.distance(tank.position) < TRACK_RANGE;
                let [inner, outer] =
                    [0.28, 0.48].map(|out| on_ground(view, tank.at() + across * side * out).filter(|_| marking));
                let edge = inner.zip(outer).map(<[Vec3; 2]>::from);
                match end.zip(edge).map(|(from, to)| (from[0].distance(to[0]), [from[0], from[1], to[1], to[0]])) {
                    Some((length, _)) if length < STRIDE => continue,
                    Some((length, corners)) if length < STRIDE * 5.0 => self.tracks.push_back((corners, now)),
                    _ => {}
                }
                *end = edge;
            }
        }
        for event in &view.events {
            let (at, radius) = match *event {
                Event::Impact { weapon, at, .. } => (at, rules.weapons[usize::from(weapon)].splash.min(12.0) * 0.4),
                Event::Died { cause, at, .. } if cause != Cause::Fall => (at, 4.4),
                Event::Broke { kind: PropKind::Barrel, at, .. } => (at, 3.6),
                _ => continue,
            };
            let ground = on_ground(view, at.xz()).filter(|ground| radius > 0.0 && at.y - ground.y < radius);
            self.scorches.extend(ground.map(|ground| ((ground, radius * (1.0 + noise(at) * 0.2)), now)));
        }
        forget(&mut self.tracks, MOST_TRACKS, now - TRACK_LIFE);
        forget(&mut self.scorches, MOST_SCORCHES, now - SCORCH_LIFE);
    }

    pub fn draw(&self, model: &mut Model, view: &View) {
        let left = |made: f32, life: f32| (2.0 - 2.0 * (view.now.tick.seconds() as f32 - made) / life).min(1.0);
        for (corners, made) in &self.tracks {
            model.polygon(corners, Color::srgba(0.12, 0.1, 0.12, 0.26 * left(*made, TRACK_LIFE)));
        }
        for &((at, radius), made) in &self.scorches {
            blot(model, view, at.xz(), radius, Color::srgba(0.07, 0.05, 0.05, 0.85 * left(made, SCORCH_LIFE)));
        }
    }
}
