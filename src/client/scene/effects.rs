//! What each event looks like.

use bevy::prelude::*;

use super::below;
use super::firelight::{FIRE_COLOUR, Fires, Light};
use super::particles::{Burst, Kind, Particles};
use super::tank_model::barrel_length;
use crate::client::playback::View;
use crate::client::playback::palette::{STORM, colour, hex};
use crate::content::{Below, WeaponKind};
use crate::sim::{Cause, Event, FlagChange, PropKind, TankId};

/// No blast is drawn with a larger radius, in metres.
const LARGEST_BLAST: f32 = 10.0;

const METAL: u32 = 0x2c2d33;
const STEEL_BLUE: u32 = 0x8fd8ff;

struct Effects<'a> {
    view: &'a View,
    particles: &'a mut Particles,
    fires: &'a mut Fires,
}

pub fn show_events(view: Res<View>, mut particles: ResMut<Particles>, mut fires: ResMut<Fires>) {
    if view.cut {
        particles.all.clear();
        *fires = Fires::default();
    }
    particles.halos.clear();
    fires.begin_frame(view.passed);
    let mut effects = Effects { view: &view, particles: &mut particles, fires: &mut fires };
    for &event in &view.events {
        effects.show(event);
    }
}

/// The colour of what is thrown up from the ground at a place.
pub fn dust_at(view: &View, at: Vec3) -> Color {
    colour(view.context.arena.surface_at(at, &view.context.rules).colour.0).mix(&hex(0xeadcbc), 0.65)
}

