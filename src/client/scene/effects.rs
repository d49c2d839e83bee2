//! What each event looks like, and the trails that tanks and rockets leave.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};

use super::particles::{Particle, ParticleKind, Particles};
use super::tank_model::barrel_length;
use crate::client::camera::CameraPoses;
use crate::client::playback::View;
use crate::client::players::{MainView, PlayerView};
use crate::content::WeaponKind;
use crate::sim::{Cause, Event, FlagChange, PropKind, Rng, ride_height};

/// Trails are left only within this many metres of the camera.
const TRAIL_RANGE: f32 = 90.0;

/// A tank smokes below this share of its life.
const SMOKING: f32 = 0.4;

struct Emitter<'a> {
    particles: &'a mut Particles,
    rng: &'a mut Rng,
}

struct Burst {
    count: u32,
    /// The speed at which its particles fly apart.
    scatter: f32,
    size: f32,
    life: f32,
}

impl Emitter<'_> {
    fn burst(&mut self, kind: ParticleKind, at: Vec3, drift: Vec3, Burst { count, scatter, size, life }: Burst) {
        for _ in 0..count {
            let mut between = |low: f32, high: f32| self.rng.random_range(low..high);
            let way = Vec3::new(between(-1.0, 1.0), between(-0.6, 1.0), between(-1.0, 1.0));
            let particle = Particle {
                at: at + way * size * 0.4,
                velocity: drift + way * scatter,
                size: size * between(0.6, 1.1),
                life: life * between(0.7, 1.2),
                age: 0.0,
            };
            self.particles.add(kind, particle);
        }
    }

    /// How many times something that happens `rate` times a second does so in `seconds`.
    fn times(&mut self, rate: f32, seconds: f32) -> u32 {
        (rate * seconds.min(0.2) + self.rng.random::<f32>()) as u32
    }

    fn explosion(&mut self, at: Vec3, radius: f32) {
        self.burst(
            ParticleKind::Flash,
            at,
            Vec3::ZERO,
            Burst { count: 3, scatter: radius, size: radius * 0.34, life: 0.22 },
        );
        self.burst(
            ParticleKind::Fire,
            at,
            Vec3::Y * 2.0,
            Burst { count: 9, scatter: radius * 1.7, size: radius * 0.23, life: 0.5 },
        );
        self.burst(
            ParticleKind::Soot,
            at,
            Vec3::Y * 3.0,
            Burst { count: 6, scatter: radius * 0.9, size: radius * 0.16, life: 1.1 },
        );
        self.burst(
            ParticleKind::Debris,
            at,
            Vec3::Y * 8.0,
            Burst { count: 6, scatter: radius * 1.4, size: radius * 0.035, life: 0.9 },
        );
    }

    fn show(&mut self, event: Event, view: &View) {
        let rules = &view.context.rules;
        match event {
            Event::Fired { tank, weapon, from, direction } => {
                let tank = view.now.tank(tank);
                // A guest can be told of a flash, and not of the tank behind it.
                let pivot = if tank.is_present() { tank.eye(rules) } else { from };
                let muzzle = pivot + direction * (barrel_length(tank.class(rules)) + 0.3);
                match rules.weapons[usize::from(weapon)].kind {
                    WeaponKind::Mine => {}
                    WeaponKind::Bullet => self.burst(
                        ParticleKind::Flash,
                        muzzle,
                        tank.velocity,
                        Burst { count: 1, scatter: 1.0, size: 0.36, life: 0.07 },
                    ),
                    WeaponKind::Shell | WeaponKind::Rocket => {
                        self.burst(
                            ParticleKind::Flash,
                            muzzle,
                            direction * 12.0,
                            Burst { count: 3, scatter: 3.0, size: 0.65, life: 0.13 },
                        );
                        self.burst(
                            ParticleKind::Smoke,
                            muzzle,
                            direction * 5.0,
                            Burst { count: 4, scatter: 2.5, size: 0.42, life: 0.6 },
                        );
                    }
                }
            }
            Event::Impact { weapon, at, normal } => match rules.weapons[usize::from(weapon)].splash {
                0.0 => {
                    self.burst(
                        ParticleKind::Flash,
                        at,
                        normal * 5.0,
                        Burst { count: 2, scatter: 6.0, size: 0.16, life: 0.18 },
                    );
                    self.burst(
                        ParticleKind::Dust,
                        at,
                        normal * 2.0,
                        Burst { count: 1, scatter: 1.0, size: 0.3, life: 0.4 },
                    );
                }
                radius => self.explosion(at, radius.min(12.0)),
            },
            Event::Died { cause: Cause::Fall, at, .. } => self.burst(
                ParticleKind::Smoke,
                at,
                Vec3::Y * 14.0,
                Burst { count: 22, scatter: 8.0, size: 1.3, life: 1.1 },
            ),
            Event::Died { at, .. } => {
                self.explosion(at, 8.0);
                self.burst(
                    ParticleKind::Soot,
                    at,
                    Vec3::Y * 5.0,
                    Burst { count: 9, scatter: 3.5, size: 1.3, life: 2.0 },
                );
                self.burst(
                    ParticleKind::Debris,
                    at,
                    Vec3::Y * 11.0,
                    Burst { count: 12, scatter: 8.0, size: 0.42, life: 1.4 },
                );
            }
            Event::Spawned { tank } => self.burst(
                ParticleKind::Sparkle,
                view.now.tank(tank).position,
                Vec3::ZERO,
                Burst { count: 14, scatter: 8.0, size: 0.2, life: 0.7 },
            ),
            Event::PickedUp { at, .. } => self.burst(
                ParticleKind::Sparkle,
                at,
                Vec3::Y * 3.0,
                Burst { count: 12, scatter: 6.0, size: 0.2, life: 0.6 },
            ),
            Event::Rammed { at } => self.burst(
                ParticleKind::Flash,
                at,
                Vec3::Y * 3.0,
                Burst { count: 9, scatter: 9.0, size: 0.14, life: 0.35 },
            ),
            Event::Flag { team, change: FlagChange::Captured, .. } => {
                if let Some(base) = view.now.objectives.flag_against(team) {
                    self.burst(
                        ParticleKind::Sparkle,
                        base.home + Vec3::Y * 3.0,
                        Vec3::Y * 8.0,
                        Burst { count: 40, scatter: 14.0, size: 0.35, life: 1.4 },
                    );
                }
            }
            Event::Damaged { tank, cause: Cause::Storm, .. } => self.burst(
                ParticleKind::Sparkle,
                view.now.tank(tank).position,
                Vec3::Y * 4.0,
                Burst { count: 4, scatter: 5.0, size: 0.16, life: 0.3 },
            ),
            Event::Bounced { at, .. } => self.burst(
                ParticleKind::Sparkle,
                at,
                Vec3::Y * 2.0,
                Burst { count: 12, scatter: 15.0, size: 0.17, life: 0.35 },
            ),
            Event::Broke { kind: PropKind::Barrel, at, .. } => {
                self.explosion(at, rules.barrels.splash.min(12.0));
                self.burst(
                    ParticleKind::Fire,
                    at,
                    Vec3::Y * 12.0,
                    Burst { count: 10, scatter: 4.0, size: 1.1, life: 0.7 },
                );
            }
            Event::Broke { at, .. } => {
                self.burst(
                    ParticleKind::Debris,
                    at,
                    Vec3::Y * 6.0,
                    Burst { count: 16, scatter: 7.0, size: 0.4, life: 1.0 },
                );
                self.burst(ParticleKind::Dust, at, Vec3::Y, Burst { count: 10, scatter: 5.0, size: 0.7, life: 0.7 });
            }
            Event::Dashed { tank } => {
                let tank = view.now.tank(tank);
                let tail = tank.position - tank.forward() * tank.class(rules).length * 0.55;
                self.burst(
                    ParticleKind::Fire,
                    tail,
                    tank.forward() * -7.0,
                    Burst { count: 6, scatter: 2.0, size: 0.4, life: 0.3 },
                );
                self.burst(ParticleKind::Dust, tail, Vec3::Y, Burst { count: 6, scatter: 4.0, size: 0.5, life: 0.5 });
            }
            Event::Damaged { .. } | Event::Assisted { .. } | Event::Flag { .. } => {}
        }
    }

    fn trails(&mut self, view: PlayerView, cameras: &CameraPoses) {
        let rules = &view.context.rules;
        for tank in
            view.now.tanks.iter().filter(|tank| cameras.distance(tank.position) < TRAIL_RANGE && view.shows(tank))
        {
            let class = tank.class(rules);
            if tank.life < class.life * SMOKING {
                let count = self.times(11.0, view.passed);
                self.burst(
                    ParticleKind::Soot,
                    tank.position + tank.rotation * Vec3::new(0.0, 0.3, class.length * 0.35),
                    Vec3::Y * 2.0,
                    Burst { count, scatter: 0.7, size: 0.42, life: 0.9 },
                );
            }
            for side in [-0.4, 0.4].into_iter().filter(|_| tank.grounded) {
                let track = Vec3::new(
                    side * class.width,
                    0.1 - ride_height(class),
                    class.length * 0.45 * tank.speed().signum(),
                );
                let count = self.times((tank.speed().abs() - 3.0).max(0.0) * 0.9, view.passed);
                self.burst(
                    ParticleKind::Dust,
                    tank.position + tank.rotation * track,
                    Vec3::Y,
                    Burst { count, scatter: 1.2, size: 0.3, life: 0.55 },
                );
            }
        }
        let wrecks = view.now.props.iter().filter(|prop| prop.kind == PropKind::Wreck);
        for wreck in wrecks.filter(|wreck| cameras.distance(wreck.position) < TRAIL_RANGE) {
            let count = self.times(9.0, view.passed);
            self.burst(
                ParticleKind::Fire,
                wreck.position + Vec3::Y * 0.6,
                Vec3::Y * 1.5,
                Burst { count, scatter: 0.9, size: 0.33, life: 0.6 },
            );
        }
        for rocket in
            view.now.shots.iter().filter(|shot| rules.weapons[usize::from(shot.weapon)].kind == WeaponKind::Rocket)
        {
            let puffs = self.times(40.0, view.passed);
            for puff in 0..puffs {
                let tail =
                    rocket.position - rocket.velocity * (0.03 + view.passed.min(0.2) * puff as f32 / puffs as f32);
                self.burst(
                    ParticleKind::Smoke,
                    tail,
                    Vec3::ZERO,
                    Burst { count: 1, scatter: 0.6, size: 0.33, life: 0.7 },
                );
            }
            self.burst(
                ParticleKind::Fire,
                rocket.position - rocket.velocity * 0.03,
                Vec3::ZERO,
                Burst { count: puffs.min(1), scatter: 0.3, size: 0.3, life: 0.1 },
            );
        }
    }
}

pub fn emit(view: MainView, cameras: Res<CameraPoses>, mut particles: ResMut<Particles>, mut rng: Local<Option<Rng>>) {
    let mut emitter = Emitter { particles: &mut particles, rng: rng.get_or_insert_with(|| Rng::seed_from_u64(0)) };
    let view = view.get();
    for &event in &view.events {
        emitter.show(event, &view);
    }
    emitter.trails(view, &cameras);
}
