//! The rules, the map and the props that lie on it: what rays are cast through, and what can be reached.

use std::sync::Arc;

use bevy_ecs::prelude::Resource;
use glam::{Vec3, Vec3Swizzles};

use super::{Arena, Hit, PropIndex, PropState, TankState};
use crate::content::Rules;

/// Something that lies on the ground is reached for at this height above it, in metres, so that no bump is in the way.
const ABOVE_BUMPS: f32 = 0.3;

/// Cheap to clone, and safe to read from anywhere.
#[derive(Resource, Clone)]
pub struct MatchContext {
    pub rules: Arc<Rules>,
    pub arena: Arc<Arena>,
    /// As they stand in the latest snapshot.
    pub props: Arc<PropIndex>,
}

impl MatchContext {
    /// Takes in the props of a new snapshot.
    pub fn follow(&mut self, props: &[PropState]) {
        if self.props.all() != props {
            self.props = Arc::new(PropIndex::new(props));
        }
    }

    /// Whether nothing of the map, and no prop, lies between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.props.is_clear(from, to, None) && self.arena.is_clear(from, to)
    }

    /// The first ground, solid or prop between two points.
    pub fn cast_between(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let map = self.arena.cast_between(from, to);
        let prop = self.props.cast(from, map.map_or(to, |hit| hit.point));
        prop.map(|(_, hit)| hit).or(map)
    }

    /// How far `tank` is from a thing at `point`, if that is within `reach` and nothing solid is between them.
    pub(super) fn within_reach(&self, tank: &TankState, point: Vec3, reach: f32) -> Option<f32> {
        let nearest = tank.nearest_point(point, &self.rules);
        let gap = nearest.distance(point);
        // From a little inside the hull, which can press into a wall.
        let is_open = || self.is_open_between(nearest.move_towards(tank.position, ABOVE_BUMPS), point);
        (gap <= reach && is_open()).then_some(gap)
    }

    /// Of the props, only walls count: a flag can be taken from under a wreck.
    pub(super) fn is_open_between(&self, from: Vec3, to: Vec3) -> bool {
        let clear_of_the_ground = |point: Vec3| match self.arena.terrain().ground(point.xz()) {
            Some(ground) if point.y > ground.height - ABOVE_BUMPS => {
                point.with_y(point.y.max(ground.height + ABOVE_BUMPS))
            }
            _ => point,
        };
        let from = clear_of_the_ground(from);
        let to = clear_of_the_ground(to);
        self.arena.is_clear(from, to) && self.props.cast_at_walls(from, to).is_none()
    }
}
