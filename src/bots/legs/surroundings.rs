//! What a driver has to go by in one tick.

use glam::Vec2;

use crate::sim::{MatchContext, NavMap, Snapshot, TankState};

/// The tank that is being driven, and its surroundings.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub(super) me: &'a TankState,
    pub(super) snapshot: &'a Snapshot,
    pub(super) context: &'a MatchContext,
    pub(super) nav: &'a NavMap,
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(me: &'a TankState, snapshot: &'a Snapshot, context: &'a MatchContext) -> Self {
        Self { me, snapshot, context, nav: context.arena.nav(me.class) }
    }

    /// Whether the hull would run into a prop along a line of points.
    pub(super) fn meets_a_prop(&self, points: impl IntoIterator<Item = Vec2>) -> bool {
        let half_width = self.me.class(&self.context.rules).width / 2.0;
        let mut points = points.into_iter();
        let Some(mut from) = points.next() else { return false };
        points
            .any(|to| self.context.props.in_the_way(std::mem::replace(&mut from, to), to, half_width).next().is_some())
    }
}
