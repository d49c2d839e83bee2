//! What passes between a match and one guest: its commands in, and out the frames that it may see.

use std::collections::HashSet;

use super::command_queue::CommandQueue;
use super::history::History;
use super::seating::Holder;
use crate::codec::{Counts, StateFrame};
use crate::content::Setup;
use crate::net::frame::{Frame, Frames};
use crate::net::message::{RoundNumber, ToGuest};
use crate::session::Session;
use crate::sim::{Disclosure, Event, MindSign, Snapshot, TankCommand, TankId, Tick};

/// A player who is out watches their own end for this many seconds, before they are shown the match as spectators are.
const LAST_LOOK: f32 = 1.5;

pub struct GuestStream {
    pub holder: Holder,
    pub commands: CommandQueue,
    frames: Frames,
    /// The latest frame that has arrived. `None` until the guest has the match.
    seen: Option<u32>,
    seat: Option<TankId>,
    /// What its tank may know. `None` while it is shown the match late.
    disclosure: Option<Disclosure>,
    /// When its tank was first found to be out.
    out_since: Option<Tick>,
    /// Whether the last frame that it was sent shows the match over, and whether it has been sent the result.
    pub has_seen_the_end: bool,
    pub has_result: bool,
    pub sign: MindSign,
}

impl GuestStream {
    pub fn new(holder: Holder, setup: &Setup) -> Self {
        Self {
            holder,
            commands: CommandQueue::default(),
            frames: Frames::new(Counts::of(setup)),
            seen: None,
            seat: None,
            disclosure: None,
            out_since: None,
            has_seen_the_end: false,
            has_result: false,
            sign: MindSign::None,
        }
    }

    pub fn seat(&self) -> Option<TankId> {
        self.seat
    }

    pub fn take_seat(&mut self, seat: Option<TankId>, snapshot: &Snapshot) {
        self.seat = seat;
        self.commands = CommandQueue::default();
        self.out_since = None;
        let viewer = seat.filter(|&seat| !snapshot.tank(seat).is_out());
        self.disclosure = viewer.map(|viewer| Disclosure::new(viewer, snapshot.tanks.len()));
    }

    pub fn is_late(&self) -> bool {
        self.disclosure.is_none()
    }

    pub fn hear(&mut self, seen: u32, first: u32, commands: &[TankCommand]) {
        self.seen = self.seen.max(Some(seen));
        self.commands.add(first, commands);
    }

    /// Takes in the tick that was just played.
    pub fn follow(&mut self, snapshot: &Snapshot, events: &[Event]) {
        let (Some(seat), Some(disclosure)) = (self.seat, &mut self.disclosure) else { return };
        disclosure.follow(events);
        if snapshot.tank(seat).is_out() {
            let since = *self.out_since.get_or_insert(snapshot.tick);
            if snapshot.tick.since(since) >= LAST_LOOK && !snapshot.is_over() {
                self.disclosure = None;
            }
        }
    }

    /// The next frame, once the guest has the match.
    pub fn next_frame(&mut self, round: RoundNumber, session: &Session, history: &History) -> Option<ToGuest> {
        let seen = self.seen?;
        let known = self.frames.tick_of(seen).unwrap_or_default();
        let frame = match &mut self.disclosure {
            Some(disclosure) => Frame {
                state: disclose(disclosure, session, history, known),
                seat: self.seat,
                answered: self.commands.answered(),
                is_late: false,
            },
            None => {
                let mut snapshot = history.late_snapshot()?.clone();
                hide_waiting_mines(&mut snapshot, session);
                let events = history.events(known, snapshot.tick).collect();
                Frame { state: StateFrame { snapshot, events }, seat: None, answered: 0, is_late: true }
            }
        };
        self.has_seen_the_end = frame.state.snapshot.is_over();
        let (after, packed) = self.frames.write(frame, seen);
        Some(ToGuest::Frame { round, number: self.frames.latest(), after, packed })
    }
}

fn disclose(disclosure: &mut Disclosure, session: &Session, history: &History, known: Tick) -> StateFrame {
    let snapshot = disclosure.snapshot(session.context(), session.snapshot());
    let mut events = Vec::new();
    for (when, event) in history.events(known, snapshot.tick) {
        if let Some(event) = disclosure.event(session.context(), session.snapshot(), &snapshot, event) {
            events.push((when, event));
        }
    }
    StateFrame { snapshot, events }
}

/// A mine does not move, so a late picture would tell where it lies now.
fn hide_waiting_mines(late: &mut Snapshot, session: &Session) {
    let live = session.snapshot();
    if live.is_over() {
        return;
    }
    let mines = live.shots.iter().filter(|shot| shot.weapon(live, &session.context().rules).is_laid());
    let waiting: HashSet<u32> = mines.map(|mine| mine.id).collect();
    late.shots.retain(|shot| !waiting.contains(&shot.id));
}
