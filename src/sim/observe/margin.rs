//! What a tank's driver could be about to see or hear: its observation, widened to all that the camera behind it can be
//! turned to, and to where things will be by the time that word of them arrives.

use glam::{Vec3, Vec3Swizzles};

use super::Observation;
use crate::sim::{Aim, TankState, heading_of};

/// A driver's line of aim passes this far above the hull, and the camera sits this far back along it, in metres.
pub const CHASE_HEIGHT: f32 = 3.6;
pub const CHASE_DISTANCE: f32 = 11.5;

/// The steepest that the camera looks down, in radians, while it still shows what is beyond the radar's range.
const CHASE_SLOPE: f32 = 0.5;

/// Something is at the side of a wide picture when the camera is turned this far from it, in radians.
const SIDEWAYS: f32 = 0.85;

/// How far ahead things are allowed for, in seconds: a slow connection, and the wait for the next look.
const LEAD: f32 = 0.5;

/// Added to every range, and to the size of everything that is looked for, in metres.
const RANGE_SLACK: f32 = 4.0;
const SIZE_SLACK: f32 = 1.0;

impl Observation<'_> {
    /// Whether a cloak keeps `other` out of all the senses, for now and a while yet.
    pub(super) fn is_foiled_by_cloak(&self, other: &TankState) -> bool {
        let senses = &self.context.rules.senses;
        let visibility = other.boost(&self.context.rules).visibility;
        visibility < 1.0
            && !self.may_be_within(senses.sight.max(senses.radar) * visibility, other.position, other.velocity)
    }

    /// Whether `other` could soon be on the radar or on the screen. The screen shows as far as the map goes.
    pub(super) fn may_show_tank(&self, other: &TankState) -> bool {
        let rules = &self.context.rules;
        let half = other.half_extents(rules);
        self.may_be_within(rules.senses.radar * other.boost(rules).visibility, other.position, other.velocity)
            || self.may_have_line_to(other.position + Vec3::Y * half.y * 2.0, other.velocity, half.xz().length())
    }

    /// The same for a small thing, or for a flash.
    pub(super) fn may_show(&self, point: Vec3, velocity: Vec3) -> bool {
        self.may_be_within(self.context.rules.senses.radar, point, Vec3::ZERO)
            || self.may_have_line_to(point, velocity, 0.0)
    }

    /// The radar shows no mine, but the camera can rise to look down on one that is near.
    pub(super) fn may_show_mine(&self, point: Vec3) -> bool {
        let overhead = self.viewer.position + Vec3::Y * (CHASE_HEIGHT + CHASE_DISTANCE);
        let is_near = self.may_be_within(self.context.rules.senses.radar, point, Vec3::ZERO);
        (is_near && self.context.arena.is_clear(overhead, point + Vec3::Y * SIZE_SLACK))
            || self.may_have_line_to(point, Vec3::ZERO, 0.0)
    }

    pub(super) fn may_hear(&self, point: Vec3) -> bool {
        self.may_be_within(self.context.rules.senses.hearing, point, Vec3::ZERO)
    }

    fn may_be_within(&self, range: f32, point: Vec3, velocity: Vec3) -> bool {
        let travel = (self.viewer.velocity.length() + velocity.length()) * LEAD;
        self.viewer.at().distance(point.xz()) <= range + travel + RANGE_SLACK
    }

    /// Whether nothing is between the camera and some part of a thing whose top is at `top`.
    fn may_have_line_to(&self, top: Vec3, velocity: Vec3, radius: f32) -> bool {
        let toward = (top - self.viewer.position).with_y(0.0).normalize_or(Vec3::X);
        let across = toward.cross(Vec3::Y) * (radius + SIZE_SLACK);
        let now = top + Vec3::Y * SIZE_SLACK;
        let soon = now + velocity * LEAD;
        let (left, right) = if across.dot(velocity) > 0.0 { (now, soon) } else { (soon, now) };
        let parts = [
            now,
            left - across,
            right + across,
            left.midpoint(right) - across / 2.0,
            right.midpoint(left) + across / 2.0,
        ];
        self.viewpoints(toward).any(|camera| parts.iter().any(|&part| self.context.arena.is_clear(camera, part)))
    }

    /// Places that the camera can be in, now and soon, with something that lies `toward` from the tank in its picture.
    fn viewpoints(&self, toward: Vec3) -> impl Iterator<Item = Vec3> {
        let pivot = self.viewer.position + Vec3::Y * CHASE_HEIGHT;
        let travel = self.viewer.velocity * LEAD;
        let later = (travel.length() > SIZE_SLACK).then(|| self.short_of_walls(pivot, travel));
        let behind = move |turn: f32| {
            Aim { yaw: heading_of(toward.xz()) + turn, pitch: -CHASE_SLOPE }.vector() * -CHASE_DISTANCE
        };
        [pivot].into_iter().chain(later).flat_map(move |pivot| {
            let booms = [0.0, -SIDEWAYS, SIDEWAYS].into_iter().map(behind);
            // The camera stays behind a wall, which fades. From there it looks over more than it would from the wall.
            let cameras = booms.flat_map(move |boom| {
                let near = self.short_of_walls(pivot, boom);
                [near].into_iter().chain(Some(pivot + boom).filter(|&far| far != near))
            });
            [pivot].into_iter().chain(cameras)
        })
    }

    fn short_of_walls(&self, from: Vec3, step: Vec3) -> Vec3 {
        match self.context.arena.cast_between(from, from + step) {
            Some(hit) => hit.point.move_towards(from, SIZE_SLACK / 2.0),
            None => from + step,
        }
    }
}
