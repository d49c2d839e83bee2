//! Deathmatch, alone or in teams: kills and assists score.

use bevy_ecs::prelude::*;

use super::ModeStage;
use crate::content::Setup;
use crate::sim::MatchContext;
use crate::sim::deaths::{Credit, Deaths};
use crate::sim::tank::Scores;

pub fn plugin(_: &mut World, rules: &mut Schedule, _: &Setup) {
    rules.add_systems(score_deaths.in_set(ModeStage::Scoring));
}

fn score_deaths(context: Res<MatchContext>, deaths: Res<Deaths>, mut scores: Scores) {
    let scoring = &context.rules.scoring;
    for death in &deaths.0 {
        for &helper in &death.assists {
            scores.of(helper).score += scoring.assist;
        }
        match death.credit {
            Credit::LastBlow(killer) => scores.of(killer).score += scoring.kill,
            Credit::Push(killer) => scores.of(killer).score += scoring.push,
            Credit::Nobody => scores.of(death.tank).score += scoring.own_death,
        }
    }
}
