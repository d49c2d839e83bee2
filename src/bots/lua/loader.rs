//! Finding and compiling scripts, and remembering which files each one depends on.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use mlua::chunk::Compiler;

use super::{iteration, stdlib};
use crate::content::text::stray;
use crate::content::{Diagnostic, Kind, Library, Origin, Probe, Setup, Source};
use crate::sync::lock;

/// The longest script, in bytes. Compiling is not charged to any budget.
const LARGEST_SCRIPT: usize = 512 << 10;

/// The names that scripts can ask about, which do not change during a match.
pub(super) struct Names {
    pub map: String,
    /// Each tank's name and team, by id.
    pub tanks: Vec<(String, Option<String>)>,
}

/// Loads the scripts of one match. Clones share what has been compiled.
#[derive(Clone)]
pub struct ScriptLoader {
    library: Library,
    pub(super) names: Arc<Names>,
    compiled: Arc<Mutex<HashMap<Origin, Compiled>>>,
}

struct Compiled {
    text: Arc<str>,
    bytecode: Arc<[u8]>,
}

impl ScriptLoader {
    pub fn new(setup: &Setup) -> Self {
        let team = |index: u16| setup.teams[usize::from(index)].clone();
        let tanks = setup.seats.iter().map(|seat| (seat.name.clone(), seat.team.map(team))).collect();
        Self {
            library: setup.library.clone(),
            names: Arc::new(Names { map: setup.map_source.stem(), tanks }),
            compiled: Arc::default(),
        }
    }

    pub(super) fn find_tank(&self, name: &str, probes: &mut Vec<Probe>) -> Result<Source, Diagnostic> {
        self.library.script(name, || {
            let found = Probe::first(self.library.candidates(Kind::TankScript, name), probes);
            found.map_or_else(|| self.library.find(Kind::TankScript, name), Ok)?.read()
        })
    }

    /// Finds `relative` beside the tank's own script, then in `ai_scripts/`.
    pub(super) fn find_module(
        &self,
        relative: &str,
        script: &Origin,
        probes: &mut Vec<Probe>,
    ) -> Result<Source, Diagnostic> {
        self.library.script(&format!("{script}\0{relative}"), || {
            let (shared, library) = (format!("ai_scripts/{relative}"), self.library.beside(script));
            let places = || [script.folder().join(relative)].into_iter().chain(library.places(&shared));
            let found = Probe::first(places().chain(places().map(|place| place.in_any_case())), probes);
            found.ok_or_else(|| missing_module(relative))?.read()
        })
    }

    /// The script called `name`, and every module that it names in a `require`, whenever that would run.
    pub fn named_files(&self, name: &str) -> Vec<Source> {
        let (mut files, mut next) = (Vec::from_iter(self.find_tank(name, &mut Vec::new())), 0);
        while let Some(text) = files.get(next).map(|file| file.text.clone()) {
            let quoted = text.split("require").skip(1).filter_map(|rest| {
                rest.trim_start_matches([' ', '(']).strip_prefix(['"', '\''])?.split(['"', '\'']).next()
            });
            for relative in quoted.filter_map(module_path) {
                let module = self.find_module(&relative, &files[0].origin, &mut Vec::new()).ok();
                files.extend(module.filter(|module| !files.contains(module)));
            }
            next += 1;
        }
        files
    }

    /// An error is Luau's, and starts with the line number.
    pub(super) fn compile(&self, source: &Source) -> Result<Arc<[u8]>, String> {
        let mut compiled = lock(&self.compiled);
        if let Some(earlier) = compiled.get(&source.origin).filter(|earlier| earlier.text == source.text) {
            return Ok(earlier.bytecode.clone());
        }
        if source.text.len() > LARGEST_SCRIPT {
            return Err(format!("1: a script can be {} KiB at most", LARGEST_SCRIPT >> 10));
        }
        // Luau would take it for the end of the file, and drop the rest without a word.
        if let Some((line, advice)) = source.text.lines().position(|line| line.contains('\0')).zip(stray('\0')) {
            return Err(format!("{}: {advice}", line + 1));
        }
        let compiler = Compiler::new().set_disabled_builtins(stdlib::NOT_INLINED);
        let compile = |text: &str| {
            compiler.compile(text).map_err(|error| match error {
                mlua::Error::SyntaxError { message, .. } => message,
                other => format!("1: {other}"),
            })
        };
        // A mistake is worded from the text as it was written.
        let bytecode: Arc<[u8]> = compile(&iteration::check_loops(&source.text))
            .map_err(|error| compile(&source.text).err().unwrap_or(error))?
            .into();
        compiled.insert(source.origin.clone(), Compiled { text: source.text.clone(), bytecode: bytecode.clone() });
        Ok(bytecode)
    }
}

/// The file that a module's name stands for. `None` unless it has only plain names between its dots:
/// nothing that could climb out of the script folders.
pub(super) fn module_path(name: &str) -> Option<String> {
    let is_plain = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c));
    name.split(['.', '/', '\\']).all(is_plain).then(|| name.replace(['.', '\\'], "/") + ".lua")
}

pub(super) fn missing_module(relative: &str) -> Diagnostic {
    Diagnostic::new(format!("require: there is no `{relative}` beside the script or in ai_scripts"))
}
