//! Who can sense whom. The HUD and the bots both ask here, so they know the same.

use super::{Field, TankState};

impl Field {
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
