//! Putting each player's camera where its rig says. The ground pushes it in, and anything else in its way fades.

use bevy::prelude::*;

use super::chase::{self, Picture};
use crate::client::playback::View;
use crate::client::players::{CameraMode, Pane, PlayerView, Rig, SPECTATOR_DISTANCE, Viewpoint};
use crate::client::settings::Settings;
use crate::client::state::{Overlay, Showing, TakingScreenshot};
use crate::sim::{Aim, CHASE_DISTANCE, CHASE_HEIGHT, TankState, heading_of};

/// A pane that is as wide as the window and half as high shows this share of that, or its sides would stretch.
const LOW_PANE: f32 = 0.85;

/// Where the fight has only a corner of the window, the camera is this many times as far from it.
const SMALL_VIEW: f32 = 2.4;

/// The camera looks this far below the line of aim, in radians, which keeps the tank in the frame.
const CHASE_DIP: f32 = 0.13;

/// How far away the aim is taken to be when it meets nothing, in metres.
const AIM_REACH: f32 = 110.0;

/// How quickly the camera catches up with its tank: the share left after a second is e to minus this.
const FOLLOW_RATE: f32 = 12.0;

/// The picture lets go of a tank's aim over this many metres of its fall.
const LET_GO: f32 = 4.0;

/// A driver sees their own wreck for this many seconds, and then their killer.
pub const WRECK_TIME: f32 = 1.5;

/// What a camera looks along, toward what, and from how far.
struct Framing {
    target: Vec3,
    line: Aim,
    distance: f32,
}

fn framing(rig: &Rig, view: PlayerView, is_driving: bool, killer: Option<&TankState>) -> Framing {
    // It stays up at the edge, and watches a tank fall.
    let lowest = view.context.arena.terrain().lowest();
    let above = |tank: &TankState, height: f32| tank.position.with_y(tank.position.y.max(lowest) + height);
    if let Some(killer) = killer {
        return Framing { target: above(killer, 2.0), line: Aim { pitch: -0.38, ..rig.aim }, distance: CHASE_DISTANCE };
    }
    if is_driving && is_long_fallen(rig, view) {
        let line = Aim { yaw: heading_of(-view.focused().at()), pitch: -0.6 };
        return Framing { target: Vec3::ZERO, line, distance: view.span() * 0.7 };
    }
    if is_driving && !view.focused().alive() {
        return wreck(rig, view);
    }
    if is_driving {
        return Framing { target: above(view.focused(), CHASE_HEIGHT), line: rig.aim, distance: CHASE_DISTANCE };
    }
    match rig.mode {
        CameraMode::Follow => Framing { target: above(view.focused(), 2.5), line: rig.orbit, distance: rig.distance },
        CameraMode::Overview => Framing {
            target: Vec3::NEG_Y * 8.0,
            line: Aim { pitch: rig.orbit.pitch.min(-0.75), ..rig.orbit },
            distance: view.span() * rig.distance / SPECTATOR_DISTANCE,
        },
        CameraMode::Free => {
            Framing { target: rig.flight.unwrap_or(rig.eye.translation), line: rig.orbit, distance: 0.0 }
        }
    }
}

/// Whether the splash is over. With no killer to watch, a driver is then shown the map.
fn is_long_fallen(rig: &Rig, view: PlayerView) -> bool {
    has_fallen(view) && rig.killer.is_some_and(|(_, since)| since > WRECK_TIME)
}

fn has_fallen(view: PlayerView) -> bool {
    view.focused().position.y < view.context.arena.terrain().lowest() - 2.0
}

/// It draws back and up from the blast, or looks over the edge at the splash.
fn wreck(rig: &Rig, view: PlayerView) -> Framing {
    let at = view.focused().position;
    let drawn_back = rig.killer.map_or(1.0, |(_, since)| (since / WRECK_TIME * 2.0).min(1.0));
    let (height, pitch) = if has_fallen(view) { (at.y + 7.0, -1.15) } else { (at.y + 2.5, -0.42) };
    let line = Aim { pitch: rig.aim.pitch.lerp(pitch, drawn_back), ..rig.aim };
    Framing { target: at.with_y(height), line, distance: CHASE_DISTANCE + 4.0 * drawn_back }
}

