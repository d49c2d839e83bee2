//! Building flat-shaded meshes out of simple convex solids.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

#[derive(Default)]
pub struct Model {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
    /// The shader's `marks`.
    marks: Vec<Vec2>,
    /// If what is added now glows, whatever the light: how many times its colour that is.
    glow: Option<f32>,
    /// What is added now has these.
    pub obstacle: Option<usize>,
    pub texture: Texture,
}

/// What moves over a surface. `surfaces.wgsl` has the same numbers.
#[derive(Clone, Copy, Default)]
pub enum Texture {
    #[default]
    None = 0,
    Storm = 1,
    Surf = 2,
    Lava = 3,
}

/// What shines is this many times as bright as its colour, so that it blooms.
const SHINE: f32 = 3.0;

/// Cuts a flat polygon where `side` changes sign: the part where it is 0 or less, and the rest.
pub fn split(polygon: &[Vec3], side: impl Fn(Vec3) -> f32) -> [Vec<Vec3>; 2] {
    let mut parts = [Vec::new(), Vec::new()];
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let here = side(from);
        let there = side(to);
        parts[usize::from(here > 0.0)].push(from);
        if (here > 0.0) != (there > 0.0) {
            for part in parts.iter_mut() {
                part.push(from.lerp(to, here / (here - there)));
            }
        }
    }
    parts
}

/// A number from -1 to 1 that is always the same for one place.
pub fn noise(at: Vec3) -> f32 {
    let bytes = (at * 16.0).round().as_ivec3().to_array().map(i32::to_le_bytes);
    (xxhash_rust::xxh3::xxh3_64(bytes.as_flattened()) >> 40) as f32 / (1 << 23) as f32 - 1.0
}

/// The point `share` of the way round a level circle.
pub fn around(share: f32, radius: f32, y: f32) -> Vec3 {
    let spoke = Vec2::from_angle(share * TAU) * radius;
    Vec3::new(spoke.x, y, spoke.y)
}

/// `colour`, brighter or darker by a share.
pub fn shade(colour: Color, by: f32) -> Color {
    (colour.to_linear() * (1.0 + by)).with_alpha(1.0).into()
}

impl Model {
    pub fn glowing() -> Self {
        Self { glow: Some(1.0), ..default() }
    }

    /// Adds parts that glow.
    pub fn glow(&mut self, add: impl FnOnce(&mut Self)) {
        self.add_glowing(1.0, add);
    }

    /// Adds parts that glow more brightly than white.
    pub fn shine(&mut self, add: impl FnOnce(&mut Self)) {
        self.add_glowing(SHINE, add);
    }

    fn add_glowing(&mut self, brightness: f32, add: impl FnOnce(&mut Self)) {
        let before = self.glow.replace(brightness);
        add(self);
        self.glow = before;
    }

    /// The corners of all its triangles.
    pub fn points(&self) -> &[Vec3] {
        &self.positions
    }

