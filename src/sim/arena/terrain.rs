//! The ground: a grid of heights, cut into triangles, some of which may be missing.
//!
//! The collider, the mesh and every query use the same triangles.

use bevy_rapier3d::rapier::parry::shape::{HeightField, HeightFieldCellStatus, HeightFieldFlags};
use bevy_rapier3d::rapier::parry::utils::Array2;
use bevy_rapier3d::rapier::prelude::SharedShape;
use glam::{UVec2, Vec2, Vec3};

use crate::content::{MapFile, Rules, Shape};
use crate::files::text::same_name;

/// A square's corners are numbered north-west, south-west, north-east, south-east. These are its
/// two triangles, anticlockwise from above, for each way of cutting it. The order is Rapier's.
const CUTS: [[[usize; 3]; 2]; 2] = [[[0, 1, 2], [1, 3, 2]], [[0, 1, 3], [0, 3, 2]]];
const CORNERS: [UVec2; 4] = [UVec2::new(0, 0), UVec2::new(0, 1), UVec2::new(1, 0), UVec2::new(1, 1)];

/// The ground under a point.
#[derive(Clone, Copy, Debug)]
pub struct Ground {
    pub height: f32,
    pub normal: Vec3,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Square {
    /// An index into `CUTS`.
    cut: u8,
    present: [bool; 2],
    surfaces: [u8; 2],
    /// Its highest corner.
    pub top: f32,
}

pub struct Terrain {
    size: Vec2,
    /// Squares along each side.
    pub(super) count: UVec2,
    /// The size of a square.
    pub(super) step: Vec2,
    /// One for each corner, row by row.
    heights: Vec<f32>,
    squares: Vec<Square>,
    lowest: f32,
    pub(super) highest: f32,
}

impl Terrain {
    pub(super) fn new(map: &MapFile, rules: &Rules) -> Self {
        let size = Vec2::from(map.size);
        let count = (size / map.facet).round().as_uvec2().max(UVec2::ONE);
        let heights = vec![0.0; (count + 1).element_product() as usize];
        let squares = vec![Square::default(); count.element_product() as usize];
        let mut terrain =
            Self { size, count, step: size / count.as_vec2(), heights, squares, lowest: 0.0, highest: 0.0 };
        let solid = terrain.shape(map);
        terrain.cut(&solid);
        terrain.paint(map, rules);
        (terrain.lowest, terrain.highest) =
            terrain.heights.iter().fold((f32::MAX, f32::MIN), |(low, high), &y| (low.min(y), high.max(y)));
        terrain
    }

    /// Sets the heights, and returns which corners have ground.
    fn shape(&mut self, map: &MapFile) -> Vec<bool> {
        let in_outline =
            |corner| map.outline.as_ref().is_none_or(|outline| outline.distance(self.place(corner)) <= 1e-3);
        let mut solid: Vec<bool> = cells(UVec2::ZERO, self.count + 1).map(in_outline).collect();
        for shape in &map.terrain {
            for corner in self.within(shape.bounds(), self.count + 1) {
                let index = self.corner_index(corner);
                let point = self.place(corner);
                self.heights[index] = shape.apply(point, self.heights[index]);
                solid[index] &= !matches!(shape, Shape::Hole { area } if area.distance(point) < -1e-3);
            }
        }
        solid
    }

    fn cut(&mut self, solid: &[bool]) {
        for (index, at) in cells(UVec2::ZERO, self.count).enumerate() {
            let corners = CORNERS.map(|corner| self.corner_index(at + corner));
            let y = corners.map(|i| self.heights[i]);
            let solid = corners.map(|i| solid[i]);
            // Cut between two corners that have ground, and along a cliff rather than across it.
            let cut = match (solid[1] && solid[2], solid[0] && solid[3]) {
                (true, true) if ((y[0] - y[3]).abs() - (y[1] - y[2]).abs()).abs() < 0.05 => (at.x + at.y) % 2 == 0,
                (true, true) => (y[0] - y[3]).abs() < (y[1] - y[2]).abs(),
                (_, second) => second,
            };
            let present = CUTS[usize::from(cut)].map(|triangle| triangle.iter().all(|&corner| solid[corner]));
            self.squares[index] =
                Square { cut: cut.into(), present, surfaces: [0; 2], top: y.into_iter().fold(f32::MIN, f32::max) };
        }
    }

    fn paint(&mut self, map: &MapFile, rules: &Rules) {
        let index_of =
            |name: &str| rules.surface_names().position(|surface| same_name(surface, name)).unwrap_or(0) as u8;
        let everywhere = map.surface.as_deref().map_or(0, index_of);
        for square in &mut self.squares {
            square.surfaces = [everywhere; 2];
        }
        for patch in &map.surfaces {
            let surface = index_of(&patch.surface);
            for (at, half) in self.within(patch.area.bounds(), self.count).flat_map(|at| [(at, 0), (at, 1)]) {
                let middle = self.corners(at, half).into_iter().sum::<Vec3>() / 3.0;
                if patch.area.distance(Vec2::new(middle.x, middle.z)) <= 0.0 {
                    self.squares[(at.y * self.count.x + at.x) as usize].surfaces[half] = surface;
                }
            }
        }
    }