impl Effects<'_> {
    fn show(&mut self, event: Event) {
        let view = self.view;
        let rules = &view.context.rules;
        match event {
            Event::Fired { tank, weapon, from, direction } => self.muzzle(tank, weapon, from, direction),
            Event::Impact { weapon, at, normal } => match rules.weapons[usize::from(weapon)].splash {
                0.0 => self.chip(at, normal),
                radius => self.blast(at, radius.min(LARGEST_BLAST) * 0.75),
            },
            Event::Damaged { tank, cause: Cause::Storm, .. } => {
                let crackle = Burst::one(Kind::Glitter, view.now.tank(tank).position, 0.14, 0.35).times(6, 11.0);
                self.emit(crackle.tinted(colour(STORM)));
            }
            Event::Damaged { tank, armour, life, .. } if view.now.tank(tank).is_present() => {
                let count = (4.0 + (armour + life) * 0.7).min(26.0) as u32;
                let sparks = Burst::one(Kind::Spark, view.now.tank(tank).position + Vec3::Y * 0.5, 0.09, 0.55);
                self.emit(sparks.times(count, 15.0).drifting(Vec3::Y * 5.0));
            }
            Event::Bounced { at, by, tank, .. } => self.bounce(at, tank, by),
            Event::Died { cause: Cause::Fall, at, .. } => self.splash(at.with_y(below::level(view))),
            Event::Died { tank, at, .. } => self.wreck(at, colour(view.seat(tank).colour)),
            Event::Spawned { tank } => self.arrival(view.now.tank(tank).position, hex(STEEL_BLUE)),
            Event::PickedUp { kind, at, .. } => self.arrival(at, colour(rules.bonuses[usize::from(kind)].colour.0)),
            Event::Rammed { at } => {
                self.emit(Burst::one(Kind::Spark, at, 0.1, 0.5).times(18, 14.0).drifting(Vec3::Y * 4.0));
                self.emit(Burst::one(Kind::Flash, at, 1.3, 0.1));
            }
            Event::Flag { team, change: FlagChange::Captured, .. } => {
                if let Some(base) = view.now.objectives.flag_against(team) {
                    self.fireworks(base.home + Vec3::Y * 3.0, colour(view.teams[usize::from(base.team)].colour));
                }
            }
            Event::Broke { kind: PropKind::Barrel, at, .. } => {
                self.blast(at, rules.barrels.splash.min(LARGEST_BLAST) * 0.8);
                self.emit(Burst::one(Kind::Fire, at, 2.0, 0.9).times(10, 7.0).drifting(Vec3::Y * 24.0));
            }
            Event::Broke { kind, at, .. } => {
                let tint = hex(if kind == PropKind::Crate { 0xb8864a } else { 0x8a5a48 });
                self.emit(Burst::one(Kind::Debris, at, 0.26, 1.0).times(22, 8.0).drifting(Vec3::Y * 7.0).tinted(tint));
                self.emit(Burst::one(Kind::Dust, at, 2.0, 0.9).times(7, 7.0).tinted(dust_at(view, at)));
            }
            Event::Dashed { tank } => {
                let tank = view.now.tank(tank);
                let tail = tank.position - tank.forward() * tank.class(rules).length * 0.55;
                self.emit(Burst::one(Kind::Fire, tail, 0.6, 0.3).times(6, 2.0).drifting(tank.forward() * -7.0));
                self.emit(Burst::one(Kind::Dust, tail, 1.3, 0.6).times(5, 5.0).tinted(dust_at(view, tail)));
            }
            Event::Damaged { .. } | Event::Assisted { .. } | Event::Flag { .. } => {}
        }
    }

    fn emit(&mut self, burst: Burst) {
        self.particles.emit(burst);
    }

    fn light(&mut self, at: Vec3, reach: f32, colour: Vec3, life: f32) {
        self.fires.flash(Light { at: at + Vec3::Y, reach, colour }, life);
    }

    fn muzzle(&mut self, tank: TankId, weapon: u8, from: Vec3, direction: Vec3) {
        let rules = &self.view.context.rules;
        let tank = self.view.now.tank(tank);
        // A guest can be told of a flash, and not of the tank behind it.
        let pivot = if tank.is_present() { tank.eye(rules) } else { from };
        let muzzle = pivot + direction * (barrel_length(tank.class(rules)) + 0.4);
        match rules.weapons[usize::from(weapon)].kind {
            WeaponKind::Mine => {}
            WeaponKind::Bullet => {
                self.emit(Burst::one(Kind::Flash, muzzle, 0.6, 0.07).drifting(tank.velocity));
                self.light(muzzle, 6.0, FIRE_COLOUR * 1.2, 0.08);
            }
            WeaponKind::Shell | WeaponKind::Rocket => {
                self.emit(Burst::one(Kind::Flash, muzzle, 1.4, 0.11).drifting(tank.velocity));
                self.emit(Burst::one(Kind::Fire, muzzle, 0.8, 0.2).times(4, 5.0).drifting(direction * 22.0));
                self.emit(Burst::one(Kind::Spark, muzzle, 0.06, 0.25).times(5, 8.0).drifting(direction * 24.0));
                self.emit(Burst::one(Kind::Smoke, muzzle, 1.1, 0.8).times(4, 4.0).drifting(direction * 5.0));
                self.light(muzzle, 10.0, FIRE_COLOUR * 2.0, 0.2);
            }
        }
    }

    /// A bullet's end.
    fn chip(&mut self, at: Vec3, normal: Vec3) {
        self.emit(Burst::one(Kind::Spark, at, 0.06, 0.25).times(3, 7.0).drifting(normal * 6.0));
        self.emit(Burst::one(Kind::Dust, at, 0.7, 0.45).drifting(normal * 2.0).tinted(dust_at(self.view, at)));
    }

    fn blast(&mut self, at: Vec3, radius: f32) {
        let dust = dust_at(self.view, at);
        self.emit(Burst::one(Kind::Soot, at, radius * 0.55, 1.4).times(4, radius).drifting(Vec3::Y * 3.0));
        self.emit(Burst::one(Kind::Dust, at, radius * 0.5, 0.9).times(4, radius * 3.0).tinted(dust));
        self.emit(Burst::one(Kind::Fire, at, radius * 0.48, 0.55).times(9, radius * 2.6).drifting(Vec3::Y * 3.0));
        self.emit(Burst::one(Kind::Flash, at, radius * 0.75, 0.14));
        self.emit(Burst::one(Kind::Spark, at, 0.08, 0.6).times(10, radius * 4.5).drifting(Vec3::Y * 7.0));
        let clods = Burst::one(Kind::Debris, at, 0.13, 0.9).times(7, radius * 1.8).drifting(Vec3::Y * 9.0);
        self.emit(clods.tinted(dust.darker(0.35)));
        self.light(at, radius * 3.2, FIRE_COLOUR * 3.0, 0.5);
    }

    /// A kill: far larger than any hit, with a shock wave, and pieces in the tank's own colour.
    fn wreck(&mut self, at: Vec3, paint: Color) {
        self.emit(Burst::one(Kind::Soot, at + Vec3::Y * 2.0, 2.8, 2.4).times(9, 5.0).drifting(Vec3::Y * 8.0));
        self.emit(Burst::one(Kind::Dust, at, 2.0, 1.0).times(6, 24.0).tinted(dust_at(self.view, at)));
        self.emit(Burst::one(Kind::Fire, at, 2.1, 0.8).times(16, 15.0).drifting(Vec3::Y * 4.0));
        self.emit(Burst::one(Kind::Fire, at, 1.7, 1.0).times(9, 8.0).drifting(Vec3::Y * 22.0));
        self.emit(Burst::one(Kind::Flash, at, 3.8, 0.14));
        self.emit(Burst::one(Kind::Ring, at, 9.0, 0.32).tinted(hex(0xb89868)));
        self.emit(Burst::one(Kind::Spark, at, 0.08, 1.2).times(40, 24.0).drifting(Vec3::Y * 11.0));
        for tint in [paint, hex(METAL)] {
            self.emit(Burst::one(Kind::Debris, at, 0.2, 1.4).times(12, 10.0).drifting(Vec3::Y * 13.0).tinted(tint));
        }
        self.light(at, 20.0, FIRE_COLOUR * 4.5, 1.0);
    }

    /// No fire: a cold ring, and a spray of blue sparks that goes the way of the shot.
    fn bounce(&mut self, at: Vec3, tank: TankId, by: TankId) {
        let [tank, by] = [tank, by].map(|tank| self.view.now.tank(tank));
        let onward = if by.is_present() { (at - by.position).normalize_or_zero() } else { Vec3::ZERO };
        let away = (onward + (at - tank.position).normalize_or_zero() * 0.6 + Vec3::Y * 0.4).normalize_or(Vec3::Y);
        let tint = hex(STEEL_BLUE);
        self.emit(Burst::one(Kind::Ring, at, 2.2, 0.3).tinted(tint));
        self.emit(Burst::one(Kind::Glitter, at, 0.1, 0.45).times(18, 12.0).drifting(away * 30.0).tinted(tint));
        self.light(at, 8.0, Vec3::new(0.8, 1.8, 3.0), 0.25);
    }

    /// A ring and rising glitter, for a box that is taken or a tank that appears.
    fn arrival(&mut self, at: Vec3, tint: Color) {
        self.emit(Burst::one(Kind::Ring, at, 3.6, 0.45).tinted(tint));
        self.emit(Burst::one(Kind::Glitter, at, 0.13, 0.9).times(22, 7.0).drifting(Vec3::Y * 7.0).tinted(tint));
        self.light(at, 8.0, tint.to_linear().to_vec3() * 2.5, 0.5);
    }

    fn fireworks(&mut self, at: Vec3, tint: Color) {
        self.emit(Burst::one(Kind::Ring, at, 9.0, 0.6).tinted(tint));
        self.emit(Burst::one(Kind::Glitter, at, 0.2, 1.4).times(50, 22.0).drifting(Vec3::Y * 12.0).tinted(tint));
        self.emit(Burst::one(Kind::Confetti, at, 0.2, 2.5).times(50, 16.0).drifting(Vec3::Y * 16.0).tinted(tint));
    }

    /// A column of whatever lies below the drop.
    fn splash(&mut self, at: Vec3) {
        let look = &self.view.map.look;
        let (kind, tint) = match look.below {
            Below::Sea | Below::Floes => (Kind::Spray, hex(0xf0faff)),
            Below::Lava => (Kind::Spray, Color::linear_rgb(3.5, 0.9, 0.1)),
            Below::Clouds | Below::Dunes => (Kind::Spray, colour(look.sea.0)),
        };
        for (speed, scatter, size) in [(24.0, 3.0, 1.7), (17.0, 4.0, 2.0), (9.0, 9.0, 2.3)] {
            let column = Burst::one(kind, at, size, speed / 11.0).times(10, scatter).drifting(Vec3::Y * speed);
            self.emit(column.tinted(tint));
        }
        self.emit(Burst::one(kind, at, 0.35, 2.0).times(40, 11.0).drifting(Vec3::Y * 19.0).tinted(tint));
        self.emit(Burst::one(Kind::Ring, at, 8.0, 0.9).tinted(tint.darker(0.3)));
        if look.below == Below::Lava {
            self.emit(Burst::one(Kind::Soot, at, 3.2, 2.6).times(8, 5.0).drifting(Vec3::Y * 12.0));
            self.light(at + Vec3::Y * 8.0, 26.0, FIRE_COLOUR * 4.0, 1.2);
        }
    }
}
