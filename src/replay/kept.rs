//! The replays that the game keeps by itself: the last few matches that were played in the window.

use std::path::PathBuf;

use crate::content::{Diagnostic, Growing, Library, Origin, save};

const MOST_KEPT: usize = 10;

/// Files are called `recent-NUMBER-MAP.replay`. One that is renamed is the user's, and is never deleted.
const PREFIX: &str = "recent-";
const SUFFIX: &str = ".replay";

#[derive(Clone)]
pub struct Kept {
    pub folder: PathBuf,
}

impl Kept {
    /// Those in the user's data folder.
    pub fn standard() -> Option<Self> {
        Some(Self { folder: Library::data_folder()?.join("replays") })
    }

    /// Each one's number, map and path, newest first.
    pub fn list(&self) -> Vec<(u32, String, PathBuf)> {
        let parse = |name: String| {
            let (number, map) = name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?.split_once('-')?;
            Some((number.parse().ok()?, map.to_owned(), self.folder.join(&name)))
        };
        let mut all: Vec<_> = Origin::Disk(self.folder.clone()).file_names().into_iter().filter_map(parse).collect();
        all.sort_by(|a, b| b.cmp(a));
        all
    }

    /// Starts the next, and deletes the oldest.
    pub(super) fn add(&self, map: &str) -> Result<Growing, Diagnostic> {
        let older = self.list();
        let number = older.first().map_or(1, |(newest, ..)| newest.saturating_add(1));
        let map: String = map.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let mut file = Growing::open(&self.folder.join(format!("{PREFIX}{number:04}-{map}{SUFFIX}")))?;
        file.keep(0)?;
        older.iter().skip(MOST_KEPT - 1).for_each(|(.., path)| save::discard(path));
        Ok(file)
    }
}
