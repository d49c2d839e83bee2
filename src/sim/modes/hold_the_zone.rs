//! Hold the zone. A team scores while it alone has a tank there, and the zone moves on from time to time, so that a
//! team that is dug in must break out.

use bevy_ecs::prelude::*;

use super::ModeStage;
use crate::content::Setup;
use crate::sim::clock::Clock;
use crate::sim::tank::Scores;
use crate::sim::{MatchContext, Objective, Objectives, Snapshot, Tick, Zone, ticks};

#[derive(Resource)]
struct Progress {
    /// An index into the map's zones.
    place: usize,
    /// By team: the ticks that it has held the zone for since its last point.
    held: Vec<u32>,
}

pub fn plugin(world: &mut World, rules: &mut Schedule, setup: &Setup) {
    let zone = zone_at(0, Tick(0), world.resource());
    world.resource_mut::<Objectives>().all.push(Objective::Zone(zone));
    world.insert_resource(Progress { place: 0, held: vec![0; setup.teams.len()] });
    rules.add_systems(hold.in_set(ModeStage::Scoring));
}

fn zone_at(place: usize, now: Tick, context: &MatchContext) -> Zone {
    let places = context.arena.zones();
    let ground =
        |place: usize| context.arena.on_ground(places.get(place % places.len().max(1)).copied().unwrap_or_default());
    Zone {
        middle: ground(place),
        radius: context.rules.zone.radius,
        contested: false,
        holder: None,
        moves_at: (places.len() > 1).then(|| now.after(context.rules.zone.moves_after)),
        next: ground(place + 1),
    }
}

fn hold(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    snapshot: Res<Snapshot>,
    mut progress: ResMut<Progress>,
    mut objectives: ResMut<Objectives>,
    mut scores: Scores,
) {
    let [Objective::Zone(zone)] = &mut objectives.all[..] else { return };
    if zone.moves_at.is_some_and(|at| at <= clock.now) {
        progress.place += 1;
        *zone = zone_at(progress.place, clock.now, &context);
    }
    let Zone { middle, radius, .. } = *zone;
    let inside: Vec<_> = snapshot.tanks_near(middle, 2.0 * radius).filter(|tank| zone.covers(tank.position)).collect();
    zone.contested = inside.iter().any(|tank| tank.team != inside[0].team);
    zone.holder = inside.first().filter(|_| !zone.contested).and_then(|tank| tank.team);
    let Some(team) = zone.holder else { return };
    let held = &mut progress.held[usize::from(team)];
    *held += 1;
    if *held >= ticks(context.rules.zone.point_every.into()) {
        *held = 0;
        // The point is the team's. It goes to the row of the tank that is nearest the middle.
        let nearest = inside.iter().min_by(|a, b| a.position.distance(middle).total_cmp(&b.position.distance(middle)));
        if let Some(tank) = nearest {
            scores.of(tank.id).score += 1;
        }
    }
}
