//! A host: it gathers guests, plays one match after another, and decides all that happens in them.
//!
//! It has no window. A player who hosts runs one on a thread, and joins it as any guest would.

mod intake;
mod members;
mod pace;
mod publishing;
mod round;
mod seating;
mod shifts;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::message::{RoundNumber, ToGuest};
use super::transport::Door;
use super::{Line, Stage, Text};
use crate::content::text::without_folder;
use crate::content::{Diagnostic, Person, Setup};
use crate::session::{MatchResult, Notice, Options, Session};
use crate::sim::TankId;
use members::{Member, Visit};
use round::Round;
use seating::Seating;

/// How long a scoreboard stays before the next match gathers.
const RESULTS: Duration = Duration::from_secs(12);

pub struct HostOptions {
    pub title: Text,
    pub password: Text,
    /// Whether a player is hosting. Then a guest may take a bot's seat, and a match starts only on [`Order::Start`].
    /// Otherwise it starts when its `Human` seats are filled, or all who have one are ready.
    pub is_attended: bool,
    pub record: Keeping,
}

pub enum Keeping {
    Nothing,
    /// Among the user's last few matches.
    Kept,
    /// The second match has `-2` before the extension, and so on.
    File(PathBuf),
}

/// What whoever runs a host can ask of it. No guest can.
pub enum Order {
    /// Starts the next match, in place of any that is being played.
    Start,
    /// Gives up the match that is being played, and gathers for the next.
    Gather,
    /// Makes this the only match from now on.
    Play(Box<Setup>),
    /// Tells every guest something, at once.
    Announce(Text),
}

pub enum News {
    Said(Line),
    Notice(Notice),
    Over(MatchResult),
    /// How the host kept up with the match that has just ended.
    Figures(String),
    /// A match could not be started or recorded.
    Fault(Diagnostic),
}

pub struct Host {
    door: Door,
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
    news: Vec<News>,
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
            Session::start(setup.clone(), Options::default())?;
        }
        options.record.try_out()?;
        let plan = rotation.first().cloned().ok_or_else(|| Diagnostic::new("a host needs a match to play"))?;
        let mut host = Self {
            door: Door::open(address, options.password.clone(), now)?,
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
            news: Vec::new(),
        };
        host.publish(now);
        Ok(host)
    }

    pub fn address(&self) -> SocketAddr {
        self.door.address
    }

    /// The match that is being played, or whose scoreboard is up.
    pub fn session(&self) -> Option<&Session> {
        self.round.as_ref().map(|round| &round.session)
    }

    pub fn stage(&self) -> Stage {
        match self.session() {
            None => Stage::Gathering,
            Some(session) if session.snapshot().over => Stage::Results,
            Some(_) => Stage::Playing,
        }
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    pub fn obey(&mut self, order: Order, now: Instant) {
        match order {
            Order::Start => {
                self.obey(Order::Gather, now);
                self.start(now);
            }
            Order::Gather if self.round.is_some() => self.next_turn(now),
            Order::Gather => {}
            Order::Announce(text) => {
                self.announce(&text);
                self.door.flush();
            }
            Order::Play(setup) => {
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
        self.door.flush();
    }

    fn is_wanted(&self) -> bool {
        let is_a_player = |member: &&Member| !member.is_script && self.seating.seat_of(member.holder).is_some();
        let mut players = self.members.values().filter(is_a_player).peekable();
        let are_ready = players.peek().is_some() && players.all(|member| member.wish.ready);
        !self.options.is_attended && (self.seating.is_filled() || are_ready)
    }

    fn start(&mut self, now: Instant) {
        let with_classes = |chosen: bool| {
            let person = |member: &Member| {
                let (seat, class) = (self.seating.seat_of(member.holder)?, member.class(&self.plan).filter(|_| chosen));
                Some(Person { seat, name: member.tank_name(&self.plan, seat), class })
            };
            let setup = self.plan.with_people(&self.members.values().filter_map(person).collect::<Vec<_>>())?;
            Session::start(setup, Options { player: false, hot_reload: true })
        };
        match with_classes(true).map_err(|_| with_classes(false)) {
            Ok(session) => self.begin(session, now),
            Err(Ok(session)) => {
                self.announce("A class that was chosen does not fit this map, so each seat keeps its own.");
                self.begin(session, now);
            }
            Err(Err(fault)) => {
                self.announce("The match cannot start. The host has been told why.");
                self.news.push(News::Fault(fault));
                self.next_turn(now);
                self.rests_until = Some(now + RESULTS);
            }
        }
    }

    fn begin(&mut self, session: Session, now: Instant) {
        let recorder = self.options.record.recorder(&session, self.rounds as usize);
        let recorder = recorder.map_err(|fault| self.news.push(News::Fault(fault))).ok().flatten();
        self.rounds += 1;
        let mut round = Round::new(self.rounds, session, recorder, now);
        for (&guest, member) in &mut self.members {
            member.wish.ready = false;
            round.admit(guest, member.holder, &mut self.door);
        }
        (self.round, self.is_stale) = (Some(round), true);
    }

    fn end_round(&mut self) -> Option<Session> {
        let mut round = self.round.take()?;
        self.news.extend(round.finish().err().map(News::Fault));
        Some(round.session)
    }

    fn next_turn(&mut self, now: Instant) {
        self.end_round();
        self.turns += 1;
        let turn = self.turns % self.rotation.len();
        match self.rotation[turn].reread() {
            Ok(setup) => self.rotation[turn] = setup,
            Err(fault) => self.news.push(News::Notice(Notice::Broken(fault))),
        }
        self.plan = self.rotation[turn].clone();
        self.plan.overrides.seed = Some(self.plan.seed.wrapping_add((self.turns / self.rotation.len()) as u64));
        self.rests_until = None;
        self.seat_everybody_again(now);
    }

    fn play(&mut self, now: Instant) {
        let was_playing = self.stage() == Stage::Playing;
        if was_playing && self.round.as_mut().is_some_and(|round| round.reload(now, &mut self.door, &mut self.news)) {
            self.end_round().into_iter().for_each(|restarted| self.begin(restarted, now));
        }
        let Some(round) = &mut self.round else { return };
        for (&guest, member) in &self.members {
            let seat = self.seating.seat_of(member.holder);
            round.seat(guest, seat.map(|seat| TankId(seat as u16)));
            seat.into_iter()
                .for_each(|seat| round.shifts.seat(seat, member.holder, member.tank_name(&self.plan, seat)));
        }
        self.news.extend(round.step(now, &mut self.door).err().map(News::Fault));
        if was_playing && round.session.snapshot().over {
            let mut result = round.session.result();
            round.shifts.sign(&mut result, &self.plan);
            self.news.extend(round.session.repeats().into_iter().map(News::Notice));
            let mut public = result.clone();
            for tank in &mut public.tanks {
                for driver in tank.shifts.iter_mut().map(|shift| &mut shift.driver).chain([&mut tank.driver]) {
                    *driver = without_folder(driver).to_owned();
                }
            }
            let public = serde_json::to_string(&public).unwrap_or_default();
            round.tell_all(&mut self.door, &ToGuest::Over(round.number, public));
            self.news.push(News::Over(result));
            (self.rests_until, self.is_stale) = (Some(now + RESULTS), true);
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.end_round();
    }
}
