//! Where a map's props stand at the start, and their sizes.

use glam::{Quat, Vec2, Vec3};

use super::Terrain;
use crate::content::{Colour, Prop};
use crate::sim::state::PropKind;

/// Half of each one's size, in metres. All are tall enough to hide a tank's gun.
const CRATE: Vec3 = Vec3::splat(1.05);
const BARREL: Vec3 = Vec3::new(0.65, 0.95, 0.65);
const WALL_HALF_THICKNESS: f32 = 0.45;
const WALL_HEIGHT: f32 = 2.7;
/// How far a wall reaches below the lowest ground under it.
const FOOTING: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct PropHome {
    pub kind: PropKind,
    pub position: Vec3,
    pub rotation: Quat,
    pub half: Vec3,
    pub colour: Option<Colour>,
}

impl PropHome {
    /// One for each of the prop's pieces.
    pub(super) fn all_of(prop: &Prop, terrain: &Terrain) -> Vec<Self> {
        match *prop {
            Prop::Crate { at, turn } => vec![Self::loose(PropKind::Crate, CRATE, at.into(), turn, terrain)],
            Prop::Barrel { at } => vec![Self::loose(PropKind::Barrel, BARREL, at.into(), 0.0, terrain)],
            Prop::Wall { from, to, colour } => {
                let joint = |index: usize| Vec2::from(from).lerp(to.into(), index as f32 / prop.pieces() as f32);
                (0..prop.pieces()).map(|index| Self::panel(joint(index), joint(index + 1), colour, terrain)).collect()
            }
        }
    }

    fn loose(kind: PropKind, half: Vec3, at: Vec2, turn: f32, terrain: &Terrain) -> Self {
        let (height, up) = terrain.ground(at).map_or((0.0, Vec3::Y), |ground| (ground.height, ground.normal));
        let position = Vec3::new(at.x, height, at.y) + up * half.y;
        let rotation = Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(-turn.to_radians());
        Self { kind, position, rotation, half, colour: None }
    }

    /// Its length is along its own x.
    fn panel(from: Vec2, to: Vec2, colour: Option<Colour>, terrain: &Terrain) -> Self {
        let middle = from.midpoint(to);
        let heights = || [from, middle, to].into_iter().filter_map(|at| Some(terrain.ground(at)?.height));
        let foot = heights().reduce(f32::min).unwrap_or(0.0) - FOOTING;
        let top = terrain.ground(middle).map_or(0.0, |ground| ground.height) + WALL_HEIGHT;
        Self {
            kind: PropKind::Wall,
            position: Vec3::new(middle.x, foot.midpoint(top), middle.y),
            rotation: Quat::from_rotation_y(-(to - from).to_angle()),
            half: Vec3::new(from.distance(to) / 2.0, (top - foot) / 2.0, WALL_HALF_THICKNESS),
            colour,
        }
    }
}
