//! The replays that the game keeps by itself: the last few matches that were played in the window.

use std::path::PathBuf;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::files::{AppendFile, Diagnostic, Library, Origin, Output, save};

const MOST_KEPT: usize = 10;

/// One that is renamed is the user's, and is never deleted. The check digits tell of any change to a name.
fn file_name(number: u32, map: &str) -> String {
    let check = xxh3_64_with_seed(map.as_bytes(), number.into()) as u16;
    format!("recent-{number:04}-{map}-{check:04x}.replay")
}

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
            let [_, number, map, _] = name.split('-').collect::<Vec<_>>()[..] else { return None };
            let number = number.parse().ok().filter(|&number| file_name(number, map) == name)?;
            Some((number, map.to_owned(), self.folder.join(&name)))
        };
        let mut all: Vec<_> = Origin::Disk(self.folder.clone()).file_names().into_iter().filter_map(parse).collect();
        all.sort_by(|a, b| b.cmp(a));
        all
    }

    pub fn latest(&self) -> Option<PathBuf> {
        self.list().into_iter().next().map(|(.., path)| path)
    }

    /// Starts the next, and deletes the oldest.
    pub(super) fn add(&self, map: &str) -> Result<AppendFile, Diagnostic> {
        let older = self.list();
        let number = older.first().map_or(1, |(newest, ..)| newest.saturating_add(1));
        let map: String = map.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let file = AppendFile::open(&self.folder.join(file_name(number, &map)), Output::Replay)?;
        for (.., path) in older.iter().skip(MOST_KEPT - 1) {
            save::discard(path);
        }
        Ok(file)
    }
}
