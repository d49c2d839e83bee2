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
    /// Whether what is added now shines by itself, whatever the light.
    glowing: bool,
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
        Self { glowing: true, ..default() }
    }

    /// Adds parts that glow.
    pub fn glow(&mut self, add: impl FnOnce(&mut Self)) {
        let before = std::mem::replace(&mut self.glowing, true);
        add(self);
        self.glowing = before;
    }

    /// Seen from the side on which its corners run anticlockwise.
    pub fn triangle(&mut self, corners: [Vec3; 3], colours: [Color; 3]) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(Vec3::Y);
        self.positions.extend(corners);
        self.normals.extend([normal; 3]);
        self.colours.extend(
            colours.map(|colour| if self.glowing { colour.with_alpha(0.0) } else { colour }.to_linear().to_f32_array()),
        );
    }

    /// A flat, convex polygon, seen from the side on which its corners run anticlockwise.
    pub fn polygon(&mut self, corners: &[Vec3], colour: Color) {
        for pair in corners.windows(2).skip(1) {
            self.triangle([corners[0], pair[0], pair[1]], [colour; 3]);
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

    /// Adds another model at a place, with its colours dulled and its lamps out.
    pub fn add_burnt(&mut self, other: Self, place: Transform) {
        self.positions.extend(other.positions.into_iter().map(|position| place * position));
        self.normals.extend(other.normals.into_iter().map(|normal| place.rotation * normal));
        let dull = |[red, green, blue, _]: [f32; 4]| [red.min(0.09), green.min(0.075), blue.min(0.07), 1.0];
        self.colours.extend(other.colours.into_iter().map(dull));
    }

    pub fn into_mesh(mut self) -> Mesh {
        // The engine refuses a mesh with nothing in it.
        if self.positions.is_empty() {
            self.triangle([Vec3::ZERO; 3], [Color::NONE; 3]);
        }
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
    }
}
