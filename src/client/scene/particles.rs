//! A fixed pool of lumps that fly, swell and shrink. Every effect is made of them, so however wild
//! the fight, no entity, mesh or material is added.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::model::Model;
use super::{Workshop, shown};
use crate::client::palette::hex;
use crate::client::settings::Preset;
use crate::client::view::View;

#[derive(Clone, Copy)]
pub enum Stuff {
    Flash,
    Fire,
    Smoke,
    Soot,
    Dust,
    Debris,
    Sparkle,
}

/// For each kind of stuff: its colour, whether it glows, its share of the pool, its upward
/// acceleration, and its drag.
const STUFFS: [(u32, bool, usize, f32, f32); 7] = [
    (0xfff2b0, true, 90, 0.0, 4.0),
    (0xff8a24, true, 110, 4.0, 4.5),
    (0xffffff, false, 220, 1.8, 2.5),
    (0x66646c, false, 150, 3.5, 2.2),
    (0xfbeed0, false, 160, 0.6, 3.0),
    (0x33343a, false, 90, -20.0, 0.2),
    (0xd6f8ff, true, 70, 5.0, 2.0),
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

/// For each kind of stuff, its particles and the next to reuse. When all are in use, the oldest goes.
#[derive(Resource)]
pub struct Particles(Vec<(Vec<Particle>, usize)>);

#[derive(Component)]
pub struct Slot(usize, usize);

impl Particles {
    pub fn add(&mut self, stuff: Stuff, particle: Particle) {
        let (pool, next) = &mut self.0[stuff as usize];
        pool[*next] = particle;
        *next = (*next + 1) % pool.len();
    }
}

pub fn build(mut workshop: Workshop) {
    let thinned = if *workshop.preset == Preset::Low { 3 } else { 1 };
    for (stuff, (tint, glows, count, ..)) in STUFFS.into_iter().enumerate() {
        let mut model = if glows { Model::glowing() } else { Model::default() };
        model.lump(Vec3::ZERO, Vec3::ONE, hex(tint));
        let drawn = workshop.plain(model);
        for index in 0..count / thinned {
            workshop.spawn((Slot(stuff, index), drawn.clone(), Visibility::Hidden, NotShadowCaster));
        }
    }
    workshop.commands.insert_resource(Particles(
        STUFFS.iter().map(|stuff| (vec![Particle::default(); stuff.2 / thinned], 0)).collect(),
    ));
}

pub fn update(
    view: Res<View>,
    mut particles: ResMut<Particles>,
    mut slots: Query<(&Slot, &mut Transform, &mut Visibility)>,
) {
    for (&Slot(stuff, index), mut transform, mut visibility) in &mut slots {
        let (particle, (.., lift, drag)) = (&mut particles.0[stuff].0[index], STUFFS[stuff]);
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
