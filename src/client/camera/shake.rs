//! The jolt of firing, of being hit and of a blast close by. It turns only the picture, never the aim.

use bevy::prelude::*;

use crate::client::playback::View;
use crate::client::players::{PlayerView, Rig, Viewpoint};
use crate::client::settings::Settings;
use crate::sim::{Event, PropKind};

/// The hardest shake, in radians, and how fast one dies away.
const HARDEST: f32 = 0.022;
const CALMING_RATE: f32 = 7.0;

/// A wreck or a crash is felt within this many metres.
const REACH: f32 = 22.0;

pub fn shake(view: Res<View>, settings: Res<Settings>, mut players: Query<(&Viewpoint, &mut Rig)>) {
    let time = view.clock;
    for (viewpoint, mut rig) in &mut players {
        let view = viewpoint.on(&view);
        rig.shake *= (-CALMING_RATE * view.passed).exp();
        if view.is_driving() {
            rig.shake = (rig.shake + view.events.iter().map(|&event| jolt(event, view)).sum::<f32>()).min(1.0);
        }
        let size = if settings.reduce_motion { 0.0 } else { rig.shake * HARDEST * settings.camera_shake };
        let turn = Vec3::new((time * 47.0).cos(), (time * 39.0).sin() * 0.7, (time * 31.0).sin() * 0.6) * size;
        rig.eye.rotate_local(Quat::from_euler(EulerRot::XYZ, turn.x, turn.y, turn.z));
    }
}

fn jolt(event: Event, view: PlayerView) -> f32 {
    match event {
        Event::Fired { tank, weapon, .. } if tank == view.focus => {
            view.context.rules.weapons[usize::from(weapon)].recoil / 9000.0
        }
        Event::Damaged { tank, armour, life, .. } if tank == view.focus => (armour + life) / 35.0,
        Event::Died { at, .. } | Event::Broke { kind: PropKind::Barrel, at, .. } | Event::Rammed { at } => {
            (1.0 - at.distance(view.focused().position) / REACH).max(0.0) * 0.7
        }
        _ => 0.0,
    }
}
