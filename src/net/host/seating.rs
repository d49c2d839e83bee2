//! Who has which seat of one match. People are known by their keys, so a seat comes back to its holder alone.

use std::time::Instant;

use crate::content::{Driver, Setup};
use crate::files::text::same_name;
use crate::net::Text;
use crate::net::key::Identity;
use crate::sim::{Snapshot, TankState};

/// Who somebody is. The number tells apart those who are there at once with copies of one key.
pub type Holder = (Identity, u32);

#[derive(Clone, PartialEq)]
enum Hold {
    Free,
    Taken(Holder),
    /// Until then, nobody else may have it.
    Left(Holder, Instant),
}

pub struct Seating {
    /// By seat.
    holds: Vec<Hold>,
    /// Whether its tank has no lives left.
    is_out: Vec<bool>,
    /// The seats that people may have, best first, with their teams.
    offered: Vec<(usize, Option<String>)>,
    /// How many of those are `Human` seats.
    meant: usize,
}

impl Seating {
    pub fn new(setup: &Setup, offers_bots_seats: bool) -> Self {
        let meant = setup.seats.iter().filter(|seat| seat.driver == Driver::Human).count();
        let with_team = |seat: usize| (seat, setup.seats[seat].team.map(|team| setup.teams[usize::from(team)].clone()));
        let offered = setup.seats_for_people().into_iter().take(if offers_bots_seats { usize::MAX } else { meant });
        Self {
            holds: vec![Hold::Free; setup.seats.len()],
            is_out: vec![false; setup.seats.len()],
            offered: offered.map(with_team).collect(),
            meant,
        }
    }

    pub fn offered(&self) -> usize {
        self.offered.len()
    }

    pub fn seat_of(&self, person: Holder) -> Option<usize> {
        self.holds.iter().position(|hold| matches!(hold, Hold::Taken(holder) if *holder == person))
    }

    /// Whether every `Human` seat is taken.
    pub fn is_filled(&self) -> bool {
        self.offered[..self.meant].iter().all(|(seat, _)| matches!(self.holds[*seat], Hold::Taken(_)))
    }

    /// Gives `person` the seat that they had, or else the best there is, on `team` if it can. Says whether there was one.
    pub fn assign(&mut self, person: Holder, team: Option<&Text>, now: Instant) -> bool {
        let rank = |(seat, side): &(usize, Option<String>)| {
            let is_elsewhere = team.zip(side.as_ref()).is_some_and(|(team, side)| !same_name(team, side));
            match &self.holds[*seat] {
                Hold::Taken(holder) | Hold::Left(holder, _) if *holder == person => Some((false, false, 0)),
                Hold::Free => Some((self.is_out[*seat], is_elsewhere, 1)),
                Hold::Left(_, until) if *until <= now => Some((self.is_out[*seat], is_elsewhere, 2)),
                _ => None,
            }
        };
        let best = self.offered.iter().filter_map(|offer| Some((rank(offer)?, offer.0))).min_by_key(|(rank, _)| *rank);
        let Some((_, seat)) = best else { return false };
        self.holds[seat] = Hold::Taken(person);
        true
    }

    /// A seat whose tank is out is the last to be given.
    pub fn follow(&mut self, snapshot: &Snapshot) {
        self.is_out = snapshot.tanks.iter().map(TankState::is_out).collect();
    }

    /// Empties the seat of `person`. With a time, it is remembered as theirs, and is kept for them until then.
    pub fn release(&mut self, person: Holder, kept_until: Option<Instant>) {
        if let Some(seat) = self.seat_of(person) {
            self.holds[seat] = kept_until.map_or(Hold::Free, |until| Hold::Left(person, until));
        }
    }
}
