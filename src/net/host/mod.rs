//! A host: it gathers guests, plays one match after another, and decides all that happens in them.
//!
//! It has no window. A player who hosts runs one on a thread, and joins it as any guest would.

mod admission;
mod command_queue;
mod history;
mod member;
mod options;
mod pace;
mod publishing;
mod record_to;
mod round;
mod seating;
mod shifts;
mod stream;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

pub use options::{HostCommand, HostEvent, HostOptions};
pub use record_to::RecordTo;

use super::Stage;
use super::key::secret_seed;
use super::message::RoundNumber;
use super::transport::ServerSocket;
use crate::content::{Person, Setup};
use crate::files::Diagnostic;
use crate::files::text::without_folder;
use crate::session::{Notice, Options, Session};
use crate::sim::TankId;
use member::{Member, Visit};
use round::Round;
use seating::Seating;

/// How long the final kill, the podium and the scoreboard stay before the next match gathers.
const RESULTS: Duration = Duration::from_secs(22);

pub struct Host {
    socket: ServerSocket,
    options: HostOptions,
    rotation: Vec<Setup>,
    /// How many matches have had their turn.
    turns: usize,
    /// The match whose turn it is, as it was written.
    plan: Setup,
    seating: Seating,
    members: BTreeMap<SocketAddr, Member>,
    /// Connections that are not members, and when each is closed.
    visitors: BTreeMap<SocketAddr, (Instant, Visit)>,
    round: Option<Round>,
    rounds: RoundNumber,
    /// The next match does not gather or start before this.
    rests_until: Option<Instant>,
    /// Whether the lobby has changed since it was sent, and when that was.
    is_stale: bool,
    published: Instant,
    events: Vec<HostEvent>,
}

impl Host {
    /// Checks that each match can be played, and only then listens.
    pub fn open(
        address: SocketAddr,
        rotation: Vec<Setup>,
        options: HostOptions,
        now: Instant,
    ) -> Result<Self, Diagnostic> {
        for setup in &rotation {
            setup.check_for_a_network()?;
            Session::start(setup.clone(), Options::default())?;
        }
        options.record.try_out()?;
        let plan = rotation.first().cloned().ok_or_else(|| Diagnostic::new("a host needs a match to play"))?;
        let mut host = Self {
            socket: ServerSocket::open(address, options.password.clone(), now)?,
            seating: Seating::new(&plan, options.is_attended),
            options,
            rotation,
            turns: 0,
            plan,
            members: BTreeMap::new(),
            visitors: BTreeMap::new(),
            round: None,
            rounds: 0,
            rests_until: None,
            is_stale: true,
            published: now,
            events: Vec::new(),
        };
        host.publish(now);
        Ok(host)
    }

    pub fn address(&self) -> SocketAddr {
        self.socket.address
    }

    /// The match that is being played, or whose scoreboard is up.
    pub fn session(&self) -> Option<&Session> {
        self.round.as_ref().map(|round| &round.session)
    }

    pub fn stage(&self) -> Stage {
        match self.session() {
            None => Stage::Gathering,
            Some(session) if session.snapshot().is_over() => Stage::Results,
            Some(_) => Stage::Playing,
        }
    }

    pub fn take_events(&mut self) -> Vec<HostEvent> {
        std::mem::take(&mut self.events)
    }

    pub fn obey(&mut self, order: HostCommand, now: Instant) {
        match order {
            HostCommand::Start => {
                self.obey(HostCommand::Gather, now);
                self.start(now);
            }
            HostCommand::Gather if self.round.is_some() => self.next_turn(now),
            HostCommand::Gather => {}
            HostCommand::Announce(text) => {
                self.announce(&text);
                self.socket.flush();
            }
            HostCommand::Play(setup) => {
                self.rotation = vec![*setup];
                self.next_turn(now);
            }
        }
    }

    /// Does one tick's work. Call it sixty times a second.
    pub fn tick(&mut self, now: Instant) {
        self.listen(now);
        self.fill_seats(now);
        self.rests_until.take_if(|until| *until <= now);
        match self.stage() {
            Stage::Gathering if self.rests_until.is_none() && self.is_wanted() => self.start(now),
            Stage::Results if self.rests_until.is_none() || !self.round.as_ref().is_some_and(Round::is_watched) => {
                self.next_turn(now)
            }
            _ => {}
        }
        self.play(now);
        self.publish(now);
        self.socket.flush();
    }

