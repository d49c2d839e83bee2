//! Taking the snapshot, at the end of each tick.

use bevy_ecs::prelude::*;

use super::bonus::BonusBox;
use super::clock::Clock;
use super::physics::{Body, Physics};
use super::prop::Prop;
use super::shot::Shots;
use super::tank::{Footing, Gun, Identity, Vitals};
use super::{Announcement, Awareness, BonusState, MatchContext, Objectives, Snapshot, Stats, TankId, TankState};

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn capture(
    context: Res<MatchContext>,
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
            dashed_at: footing.dashed_at,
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
            sign: vitals.sign.clone(),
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
    snapshot.announcements.clear();
    for (_, bonus) in boxes.iter().filter(|(_, bonus)| context.rules.bonuses[usize::from(bonus.kind)].announced) {
        snapshot.announcements.extend(bonus.due().map(|due| Announcement { spot: bonus.spot, due }));
    }
    snapshot.reindex();
}

/// Props are taken first, so that no tank spawns on one that has only now appeared.
pub fn capture_props(
    mut context: ResMut<MatchContext>,
    physics: Physics,
    mut snapshot: ResMut<Snapshot>,
    props: Query<(&Body, &Prop)>,
) {
    snapshot.props.clear();
    snapshot.props.extend(props.iter().filter_map(|(&body, prop)| prop.state(body, &physics)));
    context.follow(&snapshot.props);
}
