//! One match at a host: its session, its replay, and what passes between it and each guest.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::intake::Intake;
use super::seating::Holder;
use super::shifts::Shifts;
use super::{Keeping, News};
use crate::content::{Diagnostic, Origin, Output};
use crate::net::frame::{FRAME_PERIOD, Frame, Frames};
use crate::net::message::{Offer, RoundNumber, ToGuest};
use crate::net::transport::{Channel, Door};
use crate::replay::picture::Picture;
use crate::replay::tape::Counts;
use crate::replay::{Kept, Recorder};
use crate::session::{Notice, Session};
use crate::sim::{Event, TankCommand, TankId, Tick};

/// The longest that a match waits for its players to build the map.
const LOADING: Duration = Duration::from_secs(10);

/// An event that has not reached a guest in this many seconds is too old to show.
const STALE: f32 = 1.0;

struct Stream {
    holder: Holder,
    frames: Frames,
    /// The latest frame that has arrived. `None` until the guest has the match.
    seen: Option<u32>,
    intake: Intake,
    seat: Option<TankId>,
}

pub struct Round {
    pub number: RoundNumber,
    pub session: Session,
    pub shifts: Shifts,
    offer: Vec<u8>,
    streams: BTreeMap<SocketAddr, Stream>,
    events: VecDeque<(Tick, Event)>,
    recorder: Option<Recorder>,
    begins_by: Instant,
    /// How many times it has been stepped, whether or not time ran.
    beats: u32,
}

impl Round {
    pub fn new(number: RoundNumber, session: Session, recorder: Option<Recorder>, now: Instant) -> Self {
        let (offer, streams, events) = (Offer::pack(session.setup()), BTreeMap::new(), VecDeque::new());
        Self {
            number,
            session,
            shifts: Shifts::default(),
            offer,
            streams,
            events,
            recorder,
            begins_by: now + LOADING,
            beats: 0,
        }
    }

    /// Sends a guest the match.
    pub fn admit(&mut self, guest: SocketAddr, holder: Holder, door: &mut Door) {
        let frames = Frames::new(Counts::of(self.session.setup()));
        self.streams.insert(guest, Stream { holder, frames, seen: None, intake: Intake::default(), seat: None });
        door.set_patience(guest, true);
        door.send(guest, Channel::Sure, &ToGuest::Match(self.number, self.offer.clone()));
    }

    pub fn dismiss(&mut self, guest: SocketAddr) {
        self.seat(guest, None);
        self.streams.remove(&guest);
    }

    pub fn is_watched(&self) -> bool {
        !self.streams.is_empty()
    }

    pub fn seat(&mut self, guest: SocketAddr, seat: Option<TankId>) {
        let Some(stream) = self.streams.get_mut(&guest).filter(|stream| stream.seat != seat) else { return };
        stream.intake = Intake::default();
        if let Some(left) = std::mem::replace(&mut stream.seat, seat) {
            self.session.drive(left, None);
        }
    }

    pub fn hear(&mut self, guest: SocketAddr, seen: u32, first: u32, commands: &[TankCommand]) {
        if let Some(stream) = self.streams.get_mut(&guest) {
            stream.seen = stream.seen.max(Some(seen));
            stream.intake.add(first, commands);
        }
    }

    pub fn tell_all(&self, door: &mut Door, message: &ToGuest) {
        self.streams.keys().for_each(|&guest| door.send(guest, Channel::Sure, message));
    }

    /// Takes up saved files, and says whether they have started the match again.
    pub fn reload(&mut self, now: Instant, door: &mut Door, news: &mut Vec<News>) -> bool {
        self.session.poll_files(now);
        let notices = self.session.take_notices();
        if notices.contains(&Notice::NewRules) {
            self.offer = Offer::pack(self.session.setup());
            self.tell_all(door, &ToGuest::Rules(self.number, self.session.setup().rules.whole_text()));
        }
        let has_restarted = notices.contains(&Notice::Restarted);
        news.extend(notices.into_iter().map(News::Notice));
        has_restarted
    }

    /// Plays a tick, once everybody is there, and sends the frames that are due.
    pub fn step(&mut self, now: Instant, door: &mut Door) -> Result<(), Diagnostic> {
        let (mut is_loading, before) = (false, self.session.snapshot().tick);
        let mut driving = Vec::new();
        for stream in self.streams.values_mut() {
            if let Some(seat) = stream.seat {
                let command = stream.intake.take();
                is_loading |= command.is_none() && before == Tick(0) && now < self.begins_by;
                self.session.drive(seat, command);
                driving
                    .extend(command.map(|_| (seat.index(), stream.holder, self.session.snapshot().tank(seat).stats)));
            }
        }
        if !is_loading && !self.session.snapshot().over {
            self.session.step();
            for (seat, holder, before) in driving {
                self.shifts.drove(seat, holder, before, self.session.snapshot());
            }
            let tick = self.session.snapshot().tick;
            self.events.retain(|(when, _)| tick.since(*when) < STALE);
            self.events.extend(self.session.events().iter().map(|&event| (tick, event)));
        }
        self.beats += 1;
        // Guests take turns, so that no tick has them all.
        for (turn, (&guest, stream)) in (self.beats..).zip(&mut self.streams) {
            let Some(seen) = stream.seen.filter(|_| turn.is_multiple_of(FRAME_PERIOD)) else { continue };
            let known = stream.frames.tick_of(seen).unwrap_or_default();
            let events = self.events.iter().filter(|(when, _)| *when > known).copied().collect();
            let picture = Picture { snapshot: self.session.snapshot().clone(), events };
            let (after, tape) =
                stream.frames.write(Frame { picture, seat: stream.seat, answered: stream.intake.answered() }, seen);
            door.send(
                guest,
                Channel::Fleeting,
                &ToGuest::Frame { round: self.number, number: stream.frames.latest(), after, tape },
            );
        }
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(&self.session))
    }

    /// Ends the replay.
    pub fn finish(&mut self) -> Result<(), Diagnostic> {
        self.recorder.take().map_or(Ok(()), |mut recorder| recorder.finish(&self.session))
    }
}

impl Keeping {
    /// Refuses now any file that a later match's replay could not replace.
    pub(super) fn try_out(&self) -> Result<(), Diagnostic> {
        let Self::File(path) = self else { return Ok(()) };
        let is_later = |file: &PathBuf| {
            let number = file.file_stem().and_then(|stem| stem.to_str()?.rsplit_once('-')?.1.parse().ok());
            number.is_some_and(|number| number > 1 && numbered(path, number).file_name() == file.file_name())
        };
        let later = Origin::Disk(path.clone()).folder().files().into_iter().filter(is_later);
        later.chain([path.clone()]).try_for_each(|file| Output::Replay.try_out(&file))
    }

    /// For the match that has this many `before` it.
    pub(super) fn recorder(&self, session: &Session, before: usize) -> Result<Option<Recorder>, Diagnostic> {
        Ok(match self {
            Self::Nothing => None,
            Self::Kept => Kept::standard().map(|kept| Recorder::to_kept(session, kept)),
            Self::File(path) if before == 0 => Some(Recorder::to_file(session, path)?),
            Self::File(path) => Some(Recorder::to_file(session, &numbered(path, before + 1))?),
        })
    }
}

fn numbered(path: &std::path::Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
