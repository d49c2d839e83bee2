//! Finding content by name.
//!
//! A path is relative to the match file. A bare name is sought in `ai_scripts/`, `maps/` or
//! `assets/`: beside the match file, in the current folder, in the user's data folder, and last in
//! the built-in copy. The search is per file, so a folder need hold only what it changes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::source::on_disk_in_any_case;
use super::text::{suggestion, without_folder};
use super::{Diagnostic, Origin, Source};
use crate::sync::lock;

/// The match that is played when none is named.
pub const QUICK_MATCH: &str = "quick";

pub const CAMPAIGN_FOLDER: &str = "assets/missions/campaign";
pub const LESSONS_FOLDER: &str = "assets/missions/lessons";

/// A kind of content that is found by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Match,
    League,
    Map,
    Rules,
    TankScript,
    /// A referee, or the script that a lesson starts from. It has no folder, and lies beside its mission.
    MissionScript,
}

impl Kind {
    /// Its folders, its extension and what to call it. Only what is in the first folder is listed by name.
    fn layout(self) -> (&'static [&'static str], &'static str, &'static str) {
        match self {
            Self::Match => (&["assets/matches", CAMPAIGN_FOLDER, LESSONS_FOLDER], "ron", "match"),
            Self::League => (&["assets/leagues"], "ron", "league"),
            Self::Map => (&["maps"], "ron", "map"),
            Self::Rules => (&["assets"], "ron", "rules file"),
            Self::TankScript => (&["ai_scripts/tanks", "ai_scripts/enemies", "ai_scripts/sparring"], "lua", "script"),
            Self::MissionScript => (&[], "lua", "script"),
        }
    }
}

/// The places where content is sought, in order.
#[derive(Clone, Debug)]
pub struct Library {
    /// What paths are relative to.
    base: Origin,
    roots: Vec<Origin>,
    /// Whether the built-in copy comes before all else.
    is_sealed: bool,
    /// Once it is frozen, each script as it was first found. Clones share them.
    scripts: Option<Arc<Mutex<Scripts>>>,
    stand_in: Option<(&'static str, Source)>,
}

type Found = Result<Source, Diagnostic>;

/// By key, and by whether a sealed library found it.
type Scripts = HashMap<(String, bool), Found>;

impl Library {
    /// The current folder, the user's data folder and the built-in copy.
    pub fn standard() -> Self {
        let mut library = Self::built_in();
        library.roots.splice(0..0, [PathBuf::new()].into_iter().chain(Self::data_folder()).map(Origin::Disk));
        library
    }

    /// The built-in copy alone, whatever is on this machine.
    pub fn built_in() -> Self {
        Self {
            base: Origin::Disk(PathBuf::new()),
            roots: vec![Origin::BuiltIn(PathBuf::new())],
            is_sealed: false,
            scripts: None,
            stand_in: None,
        }
    }

    /// Where this user's own content is kept. `BJS_DATA_DIR` overrides the platform's choice.
    pub fn data_folder() -> Option<PathBuf> {
        let chosen = std::env::var_os("BJS_DATA_DIR").map(PathBuf::from);
        chosen.or_else(|| Some(directories::ProjectDirs::from("", "", "bjs-arena")?.data_dir().to_owned()))
    }

    /// The last folder on disk that is searched. Content written there replaces the built-in copy's.
    pub fn writable(&self) -> Option<PathBuf> {
        self.roots
            .iter()
            .rev()
            .find_map(|root| if let Origin::Disk(folder) = root { Some(folder.clone()) } else { None })
    }

    /// This library as the file at `file` sees it: its own folder comes first.
    pub fn beside(&self, file: &Origin) -> Self {
        let Origin::Disk(folder) = file.folder() else { return self.clone() };
        // A file in `assets/matches/` or the like belongs to the folder that holds `assets/`.
        let top =
            folder.ancestors().find(|path| ["assets", "maps", "ai_scripts"].iter().any(|name| path.ends_with(name)));
        let project = top.and_then(Path::parent).map(Path::to_owned);
        let mut roots: Vec<Origin> = [folder.clone()].into_iter().chain(project).map(Origin::Disk).collect();
        roots.extend(self.roots.iter().filter(|root| !roots.contains(root)).cloned().collect::<Vec<_>>());
        if self.is_sealed {
            roots.sort_by_key(|root| matches!(root, Origin::Disk(_)));
        }
        Self { base: Origin::Disk(folder), roots, ..self.clone() }
    }

    /// What the mission at `file` takes its content from: the built-in copy first, then its own folders, and nowhere
    /// else. So nothing that a bot's author overrides can change it.
    pub fn sealed(&self, file: &Origin) -> Self {
        Self { base: file.folder(), is_sealed: true, scripts: self.scripts.clone(), ..Self::built_in() }.beside(file)
    }

    pub fn is_sealed(&self) -> bool {
        self.is_sealed
    }

