//! The replays that the game has kept, as they are listed.

use std::path::{Path, PathBuf};

use crate::replay::Kept;

pub struct KeptReplay {
    pub number: u32,
    pub map: String,
    pub path: PathBuf,
    /// How long ago it was played, in words.
    pub age: String,
}

impl KeptReplay {
    /// Newest first.
    pub fn all() -> Vec<Self> {
        let kept = Kept::standard().map(|kept| kept.list()).unwrap_or_default();
        kept.into_iter()
            .map(|(number, map, path)| Self { number, map, age: age(&path).unwrap_or_default(), path })
            .collect()
    }
}

fn age(path: &Path) -> Option<String> {
    Some(match path.metadata().ok()?.modified().ok()?.elapsed().ok()?.as_secs() / 60 {
        0 => "Just now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    })
}
