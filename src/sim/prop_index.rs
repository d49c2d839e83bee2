//! The props of one moment, ready to be searched by place and to stop rays.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::state::{PropKind, PropState, Spatial};
use super::{Hit, cuboid};

#[derive(Default)]
pub struct PropIndex {
    all: Vec<PropState>,
    /// Of their places on the map, with no height.
    places: Spatial,
    /// No part of any is further from its middle.
    reach: f32,
}

impl PropIndex {
    pub(super) fn new(all: &[PropState]) -> Self {
        let mut places = Spatial::default();
        places.fill(all.iter().map(|prop| prop.position.with_y(0.0)).enumerate());
        let reach = all.iter().map(|prop| prop.half.length()).fold(0.0, f32::max);
        Self { all: all.to_vec(), places, reach }
    }

    /// By id.
    pub fn all(&self) -> &[PropState] {
        &self.all
    }

    /// Those that may have a part within `radius` of a place on the map.
    pub fn near(&self, point: Vec2, radius: f32) -> impl Iterator<Item = &PropState> {
        self.places.near(point.extend(0.0).xzy(), radius + self.reach).map(|index| &self.all[index])
    }

    /// Those that are within `margin` of a place on the map.
    pub fn touching(&self, point: Vec2, margin: f32) -> impl Iterator<Item = &PropState> {
        self.near(point, margin).filter(move |prop| prop.gap(point) < margin)
    }

    /// Those that may come within `margin` of a line on the map.
    fn beside(&self, from: Vec2, to: Vec2, margin: f32) -> impl Iterator<Item = &PropState> {
        let (along, length) = (to - from).normalize_and_length();
        let is_beside = move |prop: &&PropState| along.perp_dot(prop.position.xz() - from).abs() <= self.reach + margin;
        self.near(from.midpoint(to), length / 2.0 + margin).filter(is_beside)
    }

    /// Those that something `margin` wide on each side would run into along a line on the map.
    pub fn in_the_way(&self, from: Vec2, to: Vec2, margin: f32) -> impl Iterator<Item = &PropState> {
        self.beside(from, to, margin * std::f32::consts::SQRT_2).filter(move |prop| {
            let offset = (from - prop.position.xz()).extend(0.0).xzy();
            cuboid::entry(offset, (to - from).extend(0.0).xzy(), prop.rotation, prop.half + margin).is_some()
        })
    }

    /// Each prop that a line enters, and where. A line that starts inside one passes out of it freely.
    fn hits(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = (&PropState, Hit)> {
        self.beside(from.xz(), to.xz(), 0.0).filter_map(move |prop| {
            let entry = cuboid::entry(from - prop.position, to - from, prop.rotation, prop.half)?;
            (entry.share > 0.0).then(|| {
                let distance = from.distance(to) * entry.share;
                (prop, Hit { distance, point: from.lerp(to, entry.share), normal: prop.rotation * entry.face })
            })
        })
    }

    /// The first prop between two points.
    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<(&PropState, Hit)> {
        self.hits(from, to).min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))
    }

    /// The first wall between two points.
    pub(super) fn cast_at_walls(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let walls = self.hits(from, to).filter(|(prop, _)| prop.kind == PropKind::Wall);
        walls.map(|(_, hit)| hit).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Whether no prop lies between two points, other than the one with the id `except`.
    pub(super) fn is_clear(&self, from: Vec3, to: Vec3, except: Option<u16>) -> bool {
        self.hits(from, to).all(|(prop, _)| Some(prop.id) == except)
    }
}
