//! What a ray finds.

use glam::Vec3;

/// A ray that starts this near under a surface, in metres, still meets it. Rounding can leave a shot there at the end
/// of a tick in which it fell just short.
pub const SKIN: f32 = 0.002;

/// Where a ray met the map.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f32,
    pub point: Vec3,
    pub normal: Vec3,
}
