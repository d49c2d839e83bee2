//! Hot reload. A script swaps its tank's brain, new numbers in the rules apply at once, and only a
//! change to the match, the map or what bodies are built from starts the match again.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::watcher::Watcher;
use super::{Notice, Session};
use crate::bots::Script;
use crate::content::{Diagnostic, Probe, Setup};
use crate::sim::Input;

/// While the match file cannot be read, it is tried again this often.
/// What it lacks may be a file that it has only now named.
const RETRY_PERIOD: Duration = Duration::from_millis(250);

#[derive(Clone, Default)]
pub struct Reloader {
    watcher: Watcher,
    /// Of the match file, the rules and the map.
    probes: Vec<Probe>,
    /// Why those files as saved are not what is being played.
    problem: Option<Diagnostic>,
    retry_at: Option<Instant>,
}

impl Reloader {
    pub fn new(setup: &Setup) -> Self {
        let mut reloader = Self::default();
        reloader.watch(setup);
        reloader
    }

    /// A file is stamped before it is used, so that a save in between is not missed.
    fn watch(&mut self, setup: &Setup) {
        for places in setup.searches() {
            Probe::first(places, &mut self.probes);
        }
    }
}

impl Session {
    /// Reloads whatever has been saved. Call it often: it limits how often it looks.
    pub fn poll_files(&mut self, now: Instant) {
        let Some(mut reloader) = self.reloader.take() else { return };
        if reloader.watcher.due(now) {
            self.reload_scripts(&mut reloader.watcher, now);
            if reloader.watcher.saved(reloader.probes.clone(), now).is_some()
                || reloader.retry_at.is_some_and(|at| at <= now)
            {
                reloader.probes.clear();
                reloader.watch(&self.setup);
                let reread = self.setup.reread().inspect(|setup| reloader.watch(setup));
                reloader.retry_at = reread.is_err().then(|| now + RETRY_PERIOD);
                let problem = reread.and_then(|setup| self.take_up(setup)).err();
                if let Some(fault) = problem.clone().filter(|fault| reloader.problem.as_ref() != Some(fault)) {
                    self.notice(Notice::Broken(fault));
                }
                reloader.problem = problem;
            }
        }
        self.reloader = Some(reloader);
    }

    fn reload_scripts(&mut self, watcher: &mut Watcher, now: Instant) {
        let mut reloaded: BTreeMap<PathBuf, Vec<String>> = BTreeMap::new();
        for tank in self.tank_ids() {
            let Some(saved) = self.script(tank).and_then(|script| watcher.saved(script.probes(), now)) else {
                continue;
            };
            match self.script_mut(tank, Script::reload) {
                Some(Err(fault)) => self.notice(Notice::Broken(fault)),
                _ => reloaded.entry(saved).or_default().push(self.name(tank).to_owned()),
            }
        }
        for (file, tanks) in reloaded {
            self.notice(Notice::Reloaded { file: file.display().to_string(), tanks });
        }
    }

    fn take_up(&mut self, setup: Setup) -> Result<(), Diagnostic> {
        if !(setup.same_match(&self.setup) && self.setup.rules.can_become(&setup.rules)) {
            *self = Self::start(setup, self.options)?;
            self.notice(Notice::Restarted);
        } else if std::mem::replace(&mut self.setup, setup).rules != self.setup.rules {
            self.send(Input::Rules(self.setup.rules.clone()));
            self.notice(Notice::NewRules);
        }
        Ok(())
    }

    /// Why files as they are saved are not what is running. Each stays until it is fixed.
    pub fn problems(&self) -> Vec<&Diagnostic> {
        let of_scripts = self.tank_ids().filter_map(|tank| self.script(tank)?.problem());
        let mut problems = Vec::new();
        for problem in self.reloader.iter().flat_map(|reloader| &reloader.problem).chain(of_scripts) {
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
        problems
    }
}
