//! A fixed pool of lumps that fly, swell and shrink. Every effect is made of them, so however wild
//! the fight, no entity, mesh or material is added.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::Model;
use super::builder::{SceneBuilder, shown};
use crate::client::playback::View;
use crate::client::playback::palette::hex;
use crate::client::settings::Preset;

#[derive(Clone, Copy)]
pub enum ParticleKind {
    Flash,
    Fire,
    Smoke,
    Soot,
    Dust,
    Debris,
    Sparkle,
}

struct Look {
    colour: u32,
    glows: bool,
    /// Its share of the pool.
    count: usize,
    /// Its upward acceleration.
    lift: f32,
    drag: f32,
}

/// By kind.
const LOOKS: [Look; 7] = [
    Look { colour: 0xfff2b0, glows: true, count: 90, lift: 0.0, drag: 4.0 },
    Look { colour: 0xff8a24, glows: true, count: 110, lift: 4.0, drag: 4.5 },
    Look { colour: 0xffffff, glows: false, count: 220, lift: 1.8, drag: 2.5 },
    Look { colour: 0x66646c, glows: false, count: 150, lift: 3.5, drag: 2.2 },
    Look { colour: 0xfbeed0, glows: false, count: 160, lift: 0.6, drag: 3.0 },
    Look { colour: 0x33343a, glows: false, count: 90, lift: -20.0, drag: 0.2 },
    Look { colour: 0xd6f8ff, glows: true, count: 70, lift: 5.0, drag: 2.0 },
];

#[derive(Clone, Copy, Default)]
pub struct Particle {
    pub at: Vec3,
    pub velocity: Vec3,
    /// Its largest radius.
    pub size: f32,
    /// Seconds.
    pub life: f32,
    pub age: f32,
}

/// For each kind, its particles and the next to reuse. When all are in use, the oldest goes.
#[derive(Resource)]
pub struct Particles(Vec<(Vec<Particle>, usize)>);

#[derive(Component)]
pub struct Slot(usize, usize);

impl Particles {
    pub fn add(&mut self, kind: ParticleKind, particle: Particle) {
        let (pool, next) = &mut self.0[kind as usize];
        pool[*next] = particle;
        *next = (*next + 1) % pool.len();
    }
}

pub fn build(mut builder: SceneBuilder) {
    let thinned = if *builder.preset == Preset::Low { 3 } else { 1 };
    for (kind, Look { colour, glows, count, .. }) in LOOKS.into_iter().enumerate() {
        let mut model = if glows { Model::glowing() } else { Model::default() };
        model.lump(Vec3::ZERO, Vec3::ONE, hex(colour));
        let drawn = builder.plain(model);
        for index in 0..count / thinned {
            builder.spawn((Slot(kind, index), drawn.clone(), Visibility::Hidden, NotShadowCaster));
        }
    }
    builder.commands.insert_resource(Particles(
        LOOKS.iter().map(|look| (vec![Particle::default(); look.count / thinned], 0)).collect(),
    ));
}

pub fn update(
    view: Res<View>,
    mut particles: ResMut<Particles>,
    mut slots: Query<(&Slot, &mut Transform, &mut Visibility)>,
) {
    for (&Slot(kind, index), mut transform, mut visibility) in &mut slots {
        let particle = &mut particles.0[kind].0[index];
        let Look { lift, drag, .. } = LOOKS[kind];
        // However slow the frame, a new particle is seen once.
        let passed = if particle.age == 0.0 { view.passed.min(particle.life * 0.3) } else { view.passed };
        particle.age += if view.cut { particle.life } else { passed };
        visibility.set_if_neq(shown(particle.age < particle.life));
        if particle.age < particle.life {
            particle.velocity = (particle.velocity + Vec3::Y * lift * passed) * (-drag * passed).exp();
            particle.at += particle.velocity * passed;
            let share = particle.age / particle.life;
            let size = particle.size * (0.4 + share * 4.0).min(1.0) * (1.0 - share * share);
            let tumble = Quat::from_euler(EulerRot::XYZ, index as f32 + share * 2.0, index as f32 * 2.3, share);
            *transform = Transform { translation: particle.at, rotation: tumble, scale: Vec3::splat(size) };
        }
    }
}
