//! Last tank standing: lives run out, kills earn more, and a tank scores for each that it outlasts.

use bevy_ecs::prelude::*;

use super::{ModeStage, storm};
use crate::content::Setup;
use crate::sim::clock::Clock;
use crate::sim::deaths::Deaths;
use crate::sim::tank::{Scores, Vitals};
use crate::sim::{MatchContext, Objectives, Outcome, Snapshot, TankId, Tick};

pub fn plugin(world: &mut World, rules: &mut Schedule, setup: &Setup) {
    storm::plugin(world, rules, setup);
    rules.add_systems(put_out.in_set(ModeStage::Scoring));
    if !setup.is_mission() {
        rules.add_systems(end_with_one_left.in_set(ModeStage::Outcome));
    }
}

fn put_out(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    objectives: Res<Objectives>,
    deaths: Res<Deaths>,
    mut tanks: Query<(&TankId, &mut Vitals)>,
    mut scores: Scores,
) {
    let rules = &context.rules;
    let is_closed = objectives.storm().is_some_and(|storm| clock.now >= storm.closes);
    // Those who go out in this tick, each with the time at which it would have come back.
    let mut newly_out: Vec<(Tick, TankId)> = Vec::new();
    for (&tank, mut vitals) in &mut tanks {
        let Some(due) = vitals.respawn_at.filter(|&due| due != Tick::NEVER) else { continue };
        let has_just_died = deaths.0.iter().any(|death| death.tank == tank);
        // A tank that was waiting to come back when the storm closed has had its last life too.
        if is_closed || (has_just_died && scores.of(tank).lives(rules) == 0) {
            vitals.respawn_at = Some(Tick::NEVER);
            newly_out.push((due, tank));
        }
    }
    if newly_out.is_empty() {
        return;
    }
    for (&tank, vitals) in &tanks {
        if vitals.respawn_at != Some(Tick::NEVER) {
            scores.of(tank).score += newly_out.len() as i32 * rules.scoring.outlast;
        }
    }
    // Those who were waiting go out in the order in which they were destroyed.
    newly_out.sort();
    for &(due, tank) in &newly_out {
        let outlasted = newly_out.partition_point(|&(earlier, _)| earlier < due);
        // A tank that never found room has outlasted nobody.
        if scores.of(tank).deaths > 0 {
            scores.of(tank).score += outlasted as i32 * rules.scoring.outlast;
        }
    }
}

fn end_with_one_left(mut snapshot: ResMut<Snapshot>) {
    let out = snapshot.tanks.iter().filter(|tank| tank.is_out()).count();
    if out > 0 && out + 1 >= snapshot.tanks.len() {
        snapshot.outcome = Some(Outcome::OneLeftStanding);
    }
}
