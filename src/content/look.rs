//! A map's sky, light and surroundings. Only the window uses them.

use serde::Deserialize;

use super::Colour;
use super::check::{At, Checked, ranges};
use super::units::ANGLE;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Look {
    pub sky: Colour,
    pub haze: Colour,
    /// How far one sees into the haze: 1 is a clear day.
    pub clarity: f32,
    pub sun: Colour,
    /// Degrees above the horizon, and clockwise from north.
    sun_height: f32,
    sun_bearing: f32,
    /// The colour of the light in the shade. The haze's, if left out.
    pub shade: Option<Colour>,
    pub rock: Colour,
    /// What lies below the drop, and its colour.
    pub below: Below,
    pub sea: Colour,
    /// The tops of the rocks that stand around the map.
    pub crown: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Below {
    Sea,
    Floes,
    Lava,
    Clouds,
    Dunes,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            sky: Colour([0x3d, 0x8b, 0xe8]),
            haze: Colour([0xcd, 0xe8, 0xf7]),
            clarity: 1.0,
            sun: Colour([0xff, 0xf1, 0xd6]),
            sun_height: 46.0,
            sun_bearing: 233.0,
            shade: None,
            rock: Colour([0xa3, 0x84, 0x6b]),
            below: Below::Sea,
            sea: Colour([0x23, 0x94, 0xc4]),
            crown: Colour([0x6f, 0xae, 0x48]),
        }
    }
}

impl Look {
    /// The direction of the sun.
    pub fn sunward(&self) -> glam::Vec3 {
        let (rise, level) = self.sun_height.to_radians().sin_cos();
        let (east, north) = self.sun_bearing.to_radians().sin_cos();
        glam::Vec3::new(east * level, rise, -north * level)
    }

    pub(super) fn check(&self, at: &At) -> Checked {
        ranges!(at, self, { clarity: 0.2..=3.0, sun_height: 10.0..=85.0, sun_bearing: ANGLE });
        Ok(())
    }
}
