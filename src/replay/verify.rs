//! Playing a replay's commands again, with the brains off, and comparing every tick's hash.

use super::file::{Replay, Track};
use super::moves::{Move, one_move};
use crate::content::Diagnostic;
use crate::session::{BUILD, MatchResult, Session};
use crate::sim::{Input, Tick, state_hash};

impl Replay {
    /// The match's result, as far as the replay goes, if every tick comes out as it was recorded.
    pub fn verify(&self) -> Result<MatchResult, Diagnostic> {
        let mut session = Session::without_brains(self.arena.clone(), self.setup.clone());
        for reel in &self.reels {
            let mut moves = vec![Move::default(); (reel.end.0 - reel.start.0) as usize];
            self.read(reel, Track::Moves, |tape| moves.iter_mut().for_each(|each| one_move(tape, each)))?;
            for (tick, Move { commands, inputs, hash }) in (reel.start.0 + 1..).map(Tick).zip(moves) {
                for input in inputs {
                    session.send(input.unwrap_or_else(|| Input::Rules(self.rules_at(tick).clone())));
                }
                session.step_with(&commands);
                if state_hash(session.snapshot()) as u32 != hash {
                    return Err(self.differs_at(tick));
                }
            }
        }
        let mut result = session.result();
        for (tank, diary) in result.tanks.iter_mut().zip(&self.diaries) {
            tank.stuck_seconds = f64::from(diary.stuck_hundredths) / 100.0;
            (tank.script_errors, tank.reloads) = (diary.script_errors, diary.reloads);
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
