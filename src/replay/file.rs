//! A replay, opened: its checksums are right, and its match and news have been read.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::blocks::{self, Unreadable};
use super::news::{Death, Diary, News, news};
use super::tape::{self, Counts, Tape};
use crate::content::text::printable;
use crate::content::{Diagnostic, Library, Overrides, Rules, Setup, Source, read_bytes};
use crate::session::BUILD;
use crate::sim::{Arena, Tick};

/// The largest replay, in bytes: about two days of ten tanks.
pub(super) const LARGEST: u64 = 2 << 30;

/// The most ticks in a reel.
pub(super) const REEL_TICKS: u32 = 120;

/// The first block, as JSON.
#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    build: String,
    seed: u64,
    time_limit: String,
    /// The name and text of the match file, the rules and the map.
    files: [(String, String); 3],
}

impl Header {
    pub fn of(setup: &Setup) -> Vec<u8> {
        let rules = Source { text: setup.rules.whole_text().into(), ..setup.rules_source.clone() };
        let files = [&setup.source, &rules, &setup.map_source].map(|source| {
            let name = source.origin.path().file_name().unwrap_or_default();
            (name.to_string_lossy().into_owned(), source.text.to_string())
        });
        let header =
            Self { build: BUILD.to_owned(), seed: setup.seed, time_limit: setup.time_limit.to_string(), files };
        tape::pack(&serde_json::to_vec(&header).unwrap_or_default())
    }
}

/// Every later block holds these tapes, in this order.
#[derive(Clone, Copy)]
pub(super) enum Track {
    News,
    Pictures,
    Traces,
    Moves,
}

pub(super) struct Reel {
    /// It shows from the state at `start` to the state at `end`.
    pub start: Tick,
    pub end: Tick,
    bytes: Range<usize>,
}

pub struct Replay {
    name: String,
    bytes: Vec<u8>,
    /// The build that recorded it.
    pub build: String,
    pub setup: Setup,
    pub(super) arena: Arc<Arena>,
    /// Whether the recording was ended, rather than cut short.
    pub is_whole: bool,
    pub deaths: Vec<Death>,
    pub(super) reels: Vec<Reel>,
    /// The rules that came into force during the match.
    pub(super) rules: Vec<(Tick, Arc<Rules>)>,
    /// By tank, over the whole match.
    pub(super) diaries: Vec<Diary>,
    /// The bytes of memory that all its news takes.
    news_size: u64,
}

impl Replay {
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let (bytes, name) = (read_bytes(path, LARGEST)?, path.display().to_string());
        let unreadable = |cause: Unreadable| Diagnostic::new(cause.to_string()).in_file(&name);
        let inside =
            |fault: Diagnostic| Diagnostic::new(format!("the replay's own copy of {}", fault.summary())).in_file(&name);
        let (blocks, is_whole) = blocks::split(&bytes).map_err(unreadable)?;
        let [first, _, ..] = &blocks[..] else { return Err(unreadable(Unreadable::Empty)) };
        let senseless = || unreadable(Unreadable::Senseless(first.start));
        let header =
            tape::unpack(&bytes[first.clone()], tape::LARGEST).and_then(|json| serde_json::from_slice(&json).ok());
        let Header { build, seed, time_limit, files } = header.ok_or_else(senseless)?;
        let time_limit = Some(Overrides::parse_time_limit(&time_limit).map_err(|_| senseless())?);
        let overrides = Overrides { seed: Some(seed), time_limit, map: None };
        let texts = files.map(|(name, text)| Source::new(name, &text));
        let setup = Setup::from_texts(texts, &overrides, Library::built_in()).map_err(inside)?;
        let mut replay = Self {
            arena: Arc::new(Arena::for_match(&setup).map_err(inside)?),
            diaries: vec![Diary::default(); setup.seats.len()],
            build: printable(&build),
            deaths: Vec::new(),
            news_size: 0,
            reels: Vec::new(),
            rules: Vec::new(),
            name,
            bytes,
            setup,
            is_whole,
        };
        blocks.into_iter().skip(1).try_for_each(|bytes| replay.add_reel(bytes))?;
        Ok(replay)
    }

    fn add_reel(&mut self, bytes: Range<usize>) -> Result<(), Diagnostic> {
        let mut reel = Reel { start: self.length(), end: self.length(), bytes };
        let (mut read, mut new_rules) = (News::default(), Vec::new());
        let size = self.read(&reel, Track::News, |tape| {
            news(tape, &mut read);
            tape.require(read.end > reel.start && read.end.0 - reel.start.0 <= REEL_TICKS);
            for (tick, text) in &read.rules {
                let rules = Rules::parse(&Source::new("rules.ron", text)).ok();
                new_rules.extend(
                    rules.filter(|rules| self.setup.rules.can_become(rules)).map(|rules| (*tick, Arc::new(rules))),
                );
            }
            tape.require(new_rules.len() == read.rules.len());
            tape.taken
        })?;
        self.news_size += size as u64;
        if self.news_size > LARGEST {
            return Err(self.fault(format!("what its bots logged is over the limit of {} MiB", LARGEST >> 20)));
        }
        reel.end = read.end;
        self.reels.push(reel);
        self.rules.extend(new_rules);
        self.deaths.extend(read.deaths);
        for (diary, mut latest) in self.diaries.iter_mut().zip(read.diaries) {
            diary.prints.append(&mut latest.prints);
            diary.switches.append(&mut latest.switches);
            (diary.stuck_hundredths, diary.script_errors, diary.reloads) =
                (latest.stuck_hundredths, latest.script_errors, latest.reloads);
        }
        Ok(())
    }

    /// The last tick that it holds.
    pub fn length(&self) -> Tick {
        self.reels.last().map_or(Tick(0), |reel| reel.end)
    }

    /// The rules that `tick` was played under.
    pub(super) fn rules_at(&self, tick: Tick) -> &Arc<Rules> {
        self.rules.iter().rfind(|(since, _)| *since <= tick).map_or(&self.setup.rules, |(_, rules)| rules)
    }

    pub(super) fn read<T>(
        &self,
        reel: &Reel,
        track: Track,
        read: impl FnOnce(&mut Tape) -> T,
    ) -> Result<T, Diagnostic> {
        let tapes = postcard::from_bytes::<[&[u8]; 4]>(&self.bytes[reel.bytes.clone()]).ok();
        let value = tapes.and_then(|tapes| Tape::unpack(tapes[track as usize], Counts::of(&self.setup), read));
        value.ok_or_else(|| self.fault(Unreadable::Senseless(reel.bytes.start).to_string()))
    }

    pub(super) fn fault(&self, message: String) -> Diagnostic {
        Diagnostic::new(message).in_file(&self.name)
    }
}
