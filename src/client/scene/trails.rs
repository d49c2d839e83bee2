//! What goes on smoking, burning or glowing: tanks, wrecks, shots and the storm.

use bevy::prelude::*;

use super::effects::dust_at;
use super::firelight::{FIRE_COLOUR, Fires, Light};
use super::model::around;
use super::particles::{Burst, Kind, Particles};
use crate::client::camera::CameraPoses;
use crate::client::playback::View;
use crate::client::playback::palette::{STORM, colour};
use crate::client::players::MainView;
use crate::client::settings::Settings;
use crate::content::WeaponKind;
use crate::sim::{PropKind, ShotState, Storm, TankState, ride_height};

/// Trails are left only within this many metres of a camera.
const RANGE: f32 = 110.0;

/// A tank smokes below the first of these shares of its life, and burns below the second.
const SMOKING: f32 = 0.45;
const BURNING: f32 = 0.25;

pub fn leave(
    view: MainView,
    settings: Res<Settings>,
    cameras: Res<CameraPoses>,
    mut particles: ResMut<Particles>,
    mut fires: ResMut<Fires>,
) {
    let view = view.get();
    let is_near = |at: Vec3| cameras.distance(at) < RANGE;
    for tank in view.now.tanks.iter().filter(|tank| is_near(tank.position) && view.shows(tank)) {
        of_tank(&mut particles, &view, tank);
    }
    for wreck in view.now.props.iter().filter(|prop| prop.kind == PropKind::Wreck && is_near(prop.position)) {
        let top = wreck.position + Vec3::Y * 0.3;
        particles.stream(
            Burst::one(Kind::Fire, top, 0.8, 0.7).times(1, 3.2).drifting(Vec3::Y * 3.5),
            30.0,
            view.passed,
        );
        particles.stream(Burst::one(Kind::Soot, top + Vec3::Y * 1.8, 1.7, 2.4).times(1, 1.0), 4.0, view.passed);
        particles.stream(
            Burst::one(Kind::Spark, top, 0.05, 0.8).times(1, 4.0).drifting(Vec3::Y * 11.0),
            4.0,
            view.passed,
        );
        let phase = view.clock * 11.0 + f32::from(wreck.id);
        let flicker = if settings.reduce_flashing { 0.0 } else { phase.sin() * (phase * 0.43).cos() * 0.3 };
        fires.burn(Light { at: top + Vec3::Y * 1.4, reach: 10.0, colour: FIRE_COLOUR * (1.7 + flicker) });
    }
    for shot in &view.now.shots {
        of_shot(&mut particles, &mut fires, &view, shot);
    }
    if let Some(storm) = view.now.objectives.storm().filter(|storm| view.now.tick > storm.starts) {
        of_storm(&mut particles, &view, &storm, &cameras);
    }
}

fn of_tank(particles: &mut Particles, view: &View, tank: &TankState) {
    let class = tank.class(&view.context.rules);
    let engine = tank.position + tank.rotation * Vec3::new(0.0, 0.3, class.length * 0.35);
    if tank.life < class.life * SMOKING {
        particles.stream(Burst::one(Kind::Soot, engine, 0.75, 1.0).times(1, 0.7), 9.0, view.passed);
    }
    if tank.life < class.life * BURNING {
        let flame = Burst::one(Kind::Fire, engine, 0.36, 0.4).times(1, 1.2).drifting(tank.velocity + Vec3::Y * 2.0);
        particles.stream(flame, 18.0, view.passed);
    }
    if !tank.grounded || view.now.is_over() && !view.is_looking_back {
        return;
    }
    for side in [-0.4, 0.4] {
        let track =
            Vec3::new(side * class.width, 0.2 - ride_height(class), class.length * 0.45 * tank.speed().signum());
        let at = tank.position + tank.rotation * track;
        for _ in 0..particles.times((tank.speed().abs() - 3.0).max(0.0) * 0.8, view.passed) {
            particles
                .emit(Burst::one(Kind::Dust, at, 0.9, 0.7).times(1, 1.5).drifting(Vec3::Y).tinted(dust_at(view, at)));
        }
    }
}

fn of_shot(particles: &mut Particles, fires: &mut Fires, view: &View, shot: &ShotState) {
    let (rate, size) = match view.context.rules.weapons[usize::from(shot.weapon)].kind {
        WeaponKind::Shell => (45.0, 0.4),
        WeaponKind::Rocket => (60.0, 0.85),
        WeaponKind::Bullet | WeaponKind::Mine => return,
    };
    if shot.position.distance(shot.from) < 4.0 || view.now.is_over() && !view.is_looking_back {
        return;
    }
    let puffs = particles.times(rate, view.passed);
    for puff in 0..puffs {
        let tail = shot.position - shot.velocity * (0.03 + view.passed.min(0.2) * puff as f32 / puffs as f32);
        particles.emit(Burst::one(Kind::Smoke, tail, size, size).times(1, 0.6));
    }
    particles.halo(shot.position, 0.85, Vec3::new(0.6, 0.4, 0.25));
    fires.burn(Light { at: shot.position, reach: 6.0, colour: FIRE_COLOUR * 1.4 });
}

/// Dark cloud and sparks are blown along the foot of its wall, where that passes a camera.
fn of_storm(particles: &mut Particles, view: &View, storm: &Storm, cameras: &CameraPoses) {
    for _ in 0..particles.times(storm.radius.min(60.0) * 1.2, view.passed) {
        let spoke = around(particles.chance() / 2.0, storm.radius + 1.5, 0.0);
        let at = view.context.arena.on_ground(storm.eye + spoke.xz()) + Vec3::Y * (4.0 + particles.chance() * 3.5);
        if cameras.distance(at) < RANGE {
            let wind = spoke.cross(Vec3::Y).normalize_or_zero() * 26.0;
            particles.emit(Burst::one(Kind::Smoke, at, 4.0, 1.4).drifting(wind).tinted(colour(STORM).darker(0.22)));
            particles.emit(Burst::one(Kind::Glitter, at, 0.09, 0.6).drifting(wind * 1.6).tinted(colour(STORM)));
        }
    }
}
