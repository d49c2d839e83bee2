//! Drawing the particles, as one mesh that is made anew each frame. What is in the way of a player's aim is thinned.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use super::builder::SceneBuilder;
use super::firelight::Fires;
use super::particles::{Kind, Particle, Particles, Shape};
use crate::client::camera::CameraPoses;
use crate::client::playback::View;
use crate::client::players::Rig;
use crate::client::settings::Settings;

/// Within the first of these many radians of a line of aim, a particle is at its thinnest. Past the second it is whole.
const AIM_CONE: [f32; 2] = [0.05, 0.17];

/// What is left there of smoke and dust, and of fire.
const THINNED_HAZE: f32 = 0.06;
const THINNED_FIRE: f32 = 0.7;

/// A particle starts to go when its radius is the first of these shares of its distance, and is gone at the second. It
/// would fill the picture.
const TOO_NEAR: [f32; 2] = [0.22, 0.42];

/// What the shader takes for a flame, in place of the size of a hole.
const FLAME: f32 = -20.0;

/// With reduced flashing, a flash has this share of its strength.
const REDUCED: f32 = 0.2;

#[derive(Component)]
pub struct Sprites;

pub fn build(mut builder: SceneBuilder) {
    let mesh = Mesh3d(builder.meshes.add(Sheet::default().into_mesh()));
    let paint = MeshMaterial3d(builder.paints.sprite.clone());
    builder.spawn((Sprites, mesh, paint, NotShadowCaster, NoFrustumCulling));
    builder.commands.insert_resource(Particles::new(*builder.preset));
    builder.commands.insert_resource(Fires::default());
}

/// The attributes of the shader's `Corner`.
#[derive(Default)]
struct Sheet {
    positions: Vec<Vec3>,
    shapes: Vec<Vec3>,
    across: Vec<Vec2>,
    poses: Vec<Vec2>,
    streaks: Vec<Vec4>,
    colours: Vec<Vec4>,
}

impl Sheet {
    fn add(&mut self, particle: &Particle, radius: f32, strength: f32) {
        let look = particle.kind.look();
        let share = particle.age / particle.life;
        let (shape, spin) = match look.shape {
            Shape::Puff => (Vec3::new(1.5, -9.0, particle.seed), 0.5),
            Shape::Flame => (Vec3::new(2.6, FLAME, particle.seed), 0.9),
            Shape::Glow => (Vec3::new(1.15, -9.0, 0.0), 0.0),
            Shape::Ring => (Vec3::new(7.0, 0.62, 0.0), 0.0),
            Shape::Flake => (Vec3::new(9.0, -9.0, 0.0), 9.0),
        };
        let angle = particle.seed + particle.age * spin * (particle.seed - 25.0).signum();
        // A flake is the middle of a square, and is as wide as the side of it that is turned to the camera.
        let (corner, radius) = match look.shape {
            Shape::Flake => (Vec2::new(0.62, 0.62 * (angle * 1.3).sin().abs().max(0.3)), radius / 0.62),
            _ => (Vec2::ONE, radius),
        };
        // Fire cools quickly at first.
        let colour = look.colours[0].lerp(look.colours[1], 1.0 - (1.0 - share).powf(1.7)) * particle.tint;
        for side in [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)] {
            self.positions.push(particle.at);
            self.shapes.push(shape);
            self.across.push(side * corner);
            self.poses.push(Vec2::new(radius, angle));
            self.streaks.push((particle.velocity * look.streak).extend(strength));
            self.colours.push(colour.extend(look.cover[0].lerp(look.cover[1], share)));
        }
    }

    fn into_mesh(mut self) -> Mesh {
        // The engine refuses a mesh with nothing in it.
        if self.positions.is_empty() {
            let (at, velocity, tint) = Default::default();
            let nothing = Particle { kind: Kind::Flash, at, velocity, size: 0.0, tint, seed: 1.0, life: 1.0, age: 0.0 };
            self.add(&nothing, 0.0, 0.0);
        }
        let corners =
            (0..self.positions.len() as u32).step_by(4).flat_map(|first| [0, 1, 2, 0, 2, 3].map(|n| first + n));
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_indices(Indices::U32(corners.collect()))
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.shapes)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.across)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, self.poses)
            .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, self.streaks)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
    }
}

/// From 0 at the first of two values to 1 at the second.
fn between([from, to]: [f32; 2], value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// How much is left of a particle of this radius, for a camera at `eye` whose player aims at `aim`.
fn left_by_aim(particle: &Particle, radius: f32, eye: Vec3, aim: Vec3) -> f32 {
    let thinnest = match particle.kind {
        kind if kind.is_haze() => THINNED_HAZE,
        Kind::Fire | Kind::Flash | Kind::Spray => THINNED_FIRE,
        _ => return 1.0,
    };
    let toward = particle.at - eye;
    if toward.length() > eye.distance(aim) + radius + 4.0 {
        return 1.0;
    }
    let off = toward.angle_between(aim - eye) - radius / toward.length() * 0.6;
    thinnest.lerp(1.0, between(AIM_CONE, off))
}

pub fn update(
    view: Res<View>,
    settings: Res<Settings>,
    cameras: Res<CameraPoses>,
    rigs: Query<&Rig>,
    mesh: Single<&Mesh3d, With<Sprites>>,
    mut particles: ResMut<Particles>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    particles.fly(view.passed);
    let aims: Vec<_> = rigs.iter().filter_map(|rig| Some((rig.eye.translation, rig.aim_point?))).collect();
    let mut far_first: Vec<(f32, &Particle)> = particles
        .all
        .iter()
        .chain(&particles.halos)
        .map(|particle| (cameras.distance(particle.at), particle))
        .collect();
    far_first.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut sheet = Sheet::default();
    for (distance, particle) in far_first {
        let look = particle.kind.look();
        let share = particle.age / particle.life;
        let radius = particle.size * look.born.lerp(1.0, 1.0 - (1.0 - share).powi(3));
        let fades_from = match look.shape {
            Shape::Flake => 0.85,
            Shape::Flame => 0.6,
            _ => 0.4,
        };
        let mut strength = look.strength * (1.0 - between([fades_from, 1.0], share));
        if particle.kind.is_haze() {
            strength *= between([-0.02, 0.12], share);
        }
        if settings.reduce_flashing && matches!(particle.kind, Kind::Flash | Kind::Ring) {
            strength *= REDUCED;
        }
        strength *=
            1.0 - between(TOO_NEAR, radius / distance.max(0.01) * if particle.kind.is_haze() { 1.0 } else { 0.6 });
        strength *= aims.iter().map(|&(eye, aim)| left_by_aim(particle, radius, eye, aim)).fold(1.0, f32::min);
        if strength > 0.015 {
            sheet.add(particle, radius, strength);
        }
    }
    Ok(meshes.insert(&mesh.0, sheet.into_mesh())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_puffs_of_the_thickest_smoke_on_the_line_of_aim_let_most_of_the_target_through() {
        let soot =
            |at| Particle { kind: Kind::Soot, at, velocity: at, size: 2.0, tint: at, seed: 1.0, life: 1.0, age: 0.3 };
        let left = |at| left_by_aim(&soot(at), 2.0, Vec3::ZERO, Vec3::Z * 30.0);
        let cover = Kind::Soot.look().strength * left(Vec3::new(1.5, 0.0, 20.0));
        assert!((1.0 - cover).powi(10) > 0.65, "{cover}");
        assert_eq!([Vec3::new(9.0, 0.0, 20.0), Vec3::Z * 50.0].map(left), [1.0; 2], "smoke elsewhere is whole");
    }
}
