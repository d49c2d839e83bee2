//! Keeping the tank in the picture, wherever its gun points and whatever is behind it.

use bevy::prelude::*;

use crate::sim::{Aim, Terrain};

/// The camera keeps this many metres from the ground.
const GAP: f32 = 0.5;

/// However high the aim, the camera looks along a line at least this steep, in radians, so it stays out of the ground.
const FLATTEST: f32 = -0.02;

/// The tank and the aim are kept within this share of the picture's height, which is never more than `TALLEST` radians.
const FILLED: f32 = 0.72;
const TALLEST: f32 = 2.2;

/// It comes in over a ledge by this many steps.
const STEPS: u32 = 16;

/// From what the camera circles to where it would like to be.
pub fn boom(line: Aim, distance: f32) -> Vec3 {
    Aim { pitch: line.pitch.min(FLATTEST), ..line }.vector() * -distance
}

/// The share of `boom` that is clear of the ground, and from which the ground does not hide `subject`. Rays to the
/// corners of the lens keep its edges clear too.
pub fn room(terrain: &Terrain, pivot: Vec3, boom: Vec3, subject: Vec3) -> f32 {
    let (back, distance) = boom.normalize_and_length();
    let (across, up) = back.any_orthonormal_pair();
    let clear = |offset: Vec3| {
        let (way, reach) = (back * (distance + GAP) + offset * GAP * 2.0).normalize_and_length();
        terrain.cast(pivot, way, reach).map_or(1.0, |hit| (hit.distance - GAP).max(0.0) / distance)
    };
    let most = [Vec3::ZERO, across, -across, up, -up].into_iter().map(clear).fold(1.0, f32::min);
    let sees = |share: &f32| {
        let (way, reach) = (pivot + boom * *share - subject).normalize_and_length();
        terrain.cast(subject, way, reach).is_none()
    };
    (1..=STEPS).rev().map(|step| most * step as f32 / STEPS as f32).find(sees).unwrap_or(most)
}

/// Where a camera's picture is centred, and how much it takes in from top to bottom, in radians.
#[derive(Clone, Copy)]
pub struct Picture {
    pub pitch: f32,
    pub height: f32,
}

impl Picture {
    /// The nearest to this that shows both pitches: it tilts if that is enough, and otherwise widens.
    pub fn holding(self, low: f32, high: f32) -> Self {
        let height = self.height.max((high - low) / FILLED).min(TALLEST);
        Self { pitch: self.pitch.min(low + height * FILLED / 2.0), height }
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        Self { pitch: self.pitch.lerp(other.pitch, share), height: self.height.lerp(other.height, share) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Overrides, Setup};
    use crate::files::Library;
    use crate::sim::{Arena, CHASE_DISTANCE, CHASE_HEIGHT};

    #[test]
    fn the_tank_and_the_aim_are_in_the_picture_and_no_ground_hides_the_tank_beside_any_cliff() {
        for map in ["canyon", "mesa"] {
            let overrides = Overrides { map: Some(map.into()), ..Overrides::default() };
            let arena = Arena::for_match(&Setup::load("quick", &overrides, &Library::built_in()).unwrap()).unwrap();
            let mut pushed_in = 0;
            for step in 0..3000 {
                let share = |salt: f32| (step as f32 * salt).fract();
                let Some(at) = arena.nav(1).main_area_point(share(0.618).into()) else { continue };
                let tank = arena.on_ground(at) + Vec3::Y;
                let aim = Aim { yaw: step as f32, pitch: (-0.6).lerp(0.35, share(0.377)) };
                let pivot = tank + Vec3::Y * CHASE_HEIGHT;
                let boom = boom(aim, CHASE_DISTANCE);
                let room = room(arena.terrain(), pivot, boom, tank + Vec3::Y);
                let (way, distance) = (tank + Vec3::Y - pivot - boom * room).normalize_and_length();
                let low = Aim::along(tank - pivot - boom * room).pitch;
                let picture = Picture { pitch: aim.pitch - 0.13, height: 0.96 }.holding(low, aim.pitch);
                for pitch in [low, aim.pitch] {
                    assert!((pitch - picture.pitch).abs() < picture.height / 2.0, "{map} {at} {aim:?}");
                }
                assert!(arena.terrain().cast(pivot + boom * room, way, distance).is_none(), "{map} {at} {aim:?}");
                pushed_in += u32::from(room < 1.0);
            }
            assert!(pushed_in > 20, "the ground of {map} pushed the camera in only {pushed_in} times");
        }
    }
}
