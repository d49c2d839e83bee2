//! Who is ahead, who has won, and how close it is.

use std::cmp::Reverse;

use super::View;
use crate::files::text::{clipped, short_name};
use crate::sim::{TankId, TankState};

/// What wins a match: a team or, where there are none, a tank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contender {
    Team(u16),
    Tank(TankId),
}

#[derive(Clone, Copy)]
pub struct Standing {
    pub contender: Contender,
    pub score: i32,
}

/// A lead of this share of the score limit, or of the leader's score, is a safe one.
const SAFE_LEAD: f32 = 0.3;

/// With this many enemies in play, a mission is as tense as it can be.
const FULL_HOUSE: f32 = 5.0;

impl Contender {
    pub fn of(tank: &TankState) -> Self {
        tank.team.map_or(Self::Tank(tank.id), Self::Team)
    }
}

impl View {
    /// Best first.
    pub fn standings(&self) -> Vec<Standing> {
        let teams = (0..).map(Contender::Team).zip(self.now.team_scores());
        let mut all: Vec<Standing> = teams.map(|(contender, score)| Standing { contender, score }).collect();
        if all.is_empty() {
            let standing = |tank: &TankState| Standing { contender: Contender::Tank(tank.id), score: tank.stats.score };
            all = self.now.tanks.iter().map(standing).collect();
        }
        all.sort_by_key(|standing| -standing.score);
        all
    }

    /// `None` while the best are level. In a mission only the players lead, and only once it is passed.
    pub fn leader(&self) -> Option<Standing> {
        if let Some(mission) = &self.mission {
            let own = Contender::of(self.now.tank(*mission.own_tanks.first().filter(|_| self.has_passed())?));
            return self.standings().into_iter().find(|standing| standing.contender == own);
        }
        match self.standings()[..] {
            [best, second, ..] if best.score == second.score => None,
            [best, ..] => Some(best),
            [] => None,
        }
    }

    /// Best first, each with its place, from 1. Equal scores share a place, and are listed by lives and then by kills.
    pub fn ranked(&self) -> Vec<(usize, &TankState)> {
        let mut tanks: Vec<&TankState> = self.now.tanks.iter().filter(|tank| !self.is_in_reserve(tank.id)).collect();
        tanks.sort_by_key(|tank| {
            let stats = &tank.stats;
            (
                Reverse((stats.score, self.now.lives(tank, &self.context.rules), stats.kills + stats.assists)),
                stats.deaths,
            )
        });
        let place = |tank: &TankState| tanks.partition_point(|other| other.stats.score > tank.stats.score) + 1;
        tanks.iter().map(|&tank| (place(tank), tank)).collect()
    }

    /// Whether somebody at this screen plays for it.
    pub fn is_ours(&self, contender: Contender) -> bool {
        self.players.iter().any(|&player| Contender::of(self.now.tank(player)) == contender)
    }

    /// Whether it is the tank of the only person at this screen.
    pub fn is_you(&self, contender: Contender) -> bool {
        matches!(contender, Contender::Tank(tank) if self.players == [tank])
    }

    pub fn name_of(&self, contender: Contender) -> String {
        match contender {
            Contender::Team(team) => format!("Team {}", clipped(&self.teams[usize::from(team)].name, 12)),
            Contender::Tank(tank) => short_name(&self.seat(tank).name, 16),
        }
    }

    pub fn colour_of(&self, contender: Contender) -> [u8; 3] {
        match contender {
            Contender::Team(team) => self.teams[usize::from(team)].colour,
            Contender::Tank(tank) => self.seat(tank).colour,
        }
    }

    pub fn verdict(&self) -> String {
        if let Some(mission) = &self.mission {
            let words = match (mission.is_a_lesson(), self.has_passed()) {
                (false, true) => "Mission complete",
                (false, false) => "Mission failed",
                (true, true) => "This run passed",
                (true, false) => "This run failed",
            };
            return words.to_owned();
        }
        match self.leader() {
            None => "A draw".to_owned(),
            Some(leader) if self.is_you(leader.contender) => "You win!".to_owned(),
            Some(leader) => format!("{} wins", self.name_of(leader.contender)),
        }
    }

    /// The tanks that are still in a match where lives run out.
    pub fn survivors(&self) -> Option<usize> {
        self.now.objectives.storm().map(|_| self.now.tanks.iter().filter(|tank| !tank.is_out()).count())
    }

    /// Whether there are people at this screen, and none has a life left.
    pub fn are_all_players_out(&self) -> bool {
        !self.players.is_empty() && self.players.iter().all(|&player| self.now.tank(player).is_out())
    }

    /// From 0 to 1. It rises as the end nears, and further the closer the best two are.
    pub fn tension(&self) -> f32 {
        let by_time = self.now.tick.0 as f32 / self.now.end.0.max(1) as f32;
        if let Some(&own) = self.mission.as_ref().and_then(|mission| mission.own_tanks.first()) {
            let foes = self.now.tanks.iter().filter(|tank| tank.alive() && tank.is_enemy_of(self.now.tank(own)));
            return by_time.max(foes.count() as f32 / FULL_HOUSE).min(1.0);
        }
        if let Some(left) = self.survivors() {
            return by_time.max(1.0 - left.saturating_sub(2) as f32 / self.seats.len() as f32 * 1.3);
        }
        let [best, second, ..] = self.standings()[..] else { return 0.0 };
        let by_score = self.score_limit.map_or(0.0, |limit| best.score as f32 / limit as f32);
        let safe_lead = (self.score_limit.unwrap_or(best.score) as f32 * SAFE_LEAD).max(3.0);
        let closeness = 1.0 - ((best.score - second.score) as f32 / safe_lead).min(1.0);
        by_time.max(by_score).clamp(0.0, 1.0) * (0.55 + 0.45 * closeness)
    }
}
