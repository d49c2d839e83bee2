//! What a driver has to go by in one tick.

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
}
