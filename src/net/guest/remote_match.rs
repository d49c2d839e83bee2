//! A match that a host is playing, as a guest has it: the same snapshots and events that a session gives.

use std::sync::Arc;

use super::Corrections;
use super::playout::Playout;
use super::prediction::Prediction;
use crate::codec::{Counts, StateFrame};
use crate::content::{Rules, Setup};
use crate::files::{Diagnostic, Source};
use crate::net::frame::{FRAME_PERIOD, Frame, Frames};
use crate::net::message::{MOST_COMMANDS, Offer, RoundNumber, ToGuest, ToHost, senseless, unusable};
use crate::session::MatchResult;
use crate::sim::{Arena, Battle, Event, MatchContext, MindSign, Snapshot, TankCommand, TankId, Tick};

/// Other tanks are shown this many ticks late, so that there is a frame on each side of them even if one is lost.
const DELAY: f64 = 2.0 * FRAME_PERIOD as f64;

pub struct RemoteMatch {
    pub(super) round: RoundNumber,
    setup: Setup,
    context: MatchContext,
    /// The match before its first tick.
    first: Snapshot,
    frames: Frames,
    playout: Playout,
    prediction: Option<Prediction>,
    /// How many commands it has been given.
    commands: u32,
    /// Whether the latest frame was a spectator's.
    is_late: bool,
    /// Whether other tanks are put where they will be when this tick's command is played, and not where they were.
    pub(super) looks_ahead: bool,
    snapshot: Snapshot,
    events: Vec<Event>,
    /// What its script would have the tank show.
    pub(super) sign: MindSign,
    /// The ticks until the match begins, once the host has said.
    countdown: Option<u32>,
    pub corrections: Corrections,
    /// The host's, once the match is over.
    pub result: Option<MatchResult>,
}

impl RemoteMatch {
    pub(super) fn open(round: RoundNumber, offer: &[u8]) -> Result<Self, Diagnostic> {
        let setup = Offer::open(offer)?;
        let battle = Battle::new(&setup, Arc::new(Arena::for_match(&setup).map_err(unusable)?));
        let first = battle.snapshot().clone();
        Ok(Self {
            round,
            context: battle.context().clone(),
            frames: Frames::new(Counts::of(&setup)),
            playout: Playout::new(StateFrame { snapshot: first.clone(), events: Vec::new() }),
            prediction: None,
            commands: 0,
            is_late: false,
            looks_ahead: false,
            snapshot: first.clone(),
            events: Vec::new(),
            sign: MindSign::None,
            countdown: None,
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
                ToGuest::Frame { round, number, after, packed }
                    if round == self.round && self.frames.can_read(number, after) =>
                {
                    let is_first = !self.has_a_frame();

                    let frame = self
                        .frames
                        .read((number, after), &packed, &self.first, &self.context.arena)
                        .ok_or_else(senseless)?;
                    // Time jumps when a guest starts or stops being shown the match late.
                    if is_first || frame.is_late != self.is_late {
                        self.playout = Playout::new(frame.state.clone());
                        self.snapshot.clone_from(&frame.state.snapshot);
                        self.is_late = frame.is_late;
                    }
                    self.playout.add(frame.state.clone());
                    latest = Some(frame);
                }
                ToGuest::Rules(round, text) if round == self.round => {
                    let rules = Rules::parse(&Source::new("rules.ron", &text)).map_err(unusable)?;
                    self.context.rules = Some(Arc::new(rules))
                        .filter(|rules| self.context.rules.can_become(rules))
                        .ok_or_else(senseless)?;
                }
                ToGuest::Countdown(round, ticks) if round == self.round => self.countdown = Some(ticks),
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
        if let Some(frame) = latest {
            self.correct(&frame);
        }
        Ok(())
    }

    fn is_possible(&self, result: &MatchResult) -> bool {
        result.tanks.len() == self.setup.seats.len()
            && result.state_hash.bytes().all(|digit| digit.is_ascii_hexdigit())
            && result.has_possible_scores()
            && result.verdict.is_none()
    }

    fn correct(&mut self, frame: &Frame) {
        if frame.seat != self.player() {
            self.prediction = frame.seat.map(|seat| Prediction::new(&self.context, &frame.state.snapshot, seat));
        }
        if let Some(prediction) = &mut self.prediction {
            prediction.correct(frame, &self.context, &self.snapshot, &mut self.corrections);
        }
    }

    pub(super) fn controls(&self) -> ToHost {
        let unanswered =
            self.prediction.iter().flat_map(|prediction| prediction.unanswered.iter().rev().take(MOST_COMMANDS).rev());
        let first = unanswered.clone().next().map_or(0, |(number, _)| *number);
        let commands = unanswered.map(|(_, command)| *command).collect();
        ToHost::Controls {
            round: self.round,
            seen: self.frames.latest(),
            first,
            commands,
            sign: self.sign.text().unwrap_or_default().into(),
        }
    }

    /// Goes on by one tick. A spectator's `command` is not used.
    pub fn step(&mut self, command: TankCommand) {
        let ahead =
            self.prediction.as_ref().filter(|_| self.looks_ahead).map(|prediction| prediction.unanswered.len() as f64);
        self.countdown = self.countdown.map(|ticks| ticks.saturating_sub(1));
        self.events.clear();
        self.playout.step(ahead.unwrap_or(-DELAY), &mut self.snapshot, &mut self.events);
        self.context.follow(&self.snapshot.props);
        if let Some(prediction) = &mut self.prediction {
            self.commands += 1;
            prediction.step(
                (self.commands, command),
                &self.context,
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

    /// Whether it is shown as a spectator sees it.
    pub fn is_late(&self) -> bool {
        self.is_late
    }

    /// Whether the host is still waiting for others to build the map, or a spectator for the match to reach it.
    pub fn is_waiting(&self) -> bool {
        self.snapshot.tick == Tick(0)
    }

    /// The ticks until the match begins, while the host counts them down.
    pub fn countdown(&self) -> Option<u32> {
        self.countdown.filter(|_| self.is_waiting())
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn context(&self) -> &MatchContext {
        &self.context
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
