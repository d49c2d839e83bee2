//! Places, lengths and angles as files give them, and the range of each.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::check::{At, Checked};

/// Metres east and south of the map's middle.
pub type Point = (f32, f32);

pub(super) const COORDINATE: RangeInclusive<f32> = -10_000.0..=10_000.0;

pub(super) const LENGTH: RangeInclusive<f32> = 0.01..=20_000.0;

pub(super) const HEIGHT: RangeInclusive<f32> = -500.0..=500.0;

pub(super) const ANGLE: RangeInclusive<f32> = -360.0..=360.0;

/// Checks the `from` and `to` of something that runs in a line.
pub(super) fn check_line(place: &At, from: Point, to: Point) -> Checked {
    place.field("from").pair(from, COORDINATE)?;
    place.field("to").pair(to, COORDINATE)?;
    if Vec2::from(from).distance(to.into()) < *LENGTH.start() {
        return Err(place.field("to").fault("`from` and `to` are the same point"));
    }
    Ok(())
}
