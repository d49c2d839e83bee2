//! The limits of score and time, and a verdict, which end a match of any mode.

use bevy_ecs::prelude::*;

use super::ModeStage;
use crate::content::Setup;
use crate::sim::{Outcome, Snapshot};

pub fn plugin(_: &mut World, rules: &mut Schedule, setup: &Setup) {
    let score_limit = setup.score_limit;
    let end_at_a_limit = move |mut snapshot: ResMut<Snapshot>| {
        if snapshot.board.verdict.is_some() {
            snapshot.outcome = Some(Outcome::Verdict);
        } else if score_limit.is_some_and(|limit| best_score(&snapshot) >= Some(limit)) {
            snapshot.outcome.get_or_insert(Outcome::ScoreLimit);
        } else if snapshot.tick >= snapshot.end {
            snapshot.outcome.get_or_insert(Outcome::TimeUp);
        }
    };
    rules.add_systems(end_at_a_limit.after(ModeStage::Outcome));
}

/// Of a team, or of a tank where there are none.
fn best_score(snapshot: &Snapshot) -> Option<i32> {
    let best_team = snapshot.team_scores().into_iter().max();
    best_team.or_else(|| snapshot.tanks.iter().map(|tank| tank.stats.score).max())
}
