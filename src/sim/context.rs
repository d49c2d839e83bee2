//! What stays the same from tick to tick, and what can be reached in it.

use std::sync::Arc;

use bevy_ecs::prelude::Resource;
use glam::{Vec3, Vec3Swizzles};

use super::{Arena, TankState};
use crate::content::Rules;

/// Something that lies on the ground is reached for at this height above it, in metres, so that no bump is in the way.
const ABOVE_BUMPS: f32 = 0.3;

/// Cheap to clone, and safe to read from anywhere.
#[derive(Resource, Clone)]
pub struct MatchContext {
    pub rules: Arc<Rules>,
    pub arena: Arc<Arena>,
}

impl MatchContext {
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
}
