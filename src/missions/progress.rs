//! What a player has won and passed. It only ever grows, so two copies of it can always be merged.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Course, Listed};
use crate::content::Difficulty;
use crate::sim::Snapshot;

/// Missions are known by their keys. One that this release lacks is kept as it is.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    pub(super) version: u32,
    campaign: BTreeMap<String, BTreeMap<Difficulty, Best>>,
    lessons: BTreeSet<String>,
}

/// The best of all the wins of one mission on one difficulty.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Best {
    /// Their places in the referee's list, from 1.
    pub medals: BTreeSet<usize>,
    /// How long the quickest took.
    pub ticks: u32,
}

impl Best {
    fn merge(&mut self, other: &Self) {
        self.medals.extend(&other.medals);
        self.ticks = self.ticks.min(other.ticks);
    }
}

impl Progress {
    /// What a mission of the campaign that ended with `snapshot` has earned.
    pub fn of_mission(mission: &Listed, difficulty: Difficulty, snapshot: &Snapshot) -> Self {
        let mut progress = Self::default();
        if snapshot.board.verdict.as_ref().is_some_and(|verdict| verdict.passed) {
            let medals = (1..).zip(&snapshot.board.medals).filter(|(_, medal)| medal.holds).map(|(place, _)| place);
            let best = Best { medals: medals.collect(), ticks: snapshot.tick.0 };
            progress.campaign.insert(mission.key(), [(difficulty, best)].into());
        }
        progress
    }

    pub fn of_lesson(lesson: &Listed) -> Self {
        Self { lessons: [lesson.key()].into(), ..Self::default() }
    }

    pub fn merge(&mut self, other: &Self) {
        self.lessons.extend(other.lessons.iter().cloned());
        for (key, wins) in &other.campaign {
            let own = self.campaign.entry(key.clone()).or_default();
            for (&difficulty, best) in wins {
                own.entry(difficulty).and_modify(|own| own.merge(best)).or_insert_with(|| best.clone());
            }
        }
    }

    pub fn has_passed(&self, mission: &Listed) -> bool {
        match mission.course {
            Course::Campaign => self.best(mission, Difficulty::Easy).is_some(),
            Course::School => self.lessons.contains(&mission.key()),
        }
    }

    /// Of the wins on `difficulty`, or on a harder one.
    pub fn best(&self, mission: &Listed, difficulty: Difficulty) -> Option<Best> {
        let mut wins = self.campaign.get(&mission.key())?.range(difficulty..).map(|(_, best)| best);
        let mut best = wins.next()?.clone();
        wins.for_each(|other| best.merge(other));
        Some(best)
    }

    /// How many missions of the campaign can be played: up to the one after the furthest that has been won.
    pub fn unlocked(&self) -> usize {
        let missions = Course::Campaign.missions();
        let furthest = missions.iter().rposition(|mission| self.has_passed(mission));
        furthest.map_or(1, |index| index + 2).min(missions.len())
    }
}
