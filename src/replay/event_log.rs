//! The events file: what happened in a match, as JSON Lines. A match and its replay give the same lines, so numbers
//! are rounded as a replay stores them.

use std::path::Path;

use glam::Vec3;
use serde::Serialize;

use super::Replay;
use super::playback::read_frames;
use crate::bots::{Bookmark, Switch};
use crate::content::{Rules, Setup};
use crate::files::{AppendFile, Diagnostic, Output};
use crate::session::Session;
use crate::sim::{Battle, Event, Snapshot, TICK_RATE, TankId, Tick};

/// Kinds and fields may be added within a version, and none is changed.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Line<'a> {
    time: f64,
    #[serde(flatten)]
    what: What<'a>,
}

/// Tanks are numbered from 1.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum What<'a> {
    Match { version: u32, map: String, mode: &'a str, seed: u64, tanks: Vec<&'a str> },
    Spawn { tank: u16, x: f64, z: f64 },
    Hit { tank: u16, by: u16, weapon: &'a str, damage: f64, side: &'a str, distance: f64 },
    Bounce { tank: u16, by: u16, weapon: &'a str, side: &'a str },
    Death { tank: u16, by: Option<u16>, cause: &'a str, x: f64, z: f64 },
    Assist { tank: u16, victim: u16 },
    Pickup { tank: u16, bonus: &'a str },
    Break { prop: &'a str, by: u16, x: f64, z: f64 },
    Switch { tank: u16, owner: &'a str, from: Option<&'a str>, to: Option<&'a str>, reason: &'a str },
}

pub struct EventLog {
    file: AppendFile,
    /// A file that was there stays as it is until there is something to put in its place.
    has_begun: bool,
    pending: Vec<u8>,
    /// By tank.
    bookmarks: Vec<Bookmark>,
}

impl EventLog {
    /// For a match that has not begun, in place of any events file at `path`.
    pub fn begin(path: &Path, setup: &Setup, first: &Snapshot) -> Result<Self, Diagnostic> {
        let mut log = Self {
            file: AppendFile::open(path, Output::Events)?,
            has_begun: false,
            pending: Vec::new(),
            bookmarks: vec![Bookmark::default(); setup.seats.len()],
        };
        let tanks = setup.seats.iter().map(|seat| seat.name.as_str()).collect();
        let map = setup.map_source.stem();
        log.add(Tick(0), What::Match { version: VERSION, map, mode: setup.mode.name(), seed: setup.seed, tanks });
        for tank in first.tanks.iter().filter(|tank| tank.alive()) {
            log.add_event(Tick(0), Event::Spawned { tank: tank.id }, first, &setup.rules);
        }
        Ok(log)
    }

    /// Takes in the tick that was just played.
    pub fn record(&mut self, session: &Session) -> Result<(), Diagnostic> {
        let snapshot = session.snapshot();
        for tank in session.tank_ids().filter(|&tank| session.turns().is_now(tank, Tick(snapshot.tick.0 - 1))) {
            let Some(script) = session.script(tank) else { continue };
            let (_, switches) = script.journal(|journal| journal.since(&mut self.bookmarks[tank.index()]));
            for switch in &switches {
                self.add_switch(tank, switch);
            }
        }
        for &event in session.events() {
            self.add_event(snapshot.tick, event, snapshot, &session.context().rules);
        }
        if snapshot.tick.0.is_multiple_of(TICK_RATE) { self.write() } else { Ok(()) }
    }

    /// Writes the events of a whole replay to `path`.
    pub fn of_replay(replay: &Replay, path: &Path) -> Result<(), Diagnostic> {
        let battle = Battle::new(&replay.setup, replay.arena.clone());
        let frames = |reel| read_frames(replay, reel, battle.snapshot());
        let mut log = Self::begin(path, &replay.setup, &frames(&replay.reels[0])?[0].snapshot)?;
        let logs = (0..).map(TankId).zip(&replay.logs);
        let mut switches: Vec<_> =
            logs.flat_map(|(tank, log)| log.switches.iter().map(move |switch| (tank, switch))).collect();
        switches.sort_by_key(|(_, switch)| switch.tick);
        let mut switches = switches.into_iter().peekable();
        for reel in &replay.reels {
            for frame in frames(reel)? {
                for &(tick, event) in &frame.events {
                    // A think is stamped with the tick that it looked at, which is the one before it acts.
                    while let Some((tank, switch)) = switches.next_if(|(_, switch)| switch.tick < tick) {
                        log.add_switch(tank, switch);
                    }
                    log.add_event(tick, event, &frame.snapshot, &replay.setup.rules);
                }
            }
            log.write()?;
        }
        for (tank, switch) in switches {
            log.add_switch(tank, switch);
        }
        log.write()
    }

    /// Writes all that it has taken in.
    pub fn write(&mut self) -> Result<(), Diagnostic> {
        let lines = std::mem::take(&mut self.pending);
        if std::mem::replace(&mut self.has_begun, true) { self.file.add(&lines) } else { self.file.replace(&lines) }
    }

    fn add(&mut self, tick: Tick, what: What) {
        let time = (tick.seconds() * 1000.0).round() / 1000.0;
        self.pending.extend(serde_json::to_vec(&Line { time, what }).unwrap_or_default());
        self.pending.push(b'\n');
    }

    fn add_switch(&mut self, tank: TankId, Switch { tick, owner, from, to, reason }: &Switch) {
        self.add(*tick, What::Switch { tank: number(tank), owner, from: from.as_deref(), to: to.as_deref(), reason });
    }

    fn add_event(&mut self, tick: Tick, event: Event, snapshot: &Snapshot, rules: &Rules) {
        let what = match event {
            Event::Spawned { tank } => {
                let (x, z) = place(snapshot.tank(tank).position, 100.0);
                What::Spawn { tank: number(tank), x, z }
            }
            Event::Damaged { tank, by: Some(by), cause, armour, life, side, distance, .. } => What::Hit {
                tank: number(tank),
                by: number(by),
                weapon: cause.name(rules),
                damage: f64::from((armour * 100.0).round() + (life * 100.0).round()) / 100.0,
                side: side.name(),
                distance: rounded(distance, 10.0),
            },
            Event::Bounced { tank, by, weapon, side, .. } => {
                let weapon = &rules.weapons[usize::from(weapon)].name;
                What::Bounce { tank: number(tank), by: number(by), weapon, side: side.name() }
            }
            Event::Died { tank, killer, cause, at } => {
                let (x, z) = place(at, 10.0);
                What::Death { tank: number(tank), by: killer.map(number), cause: cause.name(rules), x, z }
            }
            Event::Assisted { tank, victim } => What::Assist { tank: number(tank), victim: number(victim) },
            Event::PickedUp { tank, kind, .. } => {
                What::Pickup { tank: number(tank), bonus: &rules.bonuses[usize::from(kind)].name }
            }
            Event::Broke { kind, by, at } => {
                let (x, z) = place(at, 10.0);
                What::Break { prop: kind.name(), by: number(by), x, z }
            }
            _ => return,
        };
        self.add(tick, what);
    }
}

fn number(tank: TankId) -> u16 {
    tank.0 + 1
}

/// With this many `steps` to the unit.
fn rounded(value: f32, steps: f32) -> f64 {
    f64::from((value * steps).round() as i32) / f64::from(steps)
}

fn place(point: Vec3, steps: f32) -> (f64, f64) {
    (rounded(point.x, steps), rounded(point.z, steps))
}
