//! A course: a line of curves, with the speed that the tank can hold at each point of it.

use glam::Vec2;

use super::chassis::{CREEP, Chassis};
use super::curve;
use super::surroundings::Surroundings;
use crate::nav::line_cost;
use crate::sim::heading_of;

/// A point counts as passed from this many metres away, plus this many seconds of travel, so that
/// the tank starts each turn in time.
const PASSED: f32 = 1.0;
const PASSED_TIME: f32 = 0.15;

/// It steers for a point this many metres along the line, plus this many seconds of travel.
const PURSUIT: f32 = 3.0;
const PURSUIT_TIME: f32 = 0.45;

/// With no grip at all, it would steer for where its slide takes it in this many seconds.
const SLIDE_TIME: f32 = 1.0;

/// How wide of a sharp corner it may swing, in metres.
const SWING: f32 = 1.1;

/// A tank this far from its line, in metres, checks that it can still get back to it.
const STRAY: f32 = 2.5;

#[derive(Clone, Copy)]
struct Waypoint {
    at: Vec2,
    /// The fastest that it may be passed, to make this turn and all those after it.
    speed: f32,
    grip: f32,
}

#[derive(Default)]
pub struct Course {
    points: Vec<Waypoint>,
    /// The point that it is making for.
    next: usize,
}

/// Which way the tank wants to go, how fast, and for how many metres.
#[derive(Clone, Copy)]
pub struct Wish {
    pub heading: f32,
    pub speed: f32,
    pub distance: f32,
}

impl Course {
    /// A course from its first corner, which is where the tank is, to its last.
    pub(super) fn new(corners: &[Vec2], around: Surroundings) -> Self {
        let line = curve::round(corners, around.nav, |at| Chassis::at(at, around).radius_at_top_speed());
        let mut points: Vec<Waypoint> = Vec::with_capacity(line.len());
        for (index, &at) in line.iter().enumerate().rev() {
            let chassis = Chassis::at(at, around);
            let speed = points.last().map_or(CREEP, |after| {
                let inward = at - line[index.saturating_sub(1)];
                let outward = after.at - at;
                let turn = if index == 0 { 0.0 } else { inward.angle_to(outward).abs() };
                let alone = SWING / (1.0 - turn.cos()).max(1e-3);
                let in_a_curve = (inward.length() + outward.length()) / 2.0 / turn.max(1e-3);
                let to_brake = chassis.no_better_than(after.grip).braking_speed(outward.length(), after.speed);
                chassis.circling_speed(alone.min(in_a_curve)).max(CREEP).min(to_brake)
            });
            points.push(Waypoint { at, speed, grip: chassis.grip });
        }
        points.reverse();
        Self { points, next: 1 }
    }

    pub fn remaining(&self) -> impl Iterator<Item = Vec2> {
        self.points.iter().skip(self.next).map(|point| point.at)
    }

    /// The direction of the present leg, and the point nearest to `at` of the line that it lies on.
    fn foot(&self, at: Vec2) -> (Vec2, Vec2) {
        let from = self.points[self.next - 1].at;
        let to = self.points[self.next].at;
        let along = (to - from).normalize_or_zero();
        (along, to + along * (at - to).dot(along))
    }

    /// `None` once the last point is passed.
    pub(super) fn wish(&mut self, around: Surroundings) -> Option<Wish> {
        let Surroundings { me, nav, .. } = around;
        let chassis = Chassis::at(me.at(), around);
        let speed = me.speed().abs();
        let at = me.at();
        let (next, is_last) = loop {
            let next = *self.points.get(self.next)?;
            let is_last = self.next + 1 == self.points.len();
            let passed = if is_last {
                next.at.distance(at) <= PASSED
            } else {
                (next.at - at).dot(self.foot(at).0) <= PASSED + speed * PASSED_TIME
            };
            if !passed {
                break (next, is_last);
            }
            self.next += 1;
        };
        let (along, foot) = self.foot(at);
        // Close to a wall it looks less far, so that it gets back to open ground first.
        let pursuit = if nav.is_open(at) { PURSUIT + speed * PURSUIT_TIME } else { PURSUIT };
        let target = if is_last { foot.move_towards(next.at, pursuit) } else { foot + along * pursuit };
        let slide = me.level_velocity().reject_from_normalized(along) * SLIDE_TIME * (1.0 - chassis.grip);
        Some(Wish {
            heading: heading_of(target - at - slide),
            speed: chassis.no_better_than(next.grip).braking_speed(next.at.distance(at) - PASSED, next.speed),
            distance: self.points[self.points.len() - 1].at.distance(at),
        })
    }

    /// Whether something now lies between the tank and the point it is making for.
    pub(super) fn strayed(&self, Surroundings { me, nav, .. }: Surroundings) -> bool {
        let leg = &self.points[self.next - 1..=self.next];
        let at = me.at();
        let behind = (leg[0].at - at).dot(self.foot(at).0) > 2.0 * STRAY;
        let cut_off = |start| line_cost(nav.grid(), start, nav.cell(leg[1].at), 0.0).is_none();
        (behind || self.foot(at).1.distance(at) > STRAY) && nav.way_out(at).is_none_or(cut_off)
    }
}
