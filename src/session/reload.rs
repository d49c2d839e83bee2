//! Hot reload. A script swaps its tank's brain, new numbers in the rules apply at once, and only a
//! change to the match, the map or what bodies are built from starts the match again.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::watcher::Watcher;
use super::{Notice, Session};
use crate::bots::{Probe, Script};
use crate::content::{Diagnostic, Origin, Setup, save};
use crate::sim::{Input, TankId};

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

    /// The folder that holds this match's scripts, or where they go when they are first edited.
    pub fn script_folder(&self) -> Option<PathBuf> {
        let mut on_disk =
            self.tank_ids().filter_map(|tank| match self.script(tank)?.sources().first()?.origin.folder() {
                Origin::Disk(folder) => {
                    Some(if folder.ends_with("ai_scripts/tanks") { folder.parent()?.to_owned() } else { folder })
                }
                Origin::BuiltIn(_) => None,
            });
        let folder = on_disk.next().or_else(|| Some(self.setup.library.writable()?.join("ai_scripts")))?;
        std::path::absolute(std::path::Path::new(".").join(folder)).ok()
    }

    /// The file to edit to change `tank`. A script that is built in is first written out, with its
    /// brain and the editor's set-up, to where it takes over from the built-in one.
    pub fn editable_script(&self, tank: TankId) -> Result<PathBuf, Diagnostic> {
        let sources = self.script(tank).map(Script::sources).unwrap_or_default();
        let script = match sources.first().map(|source| &source.origin) {
            Some(Origin::Disk(path)) => return Ok(path.clone()),
            Some(Origin::BuiltIn(path)) => path,
            None => return Err(Diagnostic::new(format!("{} is not running a script", self.name(tank)))),
        };
        let folder = self
            .setup
            .library
            .writable()
            .ok_or_else(|| Diagnostic::new("there is no data folder to write the script to"))?;
        // A copy of what other bots share would hide later releases of it from them.
        let is_shared = |path: &PathBuf| {
            ["ai_scripts/lib", "ai_scripts/skills", "ai_scripts/brains/options.lua"]
                .iter()
                .any(|shared| path.starts_with(shared))
        };
        let own = |path: &PathBuf| sources.iter().any(|source| source.origin.path() == path) && !is_shared(path);
        for (path, bytes) in
            Origin::shipped().filter(|(path, _)| own(path) || path.parent() == Some("ai_scripts".as_ref()))
        {
            save::new_file(&folder.join(path), bytes)?;
        }
        Ok(folder.join(script))
    }
}
