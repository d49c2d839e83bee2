//! Taking the snapshot, at the end of each tick.

use bevy_ecs::prelude::*;

use super::bonus::BonusBox;
use super::clock::Clock;
use super::physics::{Body, Physics};
use super::shot::Shots;
use super::tank::{Footing, Gun, Identity, Vitals};
use super::{Awareness, BonusState, Objectives, Snapshot, Stats, TankId, TankState};

pub fn capture(
    clock: Res<Clock>,
    physics: Physics,
    shots: Res<Shots>,
    objectives: Res<Objectives>,
    mut snapshot: ResMut<Snapshot>,
    tanks: Query<(&TankId, &Identity, &Body, &Vitals, &Gun, &Footing, &Stats)>,
    boxes: Query<(&Body, &BonusBox)>,
) {
    snapshot.tick = clock.now;
    snapshot.objectives.clone_from(&objectives);
    snapshot.tanks.resize_with(tanks.iter().len(), TankState::default);
    for (&id, identity, &body, vitals, gun, footing, &stats) in &tanks {
        let state = &mut snapshot.tanks[id.index()];
        let body = &physics[body];
        let mut ammo = std::mem::take(&mut state.ammo);
        ammo.clone_from(&gun.ammo);
        *state = TankState {
            id,
            class: identity.class,
            team: identity.team,
            awareness: Awareness::Full,
            respawn_at: vitals.respawn_at,
            position: body.translation(),
            rotation: *body.rotation(),
            velocity: body.linvel(),
            spin: body.angvel(),
            grounded: footing.grounded,
            effort: footing.effort,
            aim: gun.aim,
            life: vitals.life,
            armour: vitals.armour,
            shielded: clock.now < vitals.shielded_until,
            boosts: vitals.boosts.clone(),
            weapon: gun.weapon,
            ammo,
            fired_at: gun.fired_at,
            ready_at: gun.ready_at,
            stats,
        };
    }
    snapshot.shots.clone_from(&shots.flying);
    snapshot.bonuses.clear();
    snapshot.bonuses.extend(boxes.iter().filter(|(_, bonus)| bonus.present()).map(|(&body, bonus)| BonusState {
        spot: bonus.spot,
        kind: bonus.kind,
        position: physics[body].translation(),
        rotation: *physics[body].rotation(),
    }));
    snapshot.reindex();
}
