//! Who can sense whom, and reach what. The HUD and the bots both ask here, so they know the same.

use glam::{Vec3, Vec3Swizzles};

use super::{Field, TankState};

/// Something that lies on the ground is reached for at this height above it, in metres, so that no bump is in the way.
const ABOVE_BUMPS: f32 = 0.3;

impl Field {
    /// How far `tank` is from a thing at `point`, if that is within `reach` and nothing solid is between them.
    pub(super) fn within_reach(&self, tank: &TankState, point: Vec3, reach: f32) -> Option<f32> {
        let nearest = tank.nearest_point(point, &self.rules);
        let gap = nearest.distance(point);
        // From a little inside the hull, which can press into a wall.
        let is_open = || self.is_open_between(nearest.move_towards(tank.position, ABOVE_BUMPS), point);
        (gap <= reach && is_open()).then_some(gap)
    }

    pub(super) fn is_open_between(&self, from: Vec3, to: Vec3) -> bool {
        let clear_of_the_ground = |point: Vec3| match self.arena.terrain().ground(point.xz()) {
            Some(ground) if point.y > ground.height - ABOVE_BUMPS => {
                point.with_y(point.y.max(ground.height + ABOVE_BUMPS))
            }
            _ => point,
        };
        self.arena.is_clear(clear_of_the_ground(from), clear_of_the_ground(to))
    }

    /// Whether `other` is within range of `viewer`, and in plain view.
    pub fn sees(&self, viewer: &TankState, other: &TankState) -> bool {
        self.within(self.rules.senses.sight, viewer, other)
            && self.arena.is_clear(viewer.eye(&self.rules), other.eye(&self.rules))
    }

    /// Whether `other` shows on `viewer`'s radar even behind cover. Team-mates always do.
    pub fn on_radar(&self, viewer: &TankState, other: &TankState) -> bool {
        !other.is_enemy_of(viewer) || self.within(self.rules.senses.radar, viewer, other)
    }

    /// A cloak shortens every range.
    fn within(&self, range: f32, viewer: &TankState, other: &TankState) -> bool {
        viewer.at().distance_squared(other.at()) <= (range * other.boost(&self.rules).visibility).powi(2)
    }
}
