//! Fire, smoke, sparks and the like: sprites that fly, swell and fade. However wild the fight, their number is capped.

use std::collections::VecDeque;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};

use crate::client::settings::Preset;
use crate::sim::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Flash,
    Fire,
    Spark,
    Ring,
    Glitter,
    Smoke,
    Soot,
    Dust,
    Spray,
    Debris,
    Confetti,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Soft, with an uneven outline.
    Puff,
    /// The same, with a firmer edge, which is redder than its middle.
    Flame,
    Glow,
    Ring,
    /// A hard-edged flake that tumbles.
    Flake,
}

pub struct Look {
    pub shape: Shape,
    /// Linear, at its birth and at its end. Above 1, it blooms.
    pub colours: [Vec3; 2],
    /// How much of it shows at most, and how much of that hides what is behind it, at its birth and at its end.
    pub strength: f32,
    pub cover: [f32; 2],
    /// Its size at its birth, as a share of that at its end.
    pub born: f32,
    /// It is drawn out along as much of its path as it covers in this many seconds.
    pub streak: f32,
    /// Its upward acceleration.
    lift: f32,
    drag: f32,
}

const PUFF: Look = Look {
    shape: Shape::Puff,
    colours: [Vec3::ONE; 2],
    strength: 0.3,
    cover: [1.0; 2],
    born: 0.35,
    streak: 0.0,
    lift: 1.5,
    drag: 2.5,
};
const GLOW: Look = Look { shape: Shape::Glow, strength: 1.0, cover: [0.35; 2], born: 1.0, lift: 0.0, ..PUFF };
const FLAKE: Look = Look { shape: Shape::Flake, strength: 1.0, born: 1.0, lift: -22.0, drag: 0.3, ..PUFF };

impl Kind {
    pub fn look(self) -> Look {
        let fading = |first: [f32; 3], last: [f32; 3]| [first.into(), last.into()];
        let steady = |brightness: f32| [Vec3::splat(brightness); 2];
        match self {
            Self::Flash => {
                Look { colours: fading([3.0, 2.3, 0.8], [1.6, 0.6, 0.05]), born: 0.7, cover: [0.8; 2], ..GLOW }
            }
            Self::Fire => Look {
                shape: Shape::Flame,
                colours: fading([2.0, 1.15, 0.1], [0.3, 0.025, 0.004]),
                strength: 1.0,
                cover: [0.95, 1.0],
                born: 0.5,
                lift: 7.0,
                drag: 4.5,
                ..PUFF
            },
            Self::Spark => Look {
                colours: fading([3.0, 2.2, 0.5], [1.8, 0.5, 0.03]),
                cover: [1.0; 2],
                streak: 0.035,
                lift: -16.0,
                drag: 1.2,
                ..GLOW
            },
            Self::Ring => Look { shape: Shape::Ring, colours: steady(1.4), born: 0.15, cover: [0.6; 2], ..GLOW },
            Self::Glitter => Look { colours: steady(2.2), cover: [1.0; 2], streak: 0.03, lift: 5.0, ..GLOW },
            Self::Smoke => Look { colours: steady(0.85), ..PUFF },
            Self::Soot => Look { colours: fading([0.015; 3], [0.09; 3]), strength: 0.62, lift: 4.5, drag: 1.6, ..PUFF },
            Self::Dust => Look { strength: 0.34, lift: 0.7, drag: 3.0, ..PUFF },
            Self::Spray => Look { strength: 0.85, born: 0.45, lift: -17.0, drag: 0.5, ..PUFF },
            Self::Debris => Look { colours: steady(1.0), ..FLAKE },
            Self::Confetti => Look { lift: -5.0, drag: 1.7, ..FLAKE },
        }
    }

    /// Whether it is there only to be seen through.
    pub fn is_haze(self) -> bool {
        matches!(self, Self::Smoke | Self::Soot | Self::Dust)
    }
}

#[derive(Clone, Copy)]
pub struct Particle {
    pub kind: Kind,
    pub at: Vec3,
    pub velocity: Vec3,
    /// Its largest radius.
    pub size: f32,
    /// What its kind's colour is multiplied by.
    pub tint: Vec3,
    /// From 1 to 50. It sets its outline and its spin.
    pub seed: f32,
    /// Seconds.
    pub life: f32,
    pub age: f32,
}

