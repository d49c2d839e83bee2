//! A replay, opened: its checksums are right, and its match and each reel's index have been read.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Death;
use super::blocks::{self, Unreadable};
use super::reel_index::{BotLog, ReelIndex, reel_index};
use crate::codec::{Counts, DeltaCodec, LARGEST_TRACK, compress, decompress, version_1};
use crate::content::{Difficulty, Overrides, Rules, Setup};
use crate::files::text::{printable, without_folder};
use crate::files::{Diagnostic, Library, Source, read_bytes};
use crate::session::BUILD;
use crate::sim::{Arena, Coder, Tick};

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
    difficulty: Option<Difficulty>,
    bot: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    agents: Vec<usize>,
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
        let header = Self {
            build: BUILD.to_owned(),
            seed: setup.seed,
            time_limit: setup.time_limit.to_string(),
            difficulty: setup.overrides.difficulty,
            // A replay is for sharing, and the folder may name its owner.
            bot: setup.overrides.bot.as_deref().map(|bot| without_folder(bot).to_owned()),
            agents: setup.overrides.agents.clone(),
            files,
        };
        compress(&serde_json::to_vec(&header).unwrap_or_default())
    }
}

/// Every later block holds these tracks, in this order.
#[derive(Clone, Copy)]
pub(super) enum Track {
    Index,
    Frames,
    Traces,
    Ticks,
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
    pub(super) version: u16,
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
    pub(super) logs: Vec<BotLog>,
    /// The bytes of memory that all its indexes take.
    index_size: u64,
}

impl Replay {
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let bytes = read_bytes(path, LARGEST)?;
        let name = path.display().to_string();
        let unreadable = |cause: Unreadable| Diagnostic::new(cause.to_string()).in_file(&name);
        let inside =
            |fault: Diagnostic| Diagnostic::new(format!("the replay's own copy of {}", fault.summary())).in_file(&name);
        let (blocks, is_whole) = blocks::split(&bytes).map_err(unreadable)?;
        let [first, _, ..] = &blocks[..] else { return Err(unreadable(Unreadable::Empty)) };
        let senseless = || unreadable(Unreadable::Senseless(first.start));
        let header =
            decompress(&bytes[first.clone()], LARGEST_TRACK).and_then(|json| serde_json::from_slice(&json).ok());
        let Header { build, seed, time_limit, difficulty, bot, agents, files } = header.ok_or_else(senseless)?;
        let time_limit = Some(Overrides::parse_time_limit(&time_limit).map_err(|_| senseless())?);
        let overrides = Overrides { seed: Some(seed), time_limit, map: None, difficulty, bot, agents };
        let texts = files.map(|(name, text)| Source::new(name, &text));
        let version = blocks::version(&bytes).map_err(unreadable)?;
        let mut setup = Setup::from_texts(texts, &overrides, Library::built_in()).map_err(inside)?;
        setup.rules = as_played(Rules::clone(&setup.rules), version);
        let mut replay = Self {
            arena: Arc::new(Arena::for_match(&setup).map_err(inside)?),
            logs: vec![BotLog::default(); setup.seats.len()],
            version,
            build: printable(&build),
            deaths: Vec::new(),
            index_size: 0,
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
        let mut read = ReelIndex::default();
        let mut new_rules = Vec::new();
        let size = self.read(&reel, Track::Index, |codec| {
            reel_index(codec, &mut read);
            codec.require(read.end > reel.start && read.end.0 - reel.start.0 <= REEL_TICKS);
            for (tick, text) in &read.rules {
                let rules =
                    Rules::parse(&Source::new("rules.ron", text)).ok().map(|rules| as_played(rules, self.version));
                new_rules.extend(rules.filter(|rules| self.setup.rules.can_become(rules)).map(|rules| (*tick, rules)));
            }
            codec.require(new_rules.len() == read.rules.len());
            codec.taken
        })?;
        self.index_size += size as u64;
        if self.index_size > LARGEST {
            return Err(self.fault(format!("what its bots logged is over the limit of {} MiB", LARGEST >> 20)));
        }
        reel.end = read.end;
        self.reels.push(reel);
        self.rules.extend(new_rules);
        self.deaths.extend(read.deaths);
        for (log, mut latest) in self.logs.iter_mut().zip(read.logs) {
            log.prints.append(&mut latest.prints);
            log.switches.append(&mut latest.switches);
            log.stuck_hundredths = latest.stuck_hundredths;
            log.script_errors = latest.script_errors;
            log.reloads = latest.reloads;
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
        read: impl FnOnce(&mut DeltaCodec) -> T,
    ) -> Result<T, Diagnostic> {
        let tracks = postcard::from_bytes::<[&[u8]; 4]>(&self.bytes[reel.bytes.clone()]).ok();
        let value = tracks
            .and_then(|tracks| DeltaCodec::unpack(tracks[track as usize], self.version, Counts::of(&self.setup), read));
        value.ok_or_else(|| self.fault(Unreadable::Senseless(reel.bytes.start).to_string()))
    }

    pub(super) fn fault(&self, message: String) -> Diagnostic {
        Diagnostic::new(message).in_file(&self.name)
    }
}

/// A replay's rules, without what the shipped ones have gained since its version.
fn as_played(mut rules: Rules, version: u16) -> Arc<Rules> {
    if version == 1 {
        version_1::restrict(&mut rules);
    }
    Arc::new(rules)
}
