//! Where tanks are put on show: a stand beside the map, for the podium and for choosing a class.

use bevy::prelude::*;

use super::View;

/// Metres from the map's corner to the stand, and from the map's lowest ground up to it.
const GAP: f32 = 16.0;
const HEIGHT: f32 = 13.0;

/// Those who look at it have the sun this far to one side of behind them, in radians.
const SUN_ASIDE: f32 = 0.55;

/// For the first, second and third tank: how far to the right it stands. For each place: how high its step is.
const ACROSS: [f32; 3] = [0.0, -6.6, 6.6];
const STEPS: [f32; 3] = [2.3, 1.5, 0.9];

impl View {
    /// The middle of its floor. It is seen from +z, with the map behind it.
    pub fn stand(&self) -> Transform {
        let terrain = self.context.arena.terrain();
        let outward = Quat::from_rotation_y(SUN_ASIDE) * self.map.look.sunward().with_y(0.0).normalize();
        let place = outward * (terrain.size().length() / 2.0 + GAP) + Vec3::Y * (terrain.lowest() + HEIGHT);
        Transform::from_translation(place).looking_to(-outward, Vec3::Y)
    }
}

/// The middle of the top of a step, from the middle of the stand.
pub fn podium_step(index: usize, place: usize) -> Vec3 {
    Vec3::new(ACROSS[index], STEPS[place], 0.0)
}
