//! A match that a host is playing, as a guest has it: the same snapshots and events that a session gives.

use std::sync::Arc;

use super::playout::Playout;
use super::prediction::{Corrections, Prediction};
use crate::content::{Diagnostic, Rules, Setup, Source};
use crate::net::frame::{FRAME_PERIOD, Frame, Frames};
use crate::net::message::{MOST_COMMANDS, Offer, RoundNumber, ToGuest, ToHost, senseless, unusable};
use crate::replay::picture::Picture;
use crate::replay::tape::Counts;
use crate::session::{MatchResult, Session};
use crate::sim::{Arena, Event, Field, Snapshot, TankCommand, TankId, Tick};

/// Other tanks are shown this many ticks late, so that there is a frame on each side of them even if one is lost.
const DELAY: f64 = 2.0 * FRAME_PERIOD as f64;

pub struct Mirror {
    pub(super) round: RoundNumber,
    setup: Setup,
    field: Field,
    /// The match before its first tick.
    first: Snapshot,
    frames: Frames,
    playout: Playout,
    prediction: Option<Prediction>,
    /// How many commands it has been given.
    commands: u32,
    /// Whether other tanks are put where they will be when this tick's command is played, and not where they were.
    pub(super) looks_ahead: bool,
    snapshot: Snapshot,
    events: Vec<Event>,
    pub corrections: Corrections,
    /// The host's, once the match is over.
    pub result: Option<MatchResult>,
}

impl Mirror {
    pub(super) fn open(round: RoundNumber, offer: &[u8]) -> Result<Self, Diagnostic> {
        let setup = Offer::open(offer)?;
        let session = Session::without_brains(Arc::new(Arena::for_match(&setup).map_err(unusable)?), setup.clone());
        let first = session.snapshot().clone();
        Ok(Self {
            round,
            field: session.field().clone(),
            frames: Frames::new(Counts::of(&setup)),
            playout: Playout::new(Picture { snapshot: first.clone(), events: Vec::new() }),
            prediction: None,
            commands: 0,
            looks_ahead: false,
            snapshot: first.clone(),
            events: Vec::new(),
            corrections: Corrections::default(),
            result: None,
            first,
            setup,
        })
    }

    pub(super) fn has_a_frame(&self) -> bool {
        self.frames.latest() > 0
    }

    /// Takes in what is about this match, and passes over the rest.
    pub(super) fn hear(&mut self, messages: impl Iterator<Item = ToGuest>) -> Result<(), Diagnostic> {
        let mut latest = None;
        for message in messages {
            match message {
                ToGuest::Frame { round, number, after, tape }
                    if round == self.round && self.frames.can_read(number, after) =>
                {
                    let (is_first, spots) = (!self.has_a_frame(), self.field.arena.bonus_spots().len());
                    let frame = self.frames.read((number, after), &tape, &self.first, spots).ok_or_else(senseless)?;
                    if is_first {
                        (self.playout, self.snapshot) =
                            (Playout::new(frame.picture.clone()), frame.picture.snapshot.clone());
                    }
                    self.playout.add(frame.picture.clone());
                    latest = Some(frame);
                }
                ToGuest::Rules(round, text) if round == self.round => {
                    let rules = Rules::parse(&Source::new("rules.ron", &text)).map_err(unusable)?;
                    self.field.rules = Some(Arc::new(rules))
                        .filter(|rules| self.field.rules.can_become(rules))
                        .ok_or_else(senseless)?;
                }
                ToGuest::Over(round, result) if round == self.round => {
                    self.result = Some(
                        serde_json::from_str(&result)
                            .ok()
                            .filter(|result| self.is_possible(result))
                            .ok_or_else(senseless)?,
                    );
                }
                _ => {}
            }
        }
        latest.iter().for_each(|frame| self.correct(frame));
        Ok(())
    }

    fn is_possible(&self, result: &MatchResult) -> bool {
        result.tanks.len() == self.setup.seats.len()
            && result.state_hash.bytes().all(|digit| digit.is_ascii_hexdigit())
            && result.has_possible_scores()
    }

    fn correct(&mut self, frame: &Frame) {
        if frame.seat != self.player() {
            self.prediction = frame.seat.map(|seat| Prediction::new(&self.field, &frame.picture.snapshot, seat));
        }
        if let Some(prediction) = &mut self.prediction {
            prediction.correct(frame, &self.field, &self.snapshot, &mut self.corrections);
        }
    }

    pub(super) fn controls(&self) -> ToHost {
        let unanswered =
            self.prediction.iter().flat_map(|prediction| prediction.unanswered.iter().rev().take(MOST_COMMANDS).rev());
        let first = unanswered.clone().next().map_or(0, |(number, _)| *number);
        let commands = unanswered.map(|(_, command)| *command).collect();
        ToHost::Controls { round: self.round, seen: self.frames.latest(), first, commands }
    }

    /// Goes on by one tick. A spectator's `command` is not used.
    pub fn step(&mut self, command: TankCommand) {
        let ahead =
            self.prediction.as_ref().filter(|_| self.looks_ahead).map(|prediction| prediction.unanswered.len() as f64);
        self.events.clear();
        self.playout.step(ahead.unwrap_or(-DELAY), &mut self.snapshot, &mut self.events);
        if let Some(prediction) = &mut self.prediction {
            self.commands += 1;
            prediction.step(
                (self.commands, command),
                &self.field,
                self.playout.latest(),
                &mut self.snapshot,
                &mut self.events,
            );
        }
        self.snapshot.reindex();
    }

    /// The guest's tank.
    pub fn player(&self) -> Option<TankId> {
        self.prediction.as_ref().map(Prediction::tank)
    }

    /// Whether the host is still waiting for others to build the map.
    pub fn is_waiting(&self) -> bool {
        self.snapshot.tick == Tick(0)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn field(&self) -> &Field {
        &self.field
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
