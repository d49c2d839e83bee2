//! What a referee script works on in one look at the battle: all that it is shown, and all that it has decided.

use std::sync::Arc;

use super::{BrainNode, Switch};
use crate::content::{Difficulty, Setup};
use crate::files::text::{same_name, suggestion};
use crate::sim::{Board, Event, Input, Snapshot, TankId};

/// What names every `Human` seat.
const PLAYERS: &str = "players";

#[derive(Default)]
pub struct Oversight {
    pub(super) seats: Vec<SeatNames>,
    pub(super) difficulty: Difficulty,
    /// With the changes that the referee has asked for in this look.
    pub snapshot: Snapshot,
    /// Since the last look.
    pub happenings: Vec<Happening>,
    /// Those of the scripts in players' seats. A plain function has no nodes.
    pub brains: Vec<(TankId, Vec<BrainNode>)>,
    pub board: Board,
    pub inputs: Vec<Input>,
}

pub(super) struct SeatNames {
    pub name: String,
    /// That of its line of the match file.
    group: String,
    pub team: Option<String>,
    pub is_player: bool,
}

pub enum Happening {
    Event(Event),
    Switch(TankId, Switch),
    Message(TankId, Arc<str>),
}

impl Oversight {
    pub fn new(setup: &Setup) -> Self {
        let seats = setup.seats.iter().map(|seat| SeatNames {
            name: seat.name.clone(),
            group: setup.entry(seat).name(),
            team: seat.team.map(|team| setup.teams[usize::from(team)].clone()),
            is_player: seat.is_player,
        });
        Self { seats: seats.collect(), difficulty: setup.difficulty, ..Self::default() }
    }

    pub fn players(&self) -> impl Iterator<Item = TankId> {
        (0..).map(TankId).zip(&self.seats).filter(|(_, seat)| seat.is_player).map(|(tank, _)| tank)
    }

    /// The tanks that go by `name`, or else what to suggest in its place.
    pub(super) fn called(&self, name: &str) -> Result<Vec<TankId>, String> {
        if same_name(name, PLAYERS) {
            return Ok(self.players().collect());
        }
        let seats = (0..).map(TankId).zip(&self.seats);
        let tanks: Vec<TankId> =
            seats.filter(|(_, seat)| seat.names().any(|own| same_name(own, name))).map(|(tank, _)| tank).collect();
        if !tanks.is_empty() {
            return Ok(tanks);
        }
        let mut valid: Vec<&str> = self.seats.iter().flat_map(|seat| seat.names().skip(1)).chain([PLAYERS]).collect();
        valid.sort_unstable();
        valid.dedup();
        Err(suggestion(name, valid))
    }
}

impl SeatNames {
    fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name, &self.group].into_iter().chain(&self.team).map(String::as_str)
    }
}