pub fn place(
    time: Res<Time>,
    settings: Res<Settings>,
    view: Res<View>,
    showing: Showing,
    screenshot: Option<Res<TakingScreenshot>>,
    mut players: Query<(&Viewpoint, &Pane, &mut Rig)>,
) {
    let ease = |rate: f32| if screenshot.is_some() { 1.0 } else { 1.0 - (-rate * time.delta_secs()).exp() };
    // The tank is shown in the part of the window that a panel leaves free.
    let (aside, above) = match showing.overlay() {
        _ if showing.screen().is_a_menu() => (0.26, 0.0),
        Overlay::Inspector => (-0.46, 0.0),
        Overlay::BotEditor => (-0.52, 0.36),
        _ => (0.0, 0.0),
    };
    for (viewpoint, Pane(pane), mut rig) in &mut players {
        let view = viewpoint.on(&view);
        let is_driving = view.is_driving() && !showing.has_tools();
        let killer = match rig.killer {
            Some((killer, since)) if is_driving && since > WRECK_TIME => Some(view.now.tank(killer)),
            _ => None,
        };
        let killer = killer.filter(|killer| killer.is_present());
        let Framing { target, line, distance } = framing(&rig, view, is_driving, killer);
        let distance = distance * if showing.overlay() == Overlay::BotEditor { SMALL_VIEW } else { 1.0 };

        let pivot = rig.pivot.map_or(target, |pivot| pivot.lerp(target, ease(FOLLOW_RATE)));
        let is_chasing =
            if is_driving { killer.is_some() || !is_long_fallen(&rig, view) } else { rig.mode == CameraMode::Follow };
        let boom = if is_chasing { chase::boom(line, distance) } else { line.vector() * -distance };
        rig.subject = is_chasing.then(|| killer.unwrap_or(view.focused()).position);
        let terrain = view.context.arena.terrain();
        let room = rig.subject.map_or(1.0, |tank| chase::room(terrain, pivot, boom, tank + Vec3::Y));
        rig.pivot = Some(pivot);
        // In at once, so that it never shows the inside of a hill, and out gently.
        rig.room = room.min(rig.room.lerp(room, ease(4.0)));
        let eye = pivot + boom * rig.room;

        let is_aiming = is_driving && view.focused().alive();
        let dip = if is_aiming { CHASE_DIP / rig.zoom.powi(2) } else { 0.0 };
        let pane_share = if pane.width() > pane.height() { LOW_PANE } else { 1.0 };
        let height = (settings.field_of_view as f32).to_radians() / rig.zoom * pane_share;
        let mut picture = Picture { pitch: line.pitch - dip, height };
        if let Some(tank) = rig.subject {
            // Zooming is looking past the tank. One that falls is followed down, whatever its aim.
            let share = (2.0 - rig.zoom).max(0.0);
            let low = Aim::along(tank - eye).pitch;
            let high = line.pitch.lerp(low, ((terrain.lowest() - tank.y) / LET_GO).clamp(0.0, 1.0));
            picture = picture.toward(picture.holding(low, high), share);
        }
        let look = Aim { pitch: picture.pitch - above, yaw: line.yaw - aside };
        rig.eye = Transform::from_translation(eye).looking_to(look.vector(), Vec3::Y);
        rig.field_of_view = picture.height;
        rig.aim_point = is_aiming.then(|| aim_point(view, pivot, line.vector()));
    }
}

/// The first tank, prop or ground along a driver's line of aim.
fn aim_point(view: PlayerView, pivot: Vec3, forward: Vec3) -> Vec3 {
    let ray = Ray3d::new(pivot, Dir3::new(forward).unwrap_or(Dir3::NEG_Z));
    let ground = view.context.cast_between(pivot, ray.get_point(AIM_REACH)).map_or(AIM_REACH, |hit| hit.distance);
    ray.get_point(view.tank_along(ray, view.player).map_or(ground, |(_, distance)| distance.min(ground + 2.0)))
}