    /// This library with paths taken from the current folder, as on a command line.
    pub fn here(&self) -> Self {
        Self { base: Origin::Disk(PathBuf::new()), ..self.clone() }
    }

    /// This library, reading each script once. A long run then plays one version of it, whatever is saved meanwhile.
    pub fn frozen(&self) -> Self {
        Self { scripts: Some(Arc::default()), ..self.clone() }
    }

    /// This library, in which the tank script called `name` is `script`.
    pub fn standing_in(&self, name: &'static str, script: Source) -> Self {
        Self { stand_in: Some((name, script)), ..self.clone() }
    }

    /// The script that `key` stands for: what `read` gives, or in a frozen library what it gave the first time.
    pub fn script(&self, key: &str, read: impl FnOnce() -> Found) -> Found {
        if let Some((_, script)) = self.stand_in.as_ref().filter(|(name, _)| *name == key) {
            return Ok(script.clone());
        }
        let Some(scripts) = &self.scripts else { return read() };
        lock(scripts).entry((key.to_owned(), self.is_sealed)).or_insert_with(read).clone()
    }

    /// A path as this library takes it.
    pub fn path(&self, path: &str) -> PathBuf {
        let path = self.base.path().join(path.replace('\\', "/"));
        on_disk_in_any_case(&path).unwrap_or(path)
    }

    /// Every place where `relative`, such as `ai_scripts/lib/plan.lua`, could be, best first.
    pub fn places(&self, relative: &str) -> impl Iterator<Item = Origin> {
        self.roots.iter().map(move |root| root.join(relative))
    }

    /// Every place where content called `name` could be, best first.
    pub fn candidates(&self, kind: Kind, name: &str) -> Vec<Origin> {
        let (folders, extension, _) = kind.layout();
        let name = name.replace('\\', "/");
        let has_extension = name.to_lowercase().ends_with(&format!(".{extension}"));
        let file = if has_extension { name.clone() } else { format!("{name}.{extension}") };
        let is_bare = !name.contains('/');
        let mut candidates = Vec::new();
        if has_extension || !(is_bare && self.is_sealed) {
            candidates.push(self.base.join(&name));
        }
        for root in self.roots.iter().filter(|_| is_bare) {
            candidates.extend(folders.iter().map(|folder| root.join(folder).join(&file).in_any_case()));
        }
        candidates.extend([&file, &name].map(|name| self.base.join(name).in_any_case()));
        candidates
    }

    /// The file that `name` means.
    pub fn find(&self, kind: Kind, name: &str) -> Result<Origin, Diagnostic> {
        let candidates = self.candidates(kind, name);
        candidates.iter().find(|origin| origin.is_file()).cloned().ok_or_else(|| {
            let (folders, extension, noun) = kind.layout();
            let fault = Diagnostic::new(format!("there is no {noun} called `{name}`"));
            if name.contains(['/', '\\']) || folders.is_empty() {
                fault.with_help(format!("looked for {}", candidates[0]))
            } else {
                let name = name.trim_end_matches(&format!(".{extension}"));
                let unlisted = Self::unlisted_like(kind, name);
                fault.with_help(match unlisted.is_empty() {
                    true => suggestion(name, self.names(kind)),
                    false => format!("did you mean `{}`?", unlisted.join("`, `")),
                })
            }
        })
    }

    /// Those of the shipped names that [`Self::names`] leaves out, such as `04_the_hare`, that `name` may mean: by the
    /// number, by the words, or by the folder.
    fn unlisted_like(kind: Kind, name: &str) -> Vec<String> {
        fn parts(name: &str) -> (Option<u32>, String) {
            let words = name.trim_start_matches(|letter: char| letter.is_ascii_digit());
            (name[..name.len() - words.len()].parse().ok(), words.to_lowercase().replace([' ', '_'], ""))
        }
        let (number, words) = parts(name);
        let (folders, extension, _) = kind.layout();
        let mut meant = Vec::new();
        for folder in folders.iter().skip(1) {
            for file in Origin::BuiltIn(folder.into()).file_names() {
                let Some(stem) = file.strip_suffix(&format!(".{extension}")) else { continue };
                let (own_number, own_words) = parts(stem);
                let is_like =
                    if words.is_empty() { number.is_some() && number == own_number } else { words == own_words };
                if is_like || without_folder(folder) == words {
                    meant.push(stem.to_owned());
                }
            }
        }
        meant.sort();
        meant
    }

    /// The bare names of all content of one kind, sorted.
    pub fn names(&self, kind: Kind) -> Vec<String> {
        let (folders, extension, _) = kind.layout();
        let files =
            folders.iter().take(1).flat_map(|folder| self.places(folder)).flat_map(|folder| folder.file_names());
        let mut names: Vec<String> = files
            .filter_map(|file| {
                Some(file.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case(extension))?.0.to_owned())
            })
            .collect();
        names.sort();
        names.dedup();
        names
    }
}
