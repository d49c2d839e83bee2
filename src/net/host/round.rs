//! One match at a host: its session, its replay, and a stream for each guest.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::HostEvent;
use super::history::History;
use super::seating::Holder;
use super::shifts::Shifts;
use super::stream::GuestStream;
use crate::bots::Controller;
use crate::files::Diagnostic;
use crate::net::SPECTATOR_DELAY;
use crate::net::frame::FRAME_PERIOD;
use crate::net::message::{Offer, RoundNumber, ToGuest};
use crate::net::transport::{Channel, ServerSocket};
use crate::replay::Recorder;
use crate::session::{Notice, Session};
use crate::sim::{MindSign, TankCommand, TankId, Tick};

/// The longest that a match waits for its players to build the map.
const LOADING: Duration = Duration::from_secs(10);

pub struct Round {
    pub number: RoundNumber,
    pub session: Session,
    pub shifts: Shifts,
    offer: Vec<u8>,
    streams: BTreeMap<SocketAddr, GuestStream>,
    history: History,
    /// As JSON, once the match is over.
    result: Option<String>,
    recorder: Option<Recorder>,
    begins_by: Instant,
    /// The ticks that are counted down before it begins, and whether that has started.
    countdown: u32,
    is_counting: bool,
    /// How many times it has been stepped, whether or not time ran.
    steps: u32,
}

impl Round {
    pub fn new(
        number: RoundNumber,
        session: Session,
        recorder: Option<Recorder>,
        countdown: u32,
        now: Instant,
    ) -> Self {
        Self {
            number,
            offer: Offer::pack(session.setup()),
            session,
            shifts: Shifts::default(),
            streams: BTreeMap::new(),
            history: History::default(),
            result: None,
            recorder,
            begins_by: now + LOADING,
            countdown,
            is_counting: false,
            steps: 0,
        }
    }

    /// Sends a guest the match.
    pub fn admit(&mut self, guest: SocketAddr, holder: Holder, socket: &mut ServerSocket) {
        self.streams.insert(guest, GuestStream::new(holder, self.session.setup()));
        socket.set_loading(guest, true);
        socket.send(guest, Channel::Reliable, &ToGuest::Match(self.number, self.offer.clone()));
    }

    pub fn dismiss(&mut self, guest: SocketAddr) {
        self.seat(guest, None);
        self.streams.remove(&guest);
    }

    pub fn is_watched(&self) -> bool {
        !self.streams.is_empty()
    }

    pub fn seat(&mut self, guest: SocketAddr, seat: Option<TankId>) {
        let Some(stream) = self.streams.get_mut(&guest) else { return };
        // Once the match is over, a change would only make the guest's picture jump.
        if stream.seat() == seat || self.session.snapshot().is_over() {
            return;
        }
        if let Some(left) = stream.seat() {
            self.session.control(left, Controller::Bot);
        }
        stream.take_seat(seat, self.session.snapshot());
    }

    /// How far behind the match any guest is kept.
    pub fn longest_delay(&self) -> Duration {
        let is_any_late = self.streams.values().any(GuestStream::is_late);
        Duration::from_secs(if is_any_late { SPECTATOR_DELAY.into() } else { 0 })
    }

    /// Each guest is sent this once it has seen the end.
    pub fn set_result(&mut self, json: String) {
        self.result = Some(json);
    }

    pub fn hear(&mut self, guest: SocketAddr, seen: u32, first: u32, commands: &[TankCommand], sign: MindSign) {
        if let Some(stream) = self.streams.get_mut(&guest) {
            stream.hear(seen, first, commands);
            stream.sign = sign;
        }
    }

    fn tell_all(&self, socket: &mut ServerSocket, message: &ToGuest) {
        for &guest in self.streams.keys() {
            socket.send(guest, Channel::Reliable, message);
        }
    }