/// Particles that start together. Each is a little off the size and the life that are given.
#[derive(Clone, Copy)]
pub struct Burst {
    pub kind: Kind,
    pub at: Vec3,
    pub count: u32,
    pub size: f32,
    pub life: f32,
    /// The velocity that they share, and the speed at which they fly apart.
    pub drift: Vec3,
    pub scatter: f32,
    pub tint: Vec3,
}

impl Burst {
    /// A single one that stays where it is.
    pub fn one(kind: Kind, at: Vec3, size: f32, life: f32) -> Self {
        Self { kind, at, count: 1, size, life, drift: Vec3::ZERO, scatter: 0.0, tint: Vec3::ONE }
    }

    pub fn times(self, count: u32, scatter: f32) -> Self {
        Self { count, scatter, ..self }
    }

    pub fn drifting(self, drift: Vec3) -> Self {
        Self { drift, ..self }
    }

    pub fn tinted(self, tint: Color) -> Self {
        Self { tint: tint.to_linear().to_vec3(), ..self }
    }
}

#[derive(Resource)]
pub struct Particles {
    /// Oldest first. When there is no room, the oldest goes.
    pub all: VecDeque<Particle>,
    /// Those that are given again in each frame, such as the glow round a shell.
    pub halos: Vec<Particle>,
    most: usize,
    /// The share of each burst that is made.
    density: f32,
    rng: Rng,
}

impl Particles {
    pub fn new(preset: Preset) -> Self {
        let (most, density) = match preset {
            Preset::Low => (400, 0.5),
            Preset::Medium => (800, 0.7),
            Preset::High => (2400, 1.0),
        };
        Self { all: VecDeque::new(), halos: Vec::new(), most, density, rng: Rng::seed_from_u64(0) }
    }

    pub fn emit(&mut self, burst: Burst) {
        let Burst { kind, at, size, life, drift, scatter, tint, .. } = burst;
        for _ in 0..(burst.count as f32 * self.density).ceil() as u32 {
            let mut between = |low: f32, high: f32| self.rng.random_range(low..high);
            let way = Vec3::new(between(-1.0, 1.0), between(-0.6, 1.0), between(-1.0, 1.0)).clamp_length_max(1.0);
            let unevenness = f32::from(scatter > 0.0);
            self.all.push_back(Particle {
                kind,
                at: at + way * size * 0.4 * unevenness,
                velocity: drift + way * scatter,
                size: size * (1.0 + between(-0.35, 0.1) * unevenness),
                tint,
                seed: between(1.0, 50.0),
                life: life * (1.0 + between(-0.3, 0.2) * unevenness),
                age: 0.0,
            });
        }
        self.all.drain(..self.all.len().saturating_sub(self.most));
    }

    /// Emits `burst` `rate` times a second, for `seconds`.
    pub fn stream(&mut self, burst: Burst, rate: f32, seconds: f32) {
        for _ in 0..self.times(rate, seconds) {
            self.emit(burst);
        }
    }

    /// How many times something that happens `rate` times a second does so in `seconds`.
    pub fn times(&mut self, rate: f32, seconds: f32) -> u32 {
        (rate * self.density * seconds.min(0.2) + self.rng.random::<f32>()) as u32
    }

    /// From -1 to 1.
    pub fn chance(&mut self) -> f32 {
        self.rng.random_range(-1.0..1.0)
    }

    pub fn halo(&mut self, at: Vec3, size: f32, tint: Vec3) {
        self.halos.push(Particle {
            kind: Kind::Flash,
            at,
            velocity: Vec3::ZERO,
            size,
            tint,
            seed: 1.0,
            life: 1.0,
            age: 0.2,
        });
    }

    pub fn fly(&mut self, seconds: f32) {
        for particle in &mut self.all {
            let Look { lift, drag, .. } = particle.kind.look();
            // However slow the frame, a new particle is seen once.
            let passed = if particle.age == 0.0 { seconds.min(particle.life * 0.25) } else { seconds };
            particle.age += passed;
            particle.velocity = (particle.velocity + Vec3::Y * lift * passed) * (-drag * passed).exp();
            particle.at += particle.velocity * passed;
        }
        self.all.retain(|particle| particle.age < particle.life);
    }
}