    /// Seen from the side on which its corners run anticlockwise.
    pub fn triangle(&mut self, corners: [Vec3; 3], colours: [Color; 3]) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(Vec3::Y);
        self.positions.extend(corners);
        // Rounded, so that all the triangles of a face have the very same.
        self.normals.extend([(normal * 1024.0).round() / 1024.0; 3]);
        self.marks
            .extend([Vec2::new(self.obstacle.map_or(0.0, |index| index as f32 + 1.0), self.texture as u8 as f32); 3]);
        self.colours.extend(colours.map(|colour| match self.glow {
            Some(brightness) => (colour.to_linear() * brightness).with_alpha(0.0).to_f32_array(),
            None => colour.to_linear().to_f32_array(),
        }));
    }

    /// A flat, convex polygon, seen from the side on which its corners run anticlockwise.
    pub fn polygon(&mut self, corners: &[Vec3], colour: Color) {
        for pair in corners.windows(2).skip(1) {
            self.triangle([corners[0], pair[0], pair[1]], [colour; 3]);
        }
    }

    /// The same, with a colour for each corner.
    pub fn blended_polygon(&mut self, corners: &[Vec3], colour_at: impl Fn(Vec3) -> Color) {
        for pair in corners.windows(2).skip(1) {
            let triangle = [corners[0], pair[0], pair[1]];
            self.triangle(triangle, triangle.map(&colour_at));
        }
    }

    /// A polygon that faces away from `inside`.
    fn face(&mut self, corners: &[Vec3], inside: Vec3, colour: Color) {
        // A cone's tip has faces with no area.
        for pair in
            corners[1..].windows(2).filter(|pair| pair[0] != pair[1] && pair[0] != corners[0] && pair[1] != corners[0])
        {
            let outward = (pair[0] - corners[0]).cross(pair[1] - corners[0]).dot(corners[0] - inside) >= 0.0;
            self.triangle(
                if outward { [corners[0], pair[0], pair[1]] } else { [corners[0], pair[1], pair[0]] },
                [colour; 3],
            );
        }
    }

    /// The solid between two matching rings of corners.
    pub fn loft(&mut self, from: &[Vec3], to: &[Vec3], colour: Color) {
        let inside = from.iter().chain(to).sum::<Vec3>() / (2 * from.len()) as f32;
        for (this, next) in (0..from.len()).map(|index| (index, (index + 1) % from.len())) {
            self.face(&[from[this], from[next], to[next], to[this]], inside, colour);
        }
        self.face(from, inside, colour);
        self.face(to, inside, colour);
    }

    pub fn cuboid(&mut self, middle: Vec3, size: Vec3, colour: Color) {
        let ring = |y: f32| {
            [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, z)| middle + size * Vec3::new(x, y, z))
        };
        self.loft(&ring(-0.5), &ring(0.5), colour);
    }

    /// A cylinder or a cone between two points, with a radius at each.
    pub fn rod(&mut self, from: Vec3, to: Vec3, radii: [f32; 2], sides: u32, colour: Color) {
        let (u, v) = (to - from).normalize_or(Vec3::Y).any_orthonormal_pair();
        let spokes = || {
            (0..sides)
                .map(|side| Vec2::from_angle((side as f32 + 0.5) * TAU / sides as f32))
                .map(|spoke| u * spoke.x + v * spoke.y)
        };
        let ring = |middle: Vec3, radius: f32| -> Vec<Vec3> { spokes().map(|spoke| middle + spoke * radius).collect() };
        self.loft(&ring(from, radii[0]), &ring(to, radii[1]), colour);
    }

    /// An outline of `(z, y)` points, swept across from one `x` to another.
    pub fn slab(&mut self, outline: &[(f32, f32)], across: [f32; 2], colour: Color) {
        let [left, right]: [Vec<Vec3>; 2] = across.map(|x| outline.iter().map(|&(z, y)| Vec3::new(x, y, z)).collect());
        self.loft(&left, &right, colour);
    }

    /// A rough ball of twenty faces, each a slightly different shade.
    pub fn lump(&mut self, middle: Vec3, radii: Vec3, colour: Color) {
        let twist = noise(middle);
        let point = |step: i32| {
            let spoke = Vec2::from_angle(step as f32 * TAU / 10.0 + twist) * 0.894;
            middle + radii * Vec3::new(spoke.x, if step % 2 == 0 { 0.447 } else { -0.447 }, spoke.y)
        };
        for step in 0..10 {
            let pole = middle + Vec3::Y * if step % 2 == 0 { radii.y } else { -radii.y };
            for face in [[point(step), point(step + 1), point(step + 2)], [point(step), pole, point(step + 2)]] {
                self.face(&face, middle, shade(colour, noise(face[0] + face[1]) * 0.08));
            }
        }
    }

    /// Adds another model at a place.
    pub fn add(&mut self, other: Self, place: Transform) {
        self.positions.extend(other.positions.into_iter().map(|position| place * position));
        self.normals.extend(other.normals.into_iter().map(|normal| place.rotation * normal));
        self.marks.extend(other.marks);
        self.colours.extend(other.colours);
    }

    /// With its colours dulled and its lamps out.
    pub fn burnt(mut self) -> Self {
        for [red, green, blue, lit] in &mut self.colours {
            *red = red.min(0.09);
            *green = green.min(0.075);
            *blue = blue.min(0.07);
            *lit = 1.0;
        }
        self
    }

    pub fn into_mesh(mut self) -> Mesh {
        // The engine refuses a mesh with nothing in it.
        if self.positions.is_empty() {
            self.triangle([Vec3::ZERO; 3], [Color::NONE; 3]);
        }
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.marks)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
    }
}
