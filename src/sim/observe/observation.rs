//! What a tank sees, hears and has on its radar.

use glam::{Vec3, Vec3Swizzles};

use crate::sim::{Awareness, MatchContext, MindSign, ShotState, Snapshot, TankState};

/// A shot is looked for this far above itself, in metres, so that a mine is not lost in the ground.
const ABOVE_A_SHOT: f32 = 0.2;

#[derive(Clone, Copy)]
pub struct Observation<'a> {
    pub context: &'a MatchContext,
    pub viewer: &'a TankState,
}

impl MatchContext {
    pub fn observe<'a>(&'a self, viewer: &'a TankState) -> Observation<'a> {
        Observation { context: self, viewer }
    }

    /// The living tanks that hear a gun at `point`.
    pub fn hearers<'s>(&self, snapshot: &'s Snapshot, point: Vec3) -> impl Iterator<Item = &'s TankState> {
        snapshot.tanks_near(point, self.rules.senses.hearing)
    }
}

impl Observation<'_> {
    /// Whether `other` is within range, and in plain view.
    pub fn sees(&self, other: &TankState) -> bool {
        let rules = &self.context.rules;
        self.is_within(rules.senses.sight, other) && self.context.is_clear(self.viewer.eye(rules), other.eye(rules))
    }

    /// What `other` shows of its mind. Only the eye can tell.
    pub fn sign_of<'t>(&self, other: &'t TankState) -> &'t MindSign {
        if other.sign != MindSign::None && self.sees(other) { &other.sign } else { &MindSign::None }
    }

    /// Whether `other` shows on the radar even behind cover. Team-mates always do.
    pub fn has_on_radar(&self, other: &TankState) -> bool {
        !other.is_enemy_of(self.viewer) || self.is_within(self.context.rules.senses.radar, other)
    }

    /// Whether it knows where `other` is, by either means.
    pub fn senses(&self, other: &TankState) -> bool {
        self.has_on_radar(other) || self.sees(other)
    }

    /// Whether a shot is another tank's, and near enough to be seen if nothing is in the way.
    pub fn is_near_shot(&self, shot: &ShotState) -> bool {
        let distance_squared = shot.position.xz().distance_squared(self.viewer.at());
        shot.owner != self.viewer.id && distance_squared <= self.context.rules.senses.shot_sight.powi(2)
    }

    pub fn has_line_to_shot(&self, shot: &ShotState) -> bool {
        self.context.is_clear(self.viewer.eye(&self.context.rules), shot.position + Vec3::Y * ABOVE_A_SHOT)
    }

    /// A cloak shortens every range.
    fn is_within(&self, range: f32, other: &TankState) -> bool {
        let range = range * other.boost(&self.context.rules).visibility;
        other.awareness != Awareness::Hidden && self.viewer.at().distance_squared(other.at()) <= range.powi(2)
    }
}