    /// The grid positions, below `limit`, that cover a box.
    fn within(&self, (min, max): (Vec2, Vec2), limit: UVec2) -> impl Iterator<Item = UVec2> + use<> {
        cells(self.to_grid(min).as_uvec2().min(limit), (self.to_grid(max) + 2.0).as_uvec2().min(limit))
    }

    /// From west to east, and from north to south.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn lowest(&self) -> f32 {
        self.lowest
    }

    pub(super) fn to_grid(&self, point: Vec2) -> Vec2 {
        (point + self.size / 2.0) / self.step
    }

    fn place(&self, corner: UVec2) -> Vec2 {
        corner.as_vec2() * self.step - self.size / 2.0
    }

    fn corner_index(&self, corner: UVec2) -> usize {
        (corner.y * (self.count.x + 1) + corner.x) as usize
    }

    pub(super) fn square(&self, at: UVec2) -> &Square {
        &self.squares[(at.y * self.count.x + at.x) as usize]
    }

    fn corners(&self, at: UVec2, half: usize) -> [Vec3; 3] {
        CUTS[usize::from(self.square(at).cut)][half].map(|corner| {
            let place = self.place(at + CORNERS[corner]);
            let corner = at + CORNERS[corner];
            Vec3::new(place.x, self.heights[self.corner_index(corner)], place.y)
        })
    }

    /// One half of a square, if there is ground there.
    pub(super) fn triangle(&self, at: UVec2, half: usize) -> Option<[Vec3; 3]> {
        self.square(at).present[half].then(|| self.corners(at, half))
    }

    /// Every triangle, anticlockwise from above, with its surface.
    pub fn triangles(&self) -> impl Iterator<Item = ([Vec3; 3], u8)> {
        let halves = cells(UVec2::ZERO, self.count).flat_map(|at| [(at, 0), (at, 1)]);
        halves.filter_map(|(at, half)| Some((self.triangle(at, half)?, self.square(at).surfaces[half])))
    }

    /// The square and the half of it that `point` is in.
    fn locate(&self, point: Vec2) -> Option<(UVec2, usize)> {
        let grid = self.to_grid(point);
        if !(grid.cmpge(Vec2::ZERO).all() && grid.cmplt(self.count.as_vec2()).all()) {
            return None;
        }
        let at = grid.as_uvec2();
        let within = grid - at.as_vec2();
        let second = if self.square(at).cut == 0 { within.x + within.y > 1.0 } else { within.x > within.y };
        Some((at, second.into()))
    }

    /// `None` off the map and over a hole.
    pub fn ground(&self, point: Vec2) -> Option<Ground> {
        let (at, half) = self.locate(point)?;
        let [a, b, c] = self.triangle(at, half)?;
        let normal = (b - a).cross(c - a).normalize();
        Some(Ground { height: a.y - (normal.x * (point.x - a.x) + normal.z * (point.y - a.z)) / normal.y, normal })
    }

    /// An index into the rules' surfaces.
    pub fn surface(&self, point: Vec2) -> u8 {
        self.locate(point).map_or(0, |(at, half)| self.square(at).surfaces[half])
    }

    pub(super) fn collider(&self) -> SharedShape {
        let corners = self.count + 1;
        let heights =
            Array2::from_fn(corners.y as usize, corners.x as usize, |z, x| self.heights[z * corners.x as usize + x]);
        // Without the flag, a hull catches on the edges between triangles.
        let mut field = HeightField::with_flags(
            heights,
            Vec3::new(self.size.x, 1.0, self.size.y),
            HeightFieldFlags::FIX_INTERNAL_EDGES,
        );
        for at in cells(UVec2::ZERO, self.count) {
            let square = self.square(at);
            let mut status = HeightFieldCellStatus::empty();
            status.set(HeightFieldCellStatus::ZIGZAG_SUBDIVISION, square.cut == 1);
            status.set(HeightFieldCellStatus::LEFT_TRIANGLE_REMOVED, !square.present[0]);
            status.set(HeightFieldCellStatus::RIGHT_TRIANGLE_REMOVED, !square.present[1]);
            field.set_cell_status(at.y as usize, at.x as usize, status);
        }
        SharedShape::new(field)
    }
}

/// Every position from `min` up to `max`, row by row.
pub(super) fn cells(min: UVec2, max: UVec2) -> impl Iterator<Item = UVec2> {
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| UVec2::new(x, y)))
}
