//! Where the camera is while nobody steers it: the introduction, the final kill, the podium and the showroom.

use bevy::prelude::*;

use crate::client::playback::{Ceremony, Highlight, INTRO_TIME, Moment, Part, View};
use crate::client::players::{FIELD_OF_VIEW, Rig};
use crate::client::settings::Settings;
use crate::client::state::{Showing, Showroom};
use crate::sim::{Aim, heading_of};

/// The introduction starts this many radians round the tank from where it ends, which is this many seconds early.
const SWEEP: f32 = 2.5;
const SETTLED_FOR: f32 = 0.6;

/// The final kill is watched from this many metres, from beyond the victim: at the first of these turns from the line
/// of fire, and these pitches, that nothing is in the way of.
const KILL_DISTANCE: f32 = 19.0;
const KILL_TURNS: [f32; 8] = [0.4, -0.4, 0.9, -0.9, 1.6, -1.6, 2.6, -2.6];
const KILL_PITCHES: [f32; 3] = [-0.2, -0.55, -1.1];

/// The height of a set piece's picture, in radians. It is narrower than a driver's, which flatters a tank.
const NARROW: f32 = FIELD_OF_VIEW * 0.72;

pub fn take_over(
    view: Res<View>,
    ceremony: Res<Ceremony>,
    highlight: Res<Highlight>,
    showroom: Res<Showroom>,
    settings: Res<Settings>,
    showing: Showing,
    mut rigs: Query<&mut Rig>,
) {
    let motion = f32::from(!settings.reduce_motion);
    for mut rig in &mut rigs {
        if let Some((class, _)) = &showroom.0 {
            let distance = class.length.max(4.0) * 3.3;
            let eye = Transform::from_xyz(0.0, distance * 0.28, distance).looking_at(Vec3::Y * 0.9, Vec3::Y);
            // The menu has the left of the picture.
            watch(&mut rig, view.stand() * eye * Transform::from_xyz(-distance * 0.23, 0.0, 0.0), None);
        } else if ceremony.shows_podium(&showing) {
            let seconds = if ceremony.part == Part::Podium { ceremony.elapsed * motion } else { 0.0 };
            let near = if motion > 0.0 && ceremony.part == Part::Podium { (-seconds * 1.6).exp() } else { 0.0 };
            let place = Vec3::new((seconds * 0.4).sin() * 2.5 - near * 5.0, 6.6 - near * 2.0, 21.0 - near * 8.0);
            watch(&mut rig, view.stand() * Transform::from_translation(place).looking_at(Vec3::Y * 3.6, Vec3::Y), None);
        } else if let Some(clip) = highlight.clip.as_ref().filter(|_| ceremony.part == Part::FinalKill) {
            let tank = view.now.tank(clip.moment.tank);
            let subject = if tank.is_present() { tank.position } else { clip.moment.at };
            let eye = kill_camera(&view, clip.moment).lerp(clip.moment.at, clip.progress() * 0.12 * motion);
            watch(
                &mut rig,
                Transform::from_translation(eye).looking_at(subject + Vec3::Y * 2.6, Vec3::Y),
                Some(subject),
            );
        } else if ceremony.part == Part::Intro && !settings.reduce_motion {
            let left = ceremony.countdown.map_or(1.0, |left| (left - SETTLED_FOR) / (INTRO_TIME - SETTLED_FOR));
            sweep(&mut rig, &view, SmoothStepCurve.sample_clamped(left));
        }
    }
}

fn watch(rig: &mut Rig, eye: Transform, subject: Option<Vec3>) {
    rig.eye = eye;
    rig.field_of_view = NARROW;
    rig.subject = subject;
}

/// From in front of the tank and above it, when `left` is 1, round to where the rig is.
fn sweep(rig: &mut Rig, view: &View, left: f32) {
    let Some(tank) = rig.subject else { return };
    let offset = Quat::from_rotation_y(SWEEP * left) * (rig.eye.translation - tank) * (1.0 + 0.25 * left);
    let mut place = tank + offset + Vec3::Y * 2.0 * left;
    place.y = place.y.max(place.y.lerp(view.context.arena.on_ground(place.xz()).y + 4.0, (left * 6.0).min(1.0)));
    let facing = Transform::from_translation(place).looking_at(tank + Vec3::Y * 2.0, Vec3::Y);
    let turned = Quat::from_rotation_y(SWEEP * left) * rig.eye.rotation;
    rig.eye = facing.with_rotation(turned.slerp(facing.rotation, left));
}

fn kill_camera(view: &View, moment: Moment) -> Vec3 {
    let target = moment.at + Vec3::Y * 1.5;
    let toward_killer = heading_of((moment.from.unwrap_or(Vec3::ZERO) - moment.at).xz());
    let place = |pitch: f32, turn: f32| target - Aim { yaw: toward_killer + turn, pitch }.vector() * KILL_DISTANCE;
    let mut places = KILL_PITCHES.into_iter().flat_map(|pitch| KILL_TURNS.map(|turn| place(pitch, turn)));
    places.find(|&place| view.context.arena.is_clear(target, place)).unwrap_or(place(-1.4, 0.0))
}
