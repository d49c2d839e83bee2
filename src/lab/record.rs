//! One line of a results file: a match's result, and what it was part of.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::fingerprint::{Fingerprint, Used};
use crate::session::{MatchResult, TankResult};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub result: MatchResult,
    /// `None` in a tournament.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub league: Option<LeagueMatch>,
    pub played_with: Fingerprint,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modules: Vec<Used>,
}

/// A match of a league.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeagueMatch {
    pub name: String,
    /// From 1.
    pub number: u64,
    /// What shows it.
    pub command: String,
    /// Where its map can be found again, and the map's size in metres.
    pub map_file: String,
    pub map_size: [f32; 2],
    /// In the order of their seats, with those that forfeited.
    pub bots: Vec<BotRecord>,
}

/// What a bot did in a match, beyond its result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BotRecord {
    pub name: String,
    /// Why it did not load.
    pub forfeit: Option<String>,
    /// The seconds that it spent in each state or rule, to two levels.
    pub states: BTreeMap<String, u32>,
    /// Where it was destroyed, as `[x, z]` in whole metres.
    pub died_at: Vec<[i32; 2]>,
}

impl Record {
    /// What tells it from the others of its run, and puts them in order.
    pub fn key(&self) -> u64 {
        self.league.as_ref().map_or(self.result.seed, |league_match| league_match.number)
    }

    /// Each bot of a league's match, with its result unless it forfeited or had no opponent. In a team mode, that is the
    /// total of its team.
    pub fn bot_records(&self) -> impl Iterator<Item = (&BotRecord, Option<TankResult>)> {
        let bots = self.league.iter().flat_map(|league_match| &league_match.bots);
        let teams = self.result.team_rows();
        bots.map(move |bot| (bot, teams.iter().chain(&self.result.tanks).find(|row| row.name == bot.name).cloned()))
    }

    /// Each bot's place, from 1. Equal scores share one, and those that forfeited come last.
    pub fn places(&self) -> Vec<usize> {
        let score =
            |(bot, tank): (&BotRecord, Option<TankResult>)| bot.forfeit.is_none().then(|| tank.map(|tank| tank.score));
        let scores: Vec<_> = self.bot_records().map(score).collect();
        scores.iter().map(|own| 1 + scores.iter().filter(|&other| other > own).count()).collect()
    }
}

impl LeagueMatch {
    pub fn is_duel(&self) -> bool {
        self.bots.len() == 2
    }

    pub fn kind(&self) -> &'static str {
        if self.is_duel() { "duel" } else { "melee" }
    }
}
