//! Playing a replay's commands again, with the brains off, and comparing every tick's hash.

use super::Replay;
use super::file::Track;
use super::tick_record::{TickRecord, tick_record};
use crate::codec::version_1;
use crate::files::Diagnostic;
use crate::session::{BUILD, MatchResult};
use crate::sim::{Battle, Input, Snapshot, Tick};

impl Replay {
    /// The match's result, as far as the replay goes, if every tick comes out as it was recorded.
    pub fn verify(&self) -> Result<MatchResult, Diagnostic> {
        let hash_of = if self.version == 1 { version_1::hash } else { Snapshot::hash };
        let mut battle = Battle::new(&self.setup, self.arena.clone());
        for reel in &self.reels {
            let mut records = vec![TickRecord::default(); (reel.end.0 - reel.start.0) as usize];
            self.read(reel, Track::Ticks, |codec| records.iter_mut().for_each(|record| tick_record(codec, record)))?;
            for (tick, TickRecord { commands, inputs, hash }) in (reel.start.0 + 1..).map(Tick).zip(records) {
                let new_rules = || Input::Rules(self.rules_at(tick).clone());
                let inputs: Vec<Input> = inputs.into_iter().map(|input| input.unwrap_or_else(new_rules)).collect();
                battle.step(&commands, &inputs);
                if hash_of(battle.snapshot()) as u32 != hash {
                    return Err(self.differs_at(tick));
                }
            }
        }
        let mut result = MatchResult::of(&self.setup, battle.snapshot());
        if self.version == 1 {
            result.state_hash = format!("{:016x}", version_1::hash(battle.snapshot()));
        }
        for (tank, log) in result.tanks.iter_mut().zip(&self.logs) {
            tank.stuck_seconds = f64::from(log.stuck_hundredths) / 100.0;
            tank.script_errors = log.script_errors;
            tank.reloads = log.reloads;
        }
        Ok(result)
    }

    fn differs_at(&self, tick: Tick) -> Diagnostic {
        let first = format!("the first tick that differs is {} ({:.2} s)", tick.0, tick.seconds());
        if self.build == BUILD {
            return self.fault(format!("the match does not play out as it was recorded: {first}"));
        }
        self.fault(format!("this replay was made by another build, {}, and this is {BUILD}: {first}", self.build))
            .with_help("only the build that made a replay can be sure to verify it; any can show it")
    }
}
