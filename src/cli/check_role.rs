//! What `bjs check` takes a script for: a bot, or a module of one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::files::Origin;

/// The folders of `ai_scripts/` that hold modules, which need not return a brain.
const MODULE_FOLDERS: [&str; 8] = ["brains", "learning", "skills", "tactics", "lib", "specs", "missions", "campaign"];

#[derive(Clone, PartialEq)]
pub enum Role {
    Bot,
    /// It is required by its path from this folder.
    Module(PathBuf),
    /// A bot if it returns a brain.
    Either,
}

/// What the scripts of a folder name in a `require`, in small letters.
#[derive(Default)]
pub struct Required {
    /// The first part of each name that has several.
    folders: HashSet<String>,
    /// The last part of each name.
    files: HashSet<String>,
}

impl Required {
    pub fn in_files<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Self {
        let mut required = Self::default();
        for source in files.filter_map(|path| Origin::Disk(path.clone()).read().ok()) {
            let calls = source.text.lines().filter_map(|line| line.split("--").next()?.split_once("require"));
            for name in calls.flat_map(|(_, rest)| rest.split(['"', '\'']).skip(1).step_by(2)) {
                required.add(&name.to_lowercase());
            }
        }
        required
    }

    fn add(&mut self, name: &str) {
        if let Some((folder, _)) = name.split_once(['.', '/']) {
            // What the game's own folders have is not this folder's, whatever it is called.
            if MODULE_FOLDERS.contains(&folder) {
                return;
            }
            self.folders.insert(folder.to_owned());
        }
        self.files.extend(name.rsplit(['.', '/']).next().map(str::to_owned));
    }

    /// Whether `folder` is one of modules.
    fn is_package(&self, folder: &Path) -> bool {
        let name = stem(folder);
        let is_named = self.files.contains(&name) && folder.join("init.lua").is_file();
        is_named || self.folders.contains(&name) || MODULE_FOLDERS.contains(&name.as_str())
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn parent(path: &Path) -> PathBuf {
    path.parent().unwrap_or(path).to_owned()
}

impl Role {
    pub fn alone(path: &Path) -> Self {
        let folder = parent(path);
        let holds_modules = MODULE_FOLDERS.into_iter().any(|name| folder.ends_with(name));
        if holds_modules { Self::Module(parent(&folder)) } else { Self::Bot }
    }

    /// A league of `folder` would play each script that is directly in it, so each is a bot unless another requires it.
    pub fn in_folder(path: &Path, folder: &Path, required: &Required) -> Self {
        if parent(path).ends_with("tanks") {
            return Self::Bot;
        }
        let between = path.ancestors().skip(1).take_while(|&above| above != folder);
        if let Some(package) = between.filter(|above| required.is_package(above)).last() {
            return Self::Module(parent(package));
        }
        match Self::alone(path) {
            Self::Bot if required.files.contains(&stem(path)) => Self::Module(parent(path)),
            Self::Bot if parent(path) != folder => Self::Either,
            role => role,
        }
    }
}
