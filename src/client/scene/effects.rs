//! What each event looks like, and the trails that tanks and rockets leave.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};

use super::particles::{Particle, Particles, Stuff};
use super::tank_model::barrel_length;
use crate::client::camera::Eyes;
use crate::client::view::View;
use crate::content::WeaponKind;
use crate::sim::{Cause, Event, FlagNews, Rng, ride_height};

/// Trails are left only within this many metres of the camera.
const TRAIL_RANGE: f32 = 90.0;

/// A tank smokes below this share of its life.
const SMOKING: f32 = 0.4;

struct Emitter<'a> {
    particles: &'a mut Particles,
    rng: &'a mut Rng,
}

/// A number of particles, the speed at which they scatter, their size and their life.
type Burst = (u32, f32, f32, f32);

impl Emitter<'_> {
    fn burst(&mut self, stuff: Stuff, at: Vec3, drift: Vec3, (count, scatter, size, life): Burst) {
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
            self.particles.add(stuff, particle);
        }
    }

    /// How many times something that happens `rate` times a second does so in `seconds`.
    fn times(&mut self, rate: f32, seconds: f32) -> u32 {
        (rate * seconds.min(0.2) + self.rng.random::<f32>()) as u32
    }

    fn explosion(&mut self, at: Vec3, radius: f32) {
        self.burst(Stuff::Flash, at, Vec3::ZERO, (3, radius, radius * 0.34, 0.22));
        self.burst(Stuff::Fire, at, Vec3::Y * 2.0, (9, radius * 1.7, radius * 0.23, 0.5));
        self.burst(Stuff::Soot, at, Vec3::Y * 3.0, (6, radius * 0.9, radius * 0.16, 1.1));
        self.burst(Stuff::Debris, at, Vec3::Y * 8.0, (6, radius * 1.4, radius * 0.035, 0.9));
    }

    fn show(&mut self, event: Event, view: &View) {
        let rules = &view.field.rules;
        match event {
            Event::Fired { tank, weapon, direction, .. } => {
                let tank = view.now.tank(tank);
                let muzzle = tank.eye(rules) + direction * (barrel_length(tank.class(rules)) + 0.3);
                match rules.weapons[usize::from(weapon)].kind {
                    WeaponKind::Mine => {}
                    WeaponKind::Bullet => self.burst(Stuff::Flash, muzzle, tank.velocity, (1, 1.0, 0.36, 0.07)),
                    WeaponKind::Shell | WeaponKind::Rocket => {
                        self.burst(Stuff::Flash, muzzle, direction * 12.0, (3, 3.0, 0.65, 0.13));
                        self.burst(Stuff::Smoke, muzzle, direction * 5.0, (4, 2.5, 0.42, 0.6));
                    }
                }
            }
            Event::Impact { weapon, at, normal } => match rules.weapons[usize::from(weapon)].splash {
                0.0 => {
                    self.burst(Stuff::Flash, at, normal * 5.0, (2, 6.0, 0.16, 0.18));
                    self.burst(Stuff::Dust, at, normal * 2.0, (1, 1.0, 0.3, 0.4));
                }
                radius => self.explosion(at, radius.min(12.0)),
            },
            Event::Died { cause: Cause::Fall, at, .. } => {
                self.burst(Stuff::Smoke, at, Vec3::Y * 14.0, (22, 8.0, 1.3, 1.1))
            }
            Event::Died { at, .. } => {
                self.explosion(at, 8.0);
                self.burst(Stuff::Soot, at, Vec3::Y * 5.0, (9, 3.5, 1.3, 2.0));
                self.burst(Stuff::Debris, at, Vec3::Y * 11.0, (12, 8.0, 0.42, 1.4));
            }
            Event::Spawned { tank } => {
                self.burst(Stuff::Sparkle, view.now.tank(tank).position, Vec3::ZERO, (14, 8.0, 0.2, 0.7))
            }
            Event::PickedUp { at, .. } => self.burst(Stuff::Sparkle, at, Vec3::Y * 3.0, (12, 6.0, 0.2, 0.6)),
            Event::Rammed { at } => self.burst(Stuff::Flash, at, Vec3::Y * 3.0, (9, 9.0, 0.14, 0.35)),
            Event::Flag { team, news: FlagNews::Captured, .. } => {
                self.burst(
                    Stuff::Sparkle,
                    view.now.flags[1 - usize::from(team)].home + Vec3::Y * 3.0,
                    Vec3::Y * 8.0,
                    (40, 14.0, 0.35, 1.4),
                );
            }
            Event::Damaged { tank, cause: Cause::Storm, .. } => {
                self.burst(Stuff::Sparkle, view.now.tank(tank).position, Vec3::Y * 4.0, (4, 5.0, 0.16, 0.3))
            }
            Event::Damaged { .. } | Event::Flag { .. } => {}
        }
    }

    fn trails(&mut self, view: &View, eyes: &Eyes) {
        let rules = &view.field.rules;
        for tank in view.now.tanks.iter().filter(|tank| eyes.distance(tank.position) < TRAIL_RANGE && view.shows(tank))
        {
            let class = tank.class(rules);
            if tank.life < class.life * SMOKING {
                let count = self.times(11.0, view.passed);
                self.burst(
                    Stuff::Soot,
                    tank.position + tank.rotation * Vec3::new(0.0, 0.3, class.length * 0.35),
                    Vec3::Y * 2.0,
                    (count, 0.7, 0.42, 0.9),
                );
            }
            for side in [-0.4, 0.4].into_iter().filter(|_| tank.grounded) {
                let track = Vec3::new(
                    side * class.width,
                    0.1 - ride_height(class),
                    class.length * 0.45 * tank.speed().signum(),
                );
                let count = self.times((tank.speed().abs() - 3.0).max(0.0) * 0.9, view.passed);
                self.burst(Stuff::Dust, tank.position + tank.rotation * track, Vec3::Y, (count, 1.2, 0.3, 0.55));
            }
        }
        for rocket in
            view.now.shots.iter().filter(|shot| rules.weapons[usize::from(shot.weapon)].kind == WeaponKind::Rocket)
        {
            let puffs = self.times(40.0, view.passed);
            for puff in 0..puffs {
                let tail =
                    rocket.position - rocket.velocity * (0.03 + view.passed.min(0.2) * puff as f32 / puffs as f32);
                self.burst(Stuff::Smoke, tail, Vec3::ZERO, (1, 0.6, 0.33, 0.7));
            }
            self.burst(
                Stuff::Fire,
                rocket.position - rocket.velocity * 0.03,
                Vec3::ZERO,
                (puffs.min(1), 0.3, 0.3, 0.1),
            );
        }
    }
}

pub fn emit(view: Res<View>, eyes: Res<Eyes>, mut particles: ResMut<Particles>, mut rng: Local<Option<Rng>>) {
    let mut emitter = Emitter { particles: &mut particles, rng: rng.get_or_insert_with(|| Rng::seed_from_u64(0)) };
    view.events.iter().for_each(|&event| emitter.show(event, &view));
    emitter.trails(&view, &eyes);
}
