//! The stand beside the map, and what is on show there: the winners on their podium, or the tank that is being chosen.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::builder::SceneBuilder;
use super::decals::contact_shadow;
use super::model::{around, shade};
use super::particles::{Burst, Kind, Particles};
use super::tank_model::{self, Frame};
use super::tread::tread;
use super::{Model, below};
use crate::client::playback::palette::{PAINTS, colour, hex};
use crate::client::playback::{Ceremony, Part, View, podium, podium_step};
use crate::client::settings::Settings;
use crate::client::state::{Showing, Showroom};
use crate::content::Class;

const RADIUS: f32 = 13.0;
const STEP_RADIUS: f32 = 3.1;
const FLOOR: u32 = 0x56628a;

/// By place.
const MEDALS: [u32; 3] = [0xffc933, 0xd8dee9, 0xc9813f];

/// How fast the tank in the showroom turns, in radians a second.
const TURNING: f32 = 0.55;

#[derive(Component, Clone, PartialEq)]
pub enum Exhibit {
    Podium,
    Showroom(Showroom),
}

#[derive(Component)]
pub struct Turntable;

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn update(
    time: Res<Time<Real>>,
    view: Res<View>,
    showing: Showing,
    ceremony: Res<Ceremony>,
    showroom: Res<Showroom>,
    settings: Res<Settings>,
    mut builder: SceneBuilder,
    mut particles: ResMut<Particles>,
    shown: Query<(Entity, &Exhibit)>,
    mut turntables: Query<&mut Transform, With<Turntable>>,
) {
    let wanted = match showroom.0 {
        Some(_) => Some(Exhibit::Showroom(showroom.clone())),
        None => ceremony.shows_podium(&showing).then_some(Exhibit::Podium),
    };
    let turned = Quat::from_rotation_y(2.4 + if settings.reduce_motion { 0.0 } else { time.elapsed_secs() * TURNING });
    for mut transform in &mut turntables {
        transform.rotation = turned;
    }
    if wanted == Some(Exhibit::Podium) && ceremony.part == Part::Podium && !settings.reduce_motion {
        throw_confetti(&mut particles, &view);
    }
    if shown.iter().next().map(|(_, exhibit)| exhibit) == wanted.as_ref() {
        return;
    }
    for (entity, _) in &shown {
        builder.commands.entity(entity).despawn();
    }
    let Some(exhibit) = wanted else { return };
    let mut model = base(&view, showroom.0.as_ref().map_or(RADIUS, |(class, _)| class.length * 1.15));
    let mut shadows = Model::default();
    let stand = builder.spawn((exhibit, view.stand(), Visibility::Inherited));
    if let Some((class, paint)) = &showroom.0 {
        model.rod(Vec3::ZERO, Vec3::Y * 0.2, [class.length * 0.85, class.length * 0.8], 40, shade(hex(FLOOR), -0.55));
        model.shine(|model| model.rod(Vec3::ZERO, Vec3::Y * 0.08, [class.length * 0.88; 2], 40, colour(*paint)));
        let mut tank = Model::default();
        put_tank(&mut tank, &mut shadows, class, colour(*paint), Transform::from_xyz(0.0, 0.2, 0.0));
        let drawn = builder.solid(tank);
        let shadow = (builder.translucent(shadows), NotShadowCaster);
        builder.commands.spawn((ChildOf(stand), Turntable, Transform::from_rotation(turned), drawn, children![shadow]));
    } else {
        put_winners(&mut model, &mut shadows, &view);
        let drawn = builder.translucent(shadows);
        builder.commands.spawn((ChildOf(stand), drawn, NotShadowCaster));
    }
    let drawn = builder.solid(model);
    builder.commands.entity(stand).insert(drawn);
}

/// A round floor on a stack of rock.
fn base(view: &View, radius: f32) -> Model {
    let mut model = Model::default();
    let depth = view.stand().translation.y - below::level(view) + 2.0;
    model.rod(Vec3::NEG_Y * depth, Vec3::NEG_Y, [radius * 1.3, radius * 0.95], 9, colour(view.map.look.rock.0));
    model.rod(Vec3::NEG_Y, Vec3::NEG_Y * 0.05, [radius + 0.5; 2], 40, hex(MEDALS[0]));
    model.rod(Vec3::NEG_Y, Vec3::ZERO, [radius; 2], 40, hex(FLOOR));
    model
}

