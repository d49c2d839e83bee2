//! The part of each reel that is read when the file is opened, because it is wanted from any moment.

use super::tape::Tape;
use super::trace::{blank_entry, entry};
use crate::bots::{Entry, Switch};
use crate::sim::{TankId, Tick};

#[derive(Clone, Default)]
pub struct News {
    /// The reel's last tick. It starts after the last of the reel before.
    pub end: Tick,
    pub deaths: Vec<Death>,
    /// The text of rules that came into force.
    pub rules: Vec<(Tick, String)>,
    /// By tank.
    pub diaries: Vec<Diary>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Death {
    pub tick: Tick,
    pub tank: TankId,
    pub killer: Option<TankId>,
}

/// What a bot wrote in its journal, and the parts of its result that the battle does not hold.
#[derive(Clone, Default)]
pub struct Diary {
    pub prints: Vec<Entry>,
    pub switches: Vec<Switch>,
    pub stuck_hundredths: u32,
    pub script_errors: u32,
    pub reloads: u32,
}

pub fn news(tape: &mut Tape, News { end, deaths, rules, diaries }: &mut News) {
    tape.tick(end);
    tape.list(deaths, |tape, death| {
        tape.tick(&mut death.tick);
        tape.tank(&mut death.tank);
        tape.maybe(&mut death.killer, Tape::tank);
    });
    tape.list(rules, |tape, (tick, text)| {
        tape.tick(tick);
        tape.raw_text(text);
    });
    diaries.resize(tape.counts.tanks, Diary::default());
    for Diary { prints, switches, stuck_hundredths, script_errors, reloads } in diaries {
        [stuck_hundredths, script_errors, reloads].into_iter().for_each(|count| tape.unsigned(count));
        tape.list_of(prints, blank_entry(), |tape, line| tape.about(("line", 0), |tape| entry(tape, line)));
        tape.list(switches, |tape, Switch { tick, owner, from, to, reason }| {
            tape.about(("switch", 0), |tape| tape.tick(tick));
            tape.text(owner);
            tape.maybe(from, Tape::text);
            tape.maybe(to, Tape::text);
            tape.text(reason);
        });
    }
}
