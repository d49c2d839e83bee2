//! The jolt of firing, of being hit and of a blast close by. It turns only the picture, never the aim.

use bevy::prelude::*;

use super::Rig;
use crate::client::settings::Settings;
use crate::client::view::View;
use crate::sim::Event;

/// The hardest shake, in radians, and how fast one dies away.
const HARDEST: f32 = 0.022;
const CALMING_RATE: f32 = 7.0;

/// A wreck or a crash is felt within this many metres.
const REACH: f32 = 22.0;

pub fn shake(view: Res<View>, settings: Res<Settings>, mut rig: ResMut<Rig>, mut strength: Local<f32>) {
    let jolts = view.events.iter().filter(|_| view.is_driving()).map(|event| match *event {
        Event::Fired { tank, weapon, .. } if tank == view.focus => {
            view.field.rules.weapons[usize::from(weapon)].recoil / 9000.0
        }
        Event::Damaged { tank, armour, life, .. } if tank == view.focus => (armour + life) / 35.0,
        Event::Died { at, .. } | Event::Rammed { at } => {
            (1.0 - at.distance(view.focused().position) / REACH).max(0.0) * 0.7
        }
        _ => 0.0,
    });
    *strength = (*strength * (-CALMING_RATE * view.passed).exp() + jolts.sum::<f32>()).min(1.0);
    let (time, size) = (view.now.tick.seconds() as f32, *strength * HARDEST * settings.camera_shake);
    rig.eye.rotate_local(Quat::from_euler(
        EulerRot::XYZ,
        (time * 47.0).cos() * size,
        (time * 39.0).sin() * size * 0.7,
        (time * 31.0).sin() * size * 0.6,
    ));
}
