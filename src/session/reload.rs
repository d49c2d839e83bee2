//! Hot reload: watching a match's files, and swapping the brain of each tank whose script is saved.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Notice;
use super::notice::{Notices, REFEREE};
use crate::bots::{Drivers, RefereeScript};
use crate::content::Setup;
use crate::files::{Diagnostic, Probe, Watcher};
use crate::sim::TankId;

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

    /// Whether it is time to look again.
    pub fn is_due(&mut self, now: Instant) -> bool {
        self.watcher.due(now)
    }

    pub fn reload_scripts(&mut self, setup: &Setup, drivers: &mut Drivers, notices: &mut Notices, now: Instant) {
        let mut reloaded: BTreeMap<PathBuf, Vec<String>> = BTreeMap::new();
        for (tank, seat) in (0..).map(TankId).zip(&setup.seats) {
            let Some(script) = drivers.script_mut(tank) else { continue };
            let Some(saved) = self.watcher.saved(script.probes(), now) else { continue };
            match script.reload() {
                Ok(()) => reloaded.entry(saved).or_default().push(seat.name.clone()),
                Err(fault) => notices.add(Notice::Broken(fault)),
            }
        }
        for (file, tanks) in reloaded {
            notices.add(Notice::Reloaded { file: file.display().to_string(), tanks });
        }
    }

    pub fn reload_referee(&mut self, script: &mut RefereeScript, notices: &mut Notices, now: Instant) {
        let Some(saved) = self.watcher.saved(script.probes(), now) else { return };
        notices.add(match script.reload() {
            Ok(()) => Notice::Reloaded { file: saved.display().to_string(), tanks: vec![REFEREE.to_owned()] },
            Err(fault) => Notice::Broken(fault),
        });
    }

    /// The match as its files now stand, if the match file, the rules or the map has been saved.
    pub fn reread(&mut self, setup: &Setup, now: Instant) -> Option<Result<Setup, Diagnostic>> {
        let is_saved = self.watcher.saved(self.probes.clone(), now).is_some();
        if !is_saved && self.retry_at.is_none_or(|at| now < at) {
            return None;
        }
        self.probes.clear();
        self.watch(setup);
        let reread = setup.reread().inspect(|setup| self.watch(setup));
        self.retry_at = reread.is_err().then(|| now + RETRY_PERIOD);
        Some(reread)
    }

    pub fn problem(&self) -> Option<&Diagnostic> {
        self.problem.as_ref()
    }

    /// A problem is told of only when it is new.
    pub fn set_problem(&mut self, problem: Option<Diagnostic>, notices: &mut Notices) {
        if let Some(fault) = &problem
            && self.problem != problem
        {
            notices.add(Notice::Broken(fault.clone()));
        }
        self.problem = problem;
    }

    /// A file is stamped before it is used, so that a save in between is not missed.
    fn watch(&mut self, setup: &Setup) {
        for places in setup.searches() {
            Probe::first(places, &mut self.probes);
        }
    }
}
