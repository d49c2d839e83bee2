//! Finding and compiling scripts, and remembering which files each one depends on.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::compile::Compiled;
use crate::bots::facts::Names;
use crate::content::{Driver, Modules, ScriptOptions, Seat, Setup, Texts, USUAL_BUDGET};
use crate::files::{Diagnostic, Kind, Library, Origin, Probe, Source};
use crate::sync::lock;

/// How many times a tank's usual budget a referee has.
const REFEREE_BUDGETS: u64 = 10;

/// Loads the scripts of one match, on the terms of one seat. Clones share what has been compiled.
#[derive(Clone)]
pub struct ScriptLoader {
    library: Library,
    pub(super) drafts: Texts,
    kind: Kind,
    /// The steps in a think.
    pub(super) budget: u64,
    pub(super) options: Option<ScriptOptions>,
    /// `None` allows all.
    pub(super) modules: Option<Modules>,
    /// A lesson is taken with the toolkit that it was written for, whatever copies there are.
    is_a_learner: bool,
    pub(in crate::bots) names: Arc<Names>,
    compiled: Arc<Mutex<HashMap<Origin, Arc<Compiled>>>>,
}

/// Whose a file is. That decides where the modules that it requires are sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// The tank's script, or a module beside it: there first, and then in `ai_scripts/`.
    Own,
    /// A module of `ai_scripts/`: only there, so that no file of a bot's can break it by its name.
    Shared,
}

#[derive(Clone)]
pub(super) struct Module {
    /// Such as `lib/plan.lua`.
    pub path: String,
    pub source: Source,
    pub scope: Scope,
}

/// A module that a tank's script asked for, whether or not there was one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Asked {
    /// As the match names it.
    pub script: String,
    /// Such as `lib/plan`.
    pub module: String,
    pub scope: Scope,
}

impl ScriptLoader {
    pub fn new(setup: &Setup) -> Self {
        Self {
            library: setup.content(),
            drafts: Texts::default(),
            kind: Kind::TankScript,
            budget: setup.file.budget.unwrap_or(USUAL_BUDGET).into(),
            options: None,
            modules: None,
            is_a_learner: false,
            names: Arc::new(Names::of(setup)),
            compiled: Arc::default(),
        }
    }

    pub fn for_seat(&self, setup: &Setup, seat: &Seat) -> Self {
        let entry = setup.entry(seat);
        let mut loader = Self { options: entry.options.clone(), drafts: setup.drafts_of(seat), ..self.clone() };
        if seat.is_player {
            loader.library = if setup.overrides.bot.is_some() { setup.library.here() } else { setup.library.clone() };
        }
        // Whoever stands in for an absent person is not taking the lesson.
        if seat.driver != Driver::Human {
            loader.is_a_learner = seat.is_player && setup.file.lesson.is_some();
            let by_default = loader.is_a_learner.then(Modules::default);
            loader.modules = entry.modules.clone().or(by_default);
        }
        loader
    }

    pub fn for_referee(&self, setup: &Setup) -> Self {
        let budget = REFEREE_BUDGETS * u64::from(USUAL_BUDGET);
        Self { kind: Kind::MissionScript, budget, options: setup.file.options.clone(), ..self.clone() }
    }

    pub(super) fn find_script(&self, name: &str, probes: &mut Vec<Probe>) -> Result<Source, Diagnostic> {
        let source = self.library.script(name, || {
            let found = Probe::first(self.library.candidates(self.kind, name), probes);
            found.map_or_else(|| self.library.find(self.kind, name), Ok)?.read()
        })?;
        Ok(self.shared(self.drafts.over(source)))
    }

