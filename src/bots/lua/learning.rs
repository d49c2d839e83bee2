//! A tank's script, as an agent and a series of matches deal with it.

use super::api::take_store;
use super::{Handle, Script, record};
use crate::bots::record::record;
use crate::bots::senses::Senses;
use crate::bots::{Data, Ending, Orders};
use crate::files::Diagnostic;
use crate::sim::{MatchContext, Tick};
use crate::sync::lock;

impl Script {
    /// What `tank:ask_agent` gives from now on.
    pub fn give_action(&mut self, action: Data) {
        lock(&self.bot).link.action = action;
    }

    /// What that was last called with.
    pub fn report(&self) -> serde_json::Value {
        lock(&self.bot).link.report.clone()
    }

    pub(in crate::bots) fn awaits_the_end(&self) -> bool {
        self.running.as_ref().is_some_and(|running| lock(&running.sandbox.on_end).is_some())
    }

    /// Calls what it gave to `bjs.on_end`, with the budget of a think.
    pub(in crate::bots) fn tell_of_the_end(&mut self, ending: Ending, senses: &mut Senses, context: &MatchContext) {
        let budget = self.budget();
        let Some(running) = &mut self.running else { return };
        let Some(task) = lock(&running.sandbox.on_end).take() else { return };
        let now = senses.now;
        let sandbox = running.sandbox.clone();
        lock(&self.bot).begin_think(senses, &Orders::default(), context);
        let outcome = sandbox.call(budget, || {
            running.handle.refresh(&sandbox)?;
            let fields = record![c"place" => ending.place, c"won" => ending.won, c"lost" => ending.lost];
            task.call::<()>((running.handle.table(), record::one(sandbox.lua(), &fields)?))
        });
        lock(&self.bot).end_think(senses, &mut Orders::default());
        if let Err(fault) = outcome.result {
            self.note_error(now, fault);
        }
    }

    /// What it stored may keep it from loading, which is its own error and no reason to end a series.
    pub fn load_with(&mut self, store: Data) {
        self.store = store;
        if let Err(fault) = self.load() {
            self.note_error(Tick(0), fault);
        }
    }

    /// Its store as it stands. One that cannot be kept is an error of the script, and gives the one that it began with.
    pub fn take_store(&mut self) -> Data {
        let taken = self.running.as_ref().map(|running| take_store(&running.sandbox));
        if let Some(Err(cause)) = &taken {
            let now = lock(&self.bot).senses.now;
            let file = self.sources().first().map(|source| source.origin.to_string());
            self.note_error(now, Diagnostic { file, ..Diagnostic::new(cause) });
        }
        taken.and_then(Result::ok).unwrap_or_else(|| self.store.clone())
    }
}
