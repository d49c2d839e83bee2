//! Where a line enters a turned box.

use glam::{Quat, Vec3};

#[derive(Clone, Copy)]
pub struct Entry {
    /// How much of the line comes before it. 0 for a line that starts inside.
    pub share: f32,
    /// The outward normal of the face, in the box's own frame.
    pub face: Vec3,
}

/// For a line that starts `offset` from the box's middle, and goes on by `step`.
pub fn entry(offset: Vec3, step: Vec3, rotation: Quat, half: Vec3) -> Option<Entry> {
    let start = rotation.inverse() * offset;
    let step = rotation.inverse() * step;
    let a = (-half - start) / step;
    let b = (half - start) / step;
    let enter = a.min(b).max_element().max(0.0);
    let leave = a.max(b).min_element().min(1.0);
    (enter <= leave).then(|| {
        let axis = a.min(b).max_position();
        Entry { share: enter, face: Vec3::AXES[axis] * -step[axis].signum() }
    })
}