/// A tank in one piece, standing on the origin, with its gun raised.
fn whole_tank(class: &Class, paint: Color) -> Model {
    let mut model = Model::default();
    let frame = Frame::of(class);
    let body = Transform::from_xyz(0.0, -frame.ground, 0.0);
    let gun = body * Transform::from_xyz(0.0, frame.pivot, 0.0);
    model.add(tank_model::hull(class, paint), body);
    model.add(tank_model::turret(class, paint), gun);
    model.add(tank_model::barrel(class, paint), gun.with_rotation(Quat::from_rotation_x(0.2)));
    for side in [-1.0, 1.0] {
        model.add(tread(frame, 0), body * Transform::from_xyz(side * (frame.x - frame.track_width / 2.0), 0.0, 0.0));
    }
    model
}

fn put_tank(model: &mut Model, shadows: &mut Model, class: &Class, paint: Color, place: Transform) {
    model.add(whole_tank(class, paint), place);
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, z)| (place * Vec3::new(x * class.width * 0.45, 0.0, z * class.length * 0.42)).xz());
    contact_shadow(shadows, &corners, 0.7, 0.7, |at| Some(Vec3::new(at.x, place.translation.y + 0.02, at.y)));
}

fn put_winners(model: &mut Model, shadows: &mut Model, view: &View) {
    let winners = podium(view);
    for (index, &(id, place)) in winners.iter().enumerate() {
        let top = podium_step(index, place);
        let class = view.now.tank(id).class(&view.context.rules);
        model.rod(top.with_y(0.0), top - Vec3::Y * 0.25, [STEP_RADIUS; 2], 28, shade(hex(FLOOR), -0.45));
        model.rod(top - Vec3::Y * 0.25, top, [STEP_RADIUS + 0.12; 2], 28, hex(MEDALS[place]));
        // The outer two turn toward the middle, and any class is made to fit its step.
        let facing = Quat::from_rotation_y(std::f32::consts::PI + [-0.55, 0.5, -0.5][index]);
        let scale = Vec3::splat((STEP_RADIUS * 1.6 / class.length).min(1.15));
        put_tank(
            model,
            shadows,
            class,
            colour(view.seat(id).colour),
            Transform { translation: top, rotation: facing, scale },
        );
    }
    let Some(&(first, _)) = winners.first() else { return };
    let tint = colour(view.seat(first).colour);
    for share in [0.57, 0.65, 0.85, 0.93] {
        let foot = around(share, RADIUS - 1.0, 0.0);
        model.rod(foot, foot + Vec3::Y * 8.4, [0.12, 0.08], 6, hex(0xf1efe6));
        model.shine(|model| model.lump(foot + Vec3::Y * 8.5, Vec3::splat(0.22), hex(MEDALS[0])));
        let banner = [(-0.8, 8.0), (-0.8, 3.6), (0.0, 2.9), (0.8, 3.6), (0.8, 8.0)];
        model.polygon(&banner.map(|(x, y)| foot + Vec3::new(x, y, 0.15)), tint);
        model.cuboid(foot + Vec3::new(0.0, 8.0, 0.15), Vec3::new(1.9, 0.14, 0.14), hex(MEDALS[0]));
    }
}

fn throw_confetti(particles: &mut Particles, view: &View) {
    for _ in 0..particles.times(90.0, view.passed) {
        let side = particles.chance().signum();
        let (_, paint) = PAINTS[(particles.chance().abs() * 7.0) as usize];
        let stand = view.stand();
        let burst = Burst::one(Kind::Confetti, stand * Vec3::new(side * 11.0, 0.5, 0.0), 0.11, 3.6).times(1, 11.0);
        particles.emit(burst.drifting(stand.rotation * Vec3::new(side * -13.0, 21.0, 0.0)).tinted(colour(paint)));
    }
}
