//! Following a line of corners in a vehicle that cannot stop or turn at once.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec2;

use super::Scene;
use crate::nav::line_cost;
use crate::sim::{direction, heading_of, turn_between};

/// A corner counts as passed from this many metres away, plus this many seconds of travel.
const CORNER_RADIUS: f32 = 1.0;
const CORNER_TIME: f32 = 0.12;

/// It steers for a point this many metres along the line, plus this many seconds of travel.
const PURSUIT: f32 = 3.0;
const PURSUIT_TIME: f32 = 0.45;

/// How wide of a corner it may swing, in metres.
const SWING: f32 = 1.1;

/// It need never go slower than this, in metres a second, unless it is pivoting.
const CREEP: f32 = 2.5;

/// The share of its brakes that it counts on.
const BRAKE_SHARE: f32 = 0.6;

/// It steers fully when it is this far off its heading, in radians.
const FULL_LOCK: f32 = 0.35;

/// Further off its heading than this, in radians, it pivots on the spot.
const PIVOT: f32 = 1.9;

/// A tank this far from its line, in metres, checks that it can still get back to it.
const STRAY: f32 = 2.5;

#[derive(Default)]
pub struct Course {
    corners: Vec<Vec2>,
    /// The corner that it is making for.
    next: usize,
}

/// Which way the tank wants to go, how fast, and for how many metres.
#[derive(Clone, Copy)]
pub struct Wish {
    pub heading: f32,
    pub speed: f32,
    pub distance: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gear {
    Forward,
    Reverse,
}

impl Course {
    /// A course from its first corner, which is where the tank is, to its last.
    pub fn new(corners: Vec<Vec2>) -> Self {
        Self { corners, next: 1 }
    }

    pub fn remaining(&self) -> &[Vec2] {
        self.corners.get(self.next..).unwrap_or_default()
    }

    /// The point of the present leg that is nearest to `at`.
    fn foot(&self, at: Vec2) -> Vec2 {
        let (from, to) = (self.corners[self.next - 1], self.corners[self.next]);
        from.lerp(to, ((at - from).dot(to - from) / from.distance_squared(to).max(1e-6)).clamp(0.0, 1.0))
    }

    /// `None` once the last corner is passed.
    pub(super) fn wish(&mut self, scene: Scene) -> Option<Wish> {
        let (at, speed) = (scene.me.at(), scene.me.speed().abs());
        loop {
            let corner = *self.remaining().first()?;
            let radius = CORNER_RADIUS + if self.remaining().len() > 1 { speed * CORNER_TIME } else { 0.0 };
            let overshot = self.remaining().len() > 1 && self.foot(at).distance(corner) < 1e-3;
            if corner.distance(at) > radius && !overshot {
                break;
            }
            self.next += 1;
        }
        let corner = self.corners[self.next];
        // Close to a wall it looks less far, so that it gets back to open ground first.
        let pursuit = if scene.nav.is_open(at) { PURSUIT + speed * PURSUIT_TIME } else { PURSUIT };
        let target = self.foot(at).move_towards(corner, pursuit);
        let at_corner = match self.corners.get(self.next + 1) {
            Some(&after) => turning_speed((corner - at).angle_to(after - corner), scene),
            None => CREEP,
        };
        let distance = corner.distance(at);
        Some(Wish {
            heading: heading_of(target - at),
            speed: braking_speed(distance - CORNER_RADIUS, at_corner, scene),
            distance,
        })
    }

    /// Whether something now lies between the tank and the corner it is making for.
    pub(super) fn strayed(&self, Scene { me, nav, .. }: Scene) -> bool {
        let cut_off = |start| line_cost(nav.grid(), start, nav.cell(self.corners[self.next]), 0.0).is_none();
        self.foot(me.at()).distance(me.at()) > STRAY && nav.way_out(me.at()).is_none_or(cut_off)
    }
}

/// The grip under the tank, where that is less than ordinary.
fn grip(scene: Scene) -> f32 {
    scene.field.arena.surface_at(scene.me.position, &scene.field.rules).grip.min(1.0)
}

/// The speed from which it can slow to `then` within `distance`.
fn braking_speed(distance: f32, then: f32, scene: Scene) -> f32 {
    (then * then + 2.0 * scene.field.rules.handling.braking * BRAKE_SHARE * grip(scene) * distance.max(0.0)).sqrt()
}

/// The speed at which it can turn through `angle` without swinging wide.
fn turning_speed(angle: f32, scene: Scene) -> f32 {
    let rules = &scene.field.rules;
    let radius = SWING / (1.0 - angle.cos()).max(1e-3);
    let by_tracks = radius * scene.me.class(rules).turn_rate.to_radians();
    by_tracks.min((radius * rules.handling.side_grip * grip(scene)).sqrt()).max(CREEP)
}

/// The throttle and steer that grant a wish.
pub(super) fn levers(wish: Wish, scene: Scene, gear: Gear) -> (f32, f32) {
    let Scene { me, nav, field, .. } = scene;
    let class = me.class(&field.rules);
    let (facing, sign) = if gear == Gear::Forward { (me.heading(), 1.0) } else { (me.heading() + PI, -1.0) };
    let error = turn_between(facing, wish.heading);
    let mut speed = wish.speed;
    if error.abs() > FULL_LOCK {
        // Slow enough to turn inside the corner rather than circle it, and to stop short of what is ahead.
        let circling = class.turn_rate.to_radians() * wish.distance / (2.0 * error.abs().min(FRAC_PI_2).sin());
        let room = nav.run(me.at(), direction(facing), class.speed);
        let eagerness = (1.0 - (error.abs() - FULL_LOCK) / (PIVOT - FULL_LOCK)).max(0.0);
        speed = speed.min(circling * 0.7).min(class.speed * eagerness).min(braking_speed(
            room,
            CREEP * eagerness * eagerness,
            scene,
        ));
    }
    let top_speed =
        class.speed * me.boost(&field.rules).speed * field.arena.surface_at(me.position, &field.rules).speed;
    (sign * (speed / top_speed).min(1.0), (error / FULL_LOCK).clamp(-1.0, 1.0))
}
