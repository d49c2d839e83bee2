//! The files that a sandbox has run, or looked for.

use std::collections::HashMap;
use std::sync::Arc;

use mlua::Value;

use super::ScriptLoader;
use super::compile::Compiled;
use super::loader::{Module, Scope};
use crate::files::{Diagnostic, Probe, Source};

/// The files that a sandbox has read or looked for.
#[derive(Default)]
pub struct Files {
    /// The first is the tank's own script.
    pub chunks: Vec<Chunk>,
    pub probes: Vec<Probe>,
    /// What each name that was required turned out to mean.
    pub(super) found: HashMap<(Scope, String), Result<Module, Diagnostic>>,
}

pub struct Chunk {
    /// What Lua calls it. It is the same wherever the file was found, so no script can see a path.
    pub name: String,
    pub source: Source,
    pub scope: Scope,
    pub code: Arc<Compiled>,
    pub state: State,
}

#[derive(Clone)]
pub enum State {
    Running,
    Failed,
    Returned(Value),
}

impl Chunk {
    /// What running it gave, if anything.
    pub fn value(&self) -> Option<&Value> {
        match &self.state {
            State::Returned(value) if !value.is_nil() => Some(value),
            _ => None,
        }
    }
}

impl Files {
    pub fn named(&self, name: &str) -> Option<&Chunk> {
        self.chunks.iter().find(|chunk| chunk.name == name)
    }

    /// Whether the chunk called `name` is not the toolkit's or a shared skill's.
    pub fn is_authors(&self, name: &str) -> bool {
        let folder = name.trim_start_matches("ai_scripts/").split('/').next();
        !matches!(folder, Some("lib" | "skills")) || self.named(name).is_some_and(|chunk| chunk.scope == Scope::Own)
    }

    /// Each module that was asked for, and where it was sought.
    pub fn asked(&self) -> impl Iterator<Item = &(Scope, String)> {
        self.found.keys()
    }

    /// The index of a module's chunk, which is added if it is new.
    pub(super) fn index_of(&mut self, module: &Module, loader: &ScriptLoader) -> usize {
        self.chunks.iter().position(|chunk| chunk.source.origin == module.source.origin).unwrap_or_else(|| {
            let name = match (self.named(&module.path), module.scope) {
                (None, _) => module.path.clone(),
                (Some(_), Scope::Own) => format!("./{}", module.path),
                (Some(_), Scope::Shared) => format!("ai_scripts/{}", module.path),
            };
            let source = module.source.clone();
            let code = loader.compile(&module.source);
            self.chunks.push(Chunk { name, source, scope: module.scope, code, state: State::Failed });
            self.chunks.len() - 1
        })
    }
}