    /// Finds `name.lua` or `name/init.lua` for a file of `scope`, of the tank whose script is at `script`.
    pub(super) fn find_module(
        &self,
        name: &str,
        scope: Scope,
        script: &Origin,
        probes: &mut Vec<Probe>,
    ) -> Result<Module, Diagnostic> {
        let folder = script.folder();
        let paths = [format!("{name}.lua"), format!("{name}/init.lua")];
        let looks_beside = scope == Scope::Own && !folder.path().ends_with("ai_scripts");
        let library = self.library.beside(script);
        let shared = library.places("ai_scripts").map(|folder| (folder, Scope::Shared));
        let mut folders: Vec<(Origin, Scope)> =
            looks_beside.then_some((folder, Scope::Own)).into_iter().chain(shared).collect();
        if library.is_sealed() {
            folders.sort_by_key(|(folder, _)| matches!(folder, Origin::Disk(_)));
        } else if self.is_a_learner {
            folders.sort_by_key(|(folder, scope)| (*scope, matches!(folder, Origin::Disk(_))));
        }
        let places = || {
            folders.iter().flat_map(|(folder, scope)| paths.iter().map(move |path| (folder.join(path), path, *scope)))
        };
        let source = self.library.script(&format!("{script}\0{scope:?}\0{name}"), || {
            let origins = || places().map(|(origin, ..)| origin);
            let found = Probe::first(origins().chain(origins().map(|origin| origin.in_any_case())), probes);
            found.ok_or_else(|| missing_module(name, scope))?.read()
        })?;
        let found = places().find(|(origin, ..)| origin.is_in_any_case(&source.origin));
        let (path, scope) = found.map_or((&paths[0], scope), |(_, path, scope)| (path, scope));
        Ok(Module { path: path.clone(), source: self.shared(self.drafts.over(source)), scope })
    }

    /// The text of a module, as it would be found now.
    pub fn text_of(&self, asked: &Asked) -> Option<Arc<str>> {
        let script = self.find_script(&asked.script, &mut Vec::new()).ok()?.origin;
        let module = self.find_module(&module_path(&asked.module)?, asked.scope, &script, &mut Vec::new());
        Some(module.ok()?.source.text)
    }

    /// The text of the script called `name`, and every module that it names in a `require`, whenever that would run.
    pub fn named_files(&self, name: &str) -> (Option<Arc<str>>, Vec<Asked>) {
        let Ok(script) = self.find_script(name, &mut Vec::new()) else { return (None, Vec::new()) };
        let mut unread = vec![(script.text.clone(), Scope::Own)];
        let mut named = Vec::new();
        while let Some((text, scope)) = unread.pop() {
            let quoted = text.split("require").skip(1).filter_map(|rest| {
                rest.trim_start_matches([' ', '(']).strip_prefix(['"', '\''])?.split(['"', '\'']).next()
            });
            for module in quoted.filter_map(module_path) {
                let asked = Asked { script: name.to_owned(), module, scope };
                if !named.contains(&asked) {
                    let found = self.find_module(&asked.module, scope, &script.origin, &mut Vec::new());
                    unread.extend(found.map(|found| (found.source.text, found.scope)));
                    named.push(asked);
                }
            }
        }
        (Some(script.text), named)
    }

    /// One copy of a file's text serves every tank that read the same.
    fn shared(&self, mut source: Source) -> Source {
        if let Some(earlier) = lock(&self.compiled).get(&source.origin).filter(|earlier| earlier.text == source.text) {
            source.text = earlier.text.clone();
        }
        source
    }

    pub(super) fn compile(&self, source: &Source) -> Arc<Compiled> {
        let mut compiled = lock(&self.compiled);
        if let Some(earlier) = compiled.get(&source.origin).filter(|earlier| earlier.text == source.text) {
            return earlier.clone();
        }
        let code = Arc::new(Compiled::new(&source.text));
        compiled.insert(source.origin.clone(), code.clone());
        code
    }
}

/// A module's name with slashes for its dots. `None` unless it has only plain names between them: nothing that could
/// climb out of the script folders.
pub(super) fn module_path(name: &str) -> Option<String> {
    let is_plain = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || "_- '".contains(c));
    name.split(['.', '/', '\\']).all(is_plain).then(|| name.replace(['.', '\\'], "/"))
}

pub(super) fn missing_module(name: &str, scope: Scope) -> Diagnostic {
    let places = if scope == Scope::Own { "beside the script or in ai_scripts" } else { "in ai_scripts" };
    Diagnostic::new(format!("require: there is no `{name}.lua` or `{name}/init.lua` {places}"))
}
