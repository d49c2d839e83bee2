//! A match's result. Every field depends only on the build, the match and the seed.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::bots::{Drivers, Script};
use crate::content::{Mode, Setup};
use crate::sim::{Board, Outcome, SCORE_BOUND, Snapshot, TankId, TankState};

/// The version of the JSON form. Fields may be added within a version, and none is changed.
pub const RESULT_VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MatchResult {
    pub version: u32,
    pub map: String,
    pub mode: String,
    pub seed: u64,
    pub ticks: u32,
    pub state_hash: String,
    /// In the match file's order.
    pub tanks: Vec<TankResult>,
    /// Best first. Results from before teams had rows have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<TeamResult>,
    /// For a mission that has ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<VerdictResult>,
}

/// The totals of a team's tanks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TeamResult {
    pub name: String,
    pub score: i32,
    pub kills: u32,
    pub assists: u32,
    pub deaths: u32,
    pub captures: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VerdictResult {
    pub passed: bool,
    pub reason: String,
    /// When it was decided, or went wrong, in seconds.
    pub time: f64,
    /// Those that were won.
    pub medals: Vec<String>,
    /// Ours and theirs, in a round of a contest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<[i32; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TankResult {
    pub name: String,
    pub driver: String,
    pub class: String,
    pub team: Option<String>,
    pub score: i32,
    pub kills: u32,
    /// Results from before these three were counted have 0.
    #[serde(default)]
    pub assists: u32,
    #[serde(default)]
    pub damage_dealt: f64,
    #[serde(default)]
    pub damage_taken: f64,
    pub deaths: u32,
    pub falls: u32,
    pub shots: u32,
    pub hits: u32,
    pub bonuses: u32,
    pub captures: u32,
    pub distance: f64,
    pub stuck_seconds: f64,
    pub script_errors: u32,
    pub reloads: u32,
    /// Who drove it, if it changed hands in a network game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shifts: Vec<Shift>,
}

/// One driver's part in a tank's result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shift {
    pub name: String,
    pub driver: String,
    pub seconds: f64,
    pub score: i32,
    pub kills: u32,
    pub deaths: u32,
}

impl MatchResult {
    /// As far as the battle tells it.
    pub fn of(setup: &Setup, snapshot: &Snapshot) -> Self {
        let mut result = Self {
            version: RESULT_VERSION,
            map: setup.map_source.stem(),
            mode: setup.mode.name().to_owned(),
            seed: setup.seed,
            ticks: snapshot.tick.0,
            state_hash: format!("{:016x}", hash_as_ended(snapshot)),
            tanks: snapshot.tanks.iter().map(|tank| TankResult::of(setup, tank)).collect(),
            teams: Vec::new(),
            verdict: VerdictResult::of(&snapshot.board),
        };
        let team = |TankResult { name, score, kills, assists, deaths, captures, .. }| TeamResult {
            name,
            score,
            kills,
            assists,
            deaths,
            captures,
        };
        result.teams = result.team_rows().into_iter().map(team).collect();
        result.teams.sort_by_key(|team| -team.score);
        result
    }

    /// With what only the drivers know.
    pub(super) fn with_drivers(mut self, drivers: &Drivers) -> Self {
        for (tank, result) in (0..).map(TankId).zip(&mut self.tanks) {
            result.stuck_seconds = to_hundredths(drivers.stuck_seconds(tank));
            result.script_errors = drivers.script(tank).map_or(0, Script::errors);
            result.reloads = drivers.script(tank).map_or(0, Script::reloads);
        }
        self
    }

    /// A deathmatch that did not take place.
    pub fn unplayed(map: String, seed: u64) -> Self {
        let mode = Mode::Deathmatch.name().to_owned();
        Self { version: RESULT_VERSION, map, mode, seed, ..Self::default() }
    }

    pub fn has_possible_scores(&self) -> bool {
        self.tanks.len() < (i32::MAX as u32 / SCORE_BOUND) as usize
            && self.tanks.iter().all(|tank| tank.score.unsigned_abs() < SCORE_BOUND)
    }

