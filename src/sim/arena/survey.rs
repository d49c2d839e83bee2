//! Going over a map cell by cell, for what blocks each and what it costs to cross.

use glam::{UVec2, Vec2, Vec3Swizzles};

use super::terrain::cells;
use super::{Solid, Terrain};
use crate::content::{MapFile, Rules};
use crate::nav::clearances;

/// The cost of a cell of ordinary ground.
pub const ORDINARY: f32 = 20.0;

/// Ground with less grip than this is slippery. Where its slope is over this share of its grip, it costs this many times more.
const SLIPPERY: f32 = 0.5;
const SLIPPING_COST: f32 = 3.0;

/// How far in from a cell's rim it is sampled, as a share of its side, so that a wall or a drop
/// that only borders the cell does not block it.
const INSET: f32 = 0.01;

/// What is in each cell, whatever the class.
pub struct Survey {
    pub count: UVec2,
    pub side: f32,
    pub corner: Vec2,
    pub drop: Vec<bool>,
    pub blocked: Vec<bool>,
    pub costs: Vec<u8>,
}

impl Survey {
    pub fn new(map: &MapFile, rules: &Rules, terrain: &Terrain, solids: &[Solid]) -> Self {
        let count = (terrain.size() / map.cell).round().as_uvec2().max(UVec2::ONE);
        let corner = count.as_vec2() * map.cell / -2.0;
        let mut survey =
            Self { count, side: map.cell, corner, drop: Vec::new(), blocked: Vec::new(), costs: Vec::new() };
        let middle = |cell: UVec2| corner + (cell.as_vec2() + 0.5) * map.cell;
        let half = map.cell * (0.5 - INSET);
        let firm = rules.handling.max_slope.to_radians().cos();
        // Enough samples to touch every facet of the ground under a cell.
        let steps = (map.cell / map.facet).ceil().max(1.0);
        for cell in cells(UVec2::ZERO, count) {
            let offsets = cells(UVec2::ZERO, UVec2::splat(steps as u32 + 1))
                .map(|sample| (sample.as_vec2() / steps * 2.0 - 1.0) * half);
            let mut drop = false;
            let mut steep = false;
            for ground in offsets.chain([Vec2::ZERO]).map(|offset| terrain.ground(middle(cell) + offset)) {
                drop |= ground.is_none();
                steep |= ground.is_some_and(|ground| ground.normal.y < firm);
            }
            survey.drop.push(drop);
            survey.blocked.push(drop || steep);
            let surface = &rules.surfaces[usize::from(terrain.surface(middle(cell)))];
            // Slippery ground costs time too: a tank must take its turns slowly there.
            let cost = ORDINARY / (surface.speed * surface.grip.min(1.0).sqrt());
            // And even a gentle slope of it may be more than the tracks can climb.
            let pull = terrain.ground(middle(cell)).map_or(0.0, |ground| ground.normal.xz().length());
            let slips = surface.grip < SLIPPERY && pull > surface.grip * SLIPPERY;
            survey.costs.push((cost * if slips { SLIPPING_COST } else { 1.0 }).round().clamp(1.0, 255.0) as u8);
        }
        for solid in solids {
            let to_cell = |point: Vec2| ((point - corner) / map.cell).min(count.as_vec2()).as_uvec2();
            let min = solid.bounds().mins.xz() + map.cell * INSET;
            let max = solid.bounds().maxs.xz() + map.cell * (1.0 - INSET);
            for cell in cells(to_cell(min), to_cell(max).max(to_cell(min) + 1).min(count)) {
                survey.blocked[(cell.y * count.x + cell.x) as usize] |= solid.covers(middle(cell), map.cell / 2.0);
            }
        }
        survey
    }

    /// The distance in metres from each cell's middle to what is `marked`, up to `reach`.
    pub fn room(&self, marked: &[bool], reach: f32) -> Vec<f32> {
        let cells = clearances(self.count.x as usize, self.count.y as usize, marked, reach / self.side + 1.0);
        cells.into_iter().map(|cells| cells * self.side).collect()
    }
}
