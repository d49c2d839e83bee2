//! The part of each reel that is read when the file is opened, because it is wanted from any moment.

use super::trace::{blank_entry, entry};
use crate::bots::{Entry, Switch};
use crate::codec::DeltaCodec;
use crate::sim::{Coder, TankId, Tick};

#[derive(Clone, Default)]
pub struct ReelIndex {
    /// The reel's last tick. It starts after the last of the reel before.
    pub end: Tick,
    pub deaths: Vec<Death>,
    /// The text of rules that came into force.
    pub rules: Vec<(Tick, String)>,
    /// By tank.
    pub logs: Vec<BotLog>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Death {
    pub tick: Tick,
    pub tank: TankId,
    pub killer: Option<TankId>,
}

/// What a bot wrote in its journal, and the parts of its result that the battle does not hold.
#[derive(Clone, Default)]
pub struct BotLog {
    pub prints: Vec<Entry>,
    pub switches: Vec<Switch>,
    pub stuck_hundredths: u32,
    pub script_errors: u32,
    pub reloads: u32,
}

pub fn reel_index(codec: &mut DeltaCodec, ReelIndex { end, deaths, rules, logs }: &mut ReelIndex) {
    codec.tick(end);
    codec.list(deaths, |codec, death| {
        codec.tick(&mut death.tick);
        codec.tank(&mut death.tank);
        codec.maybe(&mut death.killer, DeltaCodec::tank);
    });
    codec.list(rules, |codec, (tick, text)| {
        codec.tick(tick);
        codec.raw_text(text);
    });
    logs.resize(codec.counts.tanks, BotLog::default());
    for BotLog { prints, switches, stuck_hundredths, script_errors, reloads } in logs {
        for count in [stuck_hundredths, script_errors, reloads] {
            codec.unsigned(count);
        }
        codec.list_of(prints, blank_entry(), |codec, line| codec.about(("line", 0), |codec| entry(codec, line)));
        codec.list(switches, |codec, Switch { tick, owner, from, to, reason }| {
            codec.about(("switch", 0), |codec| codec.tick(tick));
            codec.text(owner);
            codec.maybe(from, DeltaCodec::text);
            codec.maybe(to, DeltaCodec::text);
            codec.text(reason);
        });
    }
}