    /// The tanks' indexes, best first: by score, then by fewest deaths.
    pub fn ranking(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.tanks.len()).collect();
        order.sort_by_key(|&index| (-self.tanks[index].score, self.tanks[index].deaths));
        order
    }

    /// For each team, in the match file's order, a row with its name and the totals of its tanks.
    pub fn team_rows(&self) -> Vec<TankResult> {
        let mut rows: Vec<TankResult> = Vec::new();
        let mut indexes = HashMap::new();
        for (team, tank) in self.tanks.iter().filter_map(|tank| Some((tank.team.as_ref()?, tank))) {
            let index = *indexes.entry(team).or_insert(rows.len());
            match rows.get_mut(index) {
                Some(row) => row.add(tank),
                None => rows.push(TankResult { name: team.clone(), team: None, shifts: Vec::new(), ..tank.clone() }),
            }
        }
        rows
    }

    /// Each team's total, best first.
    pub fn team_scores(&self) -> Vec<(String, i32)> {
        let mut teams: Vec<(String, i32)> = self.team_rows().into_iter().map(|row| (row.name, row.score)).collect();
        teams.sort_by_key(|&(_, total)| -total);
        teams
    }

    /// The index of the tank that alone has the highest score, or those of the team that has.
    pub fn winners(&self) -> Vec<usize> {
        let indexes = 0..self.tanks.len();
        match &self.team_scores()[..] {
            [] => {
                let best = self.tanks.iter().map(|tank| tank.score).max();
                let leaders: Vec<usize> = indexes.filter(|&index| Some(self.tanks[index].score) == best).collect();
                if leaders.len() == 1 { leaders } else { Vec::new() }
            }
            [(_, best), (_, second), ..] if best == second => Vec::new(),
            [(best, _), ..] => indexes.filter(|&index| self.tanks[index].team.as_ref() == Some(best)).collect(),
        }
    }
}

impl VerdictResult {
    fn of(board: &Board) -> Option<Self> {
        let verdict = board.verdict.as_ref()?;
        Some(Self {
            passed: verdict.passed,
            reason: verdict.reason.to_string(),
            time: to_hundredths(verdict.moment.seconds()),
            medals: board.medals_won().map(|medal| medal.text.to_string()).collect(),
            points: verdict.points.map(|points| [points.ours, points.theirs]),
        })
    }
}

impl TankResult {
    /// Counts a team-mate in. A driver or a class that they do not share is left blank.
    fn add(&mut self, other: &Self) {
        for (own, theirs) in [(&mut self.driver, &other.driver), (&mut self.class, &other.class)] {
            if own != theirs {
                own.clear();
            }
        }
        let counts = [
            (&mut self.kills, other.kills),
            (&mut self.assists, other.assists),
            (&mut self.deaths, other.deaths),
            (&mut self.falls, other.falls),
            (&mut self.shots, other.shots),
            (&mut self.hits, other.hits),
            (&mut self.bonuses, other.bonuses),
            (&mut self.captures, other.captures),
            (&mut self.script_errors, other.script_errors),
            (&mut self.reloads, other.reloads),
        ];
        for (own, theirs) in counts {
            *own = own.saturating_add(theirs);
        }
        self.score += other.score;
        self.damage_dealt += other.damage_dealt;
        self.damage_taken += other.damage_taken;
        self.distance += other.distance;
        self.stuck_seconds += other.stuck_seconds;
    }

    fn of(setup: &Setup, tank: &TankState) -> Self {
        let seat = &setup.seats[tank.id.index()];
        let stats = tank.stats;
        Self {
            name: seat.name.clone(),
            driver: seat.driver.label().to_owned(),
            class: tank.class(&setup.rules).name.clone(),
            team: seat.team.map(|team| setup.teams[usize::from(team)].clone()),
            score: stats.score,
            kills: stats.kills,
            assists: stats.assists,
            damage_dealt: to_hundredths(stats.damage_dealt),
            damage_taken: to_hundredths(stats.damage_taken),
            deaths: stats.deaths,
            falls: stats.falls,
            shots: stats.shots,
            hits: stats.hits,
            bonuses: stats.bonuses,
            captures: stats.captures,
            distance: to_hundredths(stats.distance),
            stuck_seconds: 0.0,
            script_errors: 0,
            reloads: 0,
            shifts: Vec::new(),
        }
    }
}

fn to_hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// A match that is stopped early gives the result of one whose time ran out then.
fn hash_as_ended(snapshot: &Snapshot) -> u64 {
    let mut ended = snapshot.clone();
    ended.end = ended.tick;
    ended.outcome.get_or_insert(Outcome::TimeUp);
    ended.hash()
}