    /// Takes up saved files, and says whether they have started the match again.
    pub fn reload(&mut self, now: Instant, socket: &mut ServerSocket, events: &mut Vec<HostEvent>) -> bool {
        self.session.poll_files(now);
        let notices = self.session.take_notices();
        if notices.contains(&Notice::NewRules) {
            self.offer = Offer::pack(self.session.setup());
            self.tell_all(socket, &ToGuest::Rules(self.number, self.session.setup().rules.whole_text()));
        }
        let has_restarted = notices.contains(&Notice::Restarted);
        events.extend(notices.into_iter().map(HostEvent::Notice));
        has_restarted
    }

    /// Plays a tick, once everybody is there, and sends the frames that are due.
    pub fn step(&mut self, now: Instant, socket: &mut ServerSocket) -> Result<(), Diagnostic> {
        if self.steps.is_multiple_of(FRAME_PERIOD) {
            self.history.add_snapshot(self.session.snapshot());
        }
        self.steps += 1;
        self.play(now, socket);
        self.send_frames(socket);
        self.send_result(socket, false);
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(&self.session))
    }

    fn play(&mut self, now: Instant, socket: &mut ServerSocket) {
        let may_wait = self.session.snapshot().tick == Tick(0) && now < self.begins_by && !self.is_counting;
        let mut is_waiting = false;
        let mut driving = Vec::new();
        for stream in self.streams.values_mut() {
            let Some(seat) = stream.seat() else { continue };
            let tank = self.session.snapshot().tank(seat);
            // A player who is out sends no commands, and has not left the seat to its bot.
            let went_out = tank.is_out() && self.shifts.has_driven(seat.index(), stream.holder);
            let command = if went_out { Some(TankCommand::default()) } else { stream.commands.take() };
            match command {
                Some(command) => {
                    driving.push((seat, stream.holder, tank.stats));
                    self.session.control(seat, Controller::Command(command));
                    self.session.show_sign(seat, stream.sign.clone());
                }
                None => {
                    is_waiting |= may_wait;
                    self.session.control(seat, Controller::Bot);
                }
            }
        }
        if is_waiting || self.session.snapshot().is_over() {
            return;
        }
        if self.countdown > 0 {
            return self.count_down(socket);
        }
        self.session.step();
        let snapshot = self.session.snapshot();
        for (seat, holder, before) in driving {
            self.shifts.drove(seat.index(), holder, before, snapshot);
        }
        self.history.add_events(snapshot.tick, self.session.events());
        for stream in self.streams.values_mut() {
            stream.follow(snapshot, self.session.events());
        }
    }

    /// Spectators see the match late, so they are not told.
    fn count_down(&mut self, socket: &mut ServerSocket) {
        if !self.is_counting {
            for (&guest, _) in self.streams.iter().filter(|(_, stream)| stream.seat().is_some()) {
                socket.send(guest, Channel::Reliable, &ToGuest::Countdown(self.number, self.countdown));
            }
        }
        self.is_counting = true;
        self.countdown -= 1;
    }

    /// Guests take turns, so that no tick has them all.
    fn send_frames(&mut self, socket: &mut ServerSocket) {
        for (turn, (&guest, stream)) in (self.steps..).zip(&mut self.streams) {
            if turn.is_multiple_of(FRAME_PERIOD)
                && let Some(frame) = stream.next_frame(self.number, &self.session, &self.history)
            {
                socket.send(guest, Channel::Unreliable, &frame);
            }
        }
    }

    fn send_result(&mut self, socket: &mut ServerSocket, is_last_chance: bool) {
        let Some(result) = &self.result else { return };
        for (&guest, stream) in &mut self.streams {
            if !stream.has_result && (stream.has_seen_the_end || is_last_chance) {
                socket.send(guest, Channel::Reliable, &ToGuest::Over(self.number, result.clone()));
                stream.has_result = true;
            }
        }
    }

    /// Ends the replay, and tells the result to any who are still behind.
    pub fn finish(&mut self, socket: &mut ServerSocket) -> Result<(), Diagnostic> {
        self.send_result(socket, true);
        self.recorder.take().map_or(Ok(()), |mut recorder| recorder.finish(&self.session))
    }
}
