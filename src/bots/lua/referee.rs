//! A referee's script. It has a heap to itself, so that no bot shares anything with it.

use super::api::BattleTable;
use super::{HeapPool, Script, ScriptLoader};
use crate::bots::senses::Senses;
use crate::bots::{Orders, Oversight};
use crate::content::Setup;
use crate::files::Diagnostic;
use crate::sim::{MatchContext, Stream};
use crate::sync::lock;

pub type RefereeScript = Script<BattleTable>;

impl RefereeScript {
    /// It is not loaded yet. `None` for a match that is no mission.
    pub fn of(setup: &Setup, context: &MatchContext) -> Option<Self> {
        let name = setup.file.referee.as_ref()?;
        let loader = ScriptLoader::new(setup).for_referee(setup);
        Some(Self::new(name, 0, loader, HeapPool::default(), context.clone(), Stream::Referee.rng(setup.seed)))
    }

    /// Shows it the battle. Says whether it looked, which one that is broken or in debt does not.
    pub fn look(&mut self, oversight: &mut Oversight, context: &MatchContext) -> Result<bool, Diagnostic> {
        if !self.takes_its_turn() {
            return Ok(false);
        }
        let now = oversight.snapshot.tick;
        let mut senses = Senses { now, ..Senses::default() };
        let mut orders = Orders::default();
        {
            let state = &mut *lock(&self.bot);
            state.begin_think(&mut senses, &orders, context);
            state.oversight = Some(Box::new(std::mem::take(oversight)));
        }
        let result = self.call_brain(now, false);
        {
            let state = &mut *lock(&self.bot);
            state.end_think(&mut senses, &mut orders);
            *oversight = *state.oversight.take().unwrap_or_default();
        }
        self.settle(now, result.clone());
        result.map(|()| true)
    }
}