    fn is_wanted(&self) -> bool {
        let is_a_player = |member: &&Member| !member.is_script && self.seating.seat_of(member.holder).is_some();
        let mut players = self.members.values().filter(is_a_player).peekable();
        let are_ready = players.peek().is_some() && players.all(|member| member.preferences.ready);
        !self.options.is_attended && (self.seating.is_filled() || are_ready)
    }

    fn start(&mut self, now: Instant) {
        let with_classes = |chosen: bool| {
            let person = |member: &Member| {
                let seat = self.seating.seat_of(member.holder)?;
                let class = member.class(&self.plan).filter(|_| chosen);
                Some(Person { seat, name: member.tank_name(&self.plan, seat), class })
            };
            let mut plan = self.plan.clone();
            if self.options.draws_seeds {
                plan.overrides.seed = Some(secret_seed()?);
            }
            let setup = plan.with_people(&self.members.values().filter_map(person).collect::<Vec<_>>())?;
            Session::start(setup, Options::WATCH)
        };
        if let Ok(session) = with_classes(true) {
            return self.begin(session, now);
        }
        match with_classes(false) {
            Ok(session) => {
                self.announce("A class that was chosen does not fit this map, so each seat keeps its own.");
                self.begin(session, now);
            }
            Err(fault) => {
                self.announce("The match cannot start. The host has been told why.");
                self.events.push(HostEvent::Fault(fault));
                self.next_turn(now);
                self.rests_until = Some(now + RESULTS);
            }
        }
    }

    fn begin(&mut self, session: Session, now: Instant) {
        let recorder = self.options.record.recorder(&session, self.rounds as usize);
        let recorder = recorder.map_err(|fault| self.events.push(HostEvent::Fault(fault))).ok().flatten();
        self.rounds += 1;
        let has_people =
            self.members.values().any(|member| !member.is_script && self.seating.seat_of(member.holder).is_some());
        let countdown = if has_people { self.options.countdown } else { 0 };
        let mut round = Round::new(self.rounds, session, recorder, countdown, now);
        for (&guest, member) in &mut self.members {
            member.preferences.ready = false;
            round.admit(guest, member.holder, &mut self.socket);
        }
        self.round = Some(round);
        self.is_stale = true;
    }

    fn end_round(&mut self) -> Option<Session> {
        let mut round = self.round.take()?;
        self.events.extend(round.finish(&mut self.socket).err().map(HostEvent::Fault));
        Some(round.session)
    }

    fn next_turn(&mut self, now: Instant) {
        self.end_round();
        self.turns += 1;
        let turn = self.turns % self.rotation.len();
        match self.rotation[turn].reread() {
            Ok(setup) => self.rotation[turn] = setup,
            Err(fault) => self.events.push(HostEvent::Notice(Notice::Broken(fault))),
        }
        self.plan = self.rotation[turn].clone();
        self.plan.overrides.seed = Some(self.plan.seed.wrapping_add((self.turns / self.rotation.len()) as u64));
        self.rests_until = None;
        self.seat_everybody_again(now);
    }

    fn play(&mut self, now: Instant) {
        let was_playing = self.stage() == Stage::Playing;
        if was_playing && let Some(round) = &mut self.round {
            let has_restarted = round.reload(now, &mut self.socket, &mut self.events);
            if has_restarted && let Some(session) = self.end_round() {
                self.begin(session, now);
            }
        }
        let Some(round) = &mut self.round else { return };
        for (&guest, member) in &self.members {
            let seat = self.seating.seat_of(member.holder);
            round.seat(guest, seat.map(|seat| TankId(seat as u16)));
            if let Some(seat) = seat {
                round.shifts.seat(seat, member.holder, member.tank_name(&self.plan, seat));
            }
        }
        self.events.extend(round.step(now, &mut self.socket).err().map(HostEvent::Fault));
        self.seating.follow(round.session.snapshot());
        if was_playing && round.session.snapshot().is_over() {
            let mut result = round.session.result();
            round.shifts.sign(&mut result, &self.plan);
            self.events.extend(round.session.repeats().into_iter().map(HostEvent::Notice));
            let mut public = result.clone();
            for tank in &mut public.tanks {
                for driver in tank.shifts.iter_mut().map(|shift| &mut shift.driver).chain([&mut tank.driver]) {
                    *driver = without_folder(driver).to_owned();
                }
            }
            let public = serde_json::to_string(&public).unwrap_or_default();
            round.set_result(public);
            self.events.push(HostEvent::Over(result));
            self.rests_until = Some(now + round.longest_delay() + RESULTS);
            self.is_stale = true;
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.end_round();
    }
}
