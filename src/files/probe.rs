//! Remembering where a file was sought, so that a save at any of those places is noticed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Origin;

/// What changes about a file when it is saved. `None` while there is no such file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(Option<(Option<SystemTime>, Option<SystemTime>, u64)>);

impl Stamp {
    pub fn exists(self) -> bool {
        self.0.is_some()
    }

    pub fn of(path: &Path) -> Self {
        let file = std::fs::metadata(path).ok().filter(std::fs::Metadata::is_file);
        Self(file.map(|file| (file.modified().ok(), file.created().ok(), file.len())))
    }
}

/// A path that was tried, and what was there. If that changes, what was loaded is out of date.
#[derive(Clone, Debug)]
pub struct Probe {
    pub path: PathBuf,
    pub stamp: Stamp,
}

impl Probe {
    /// The first of `places` that is a file. It and each path before it are added to `probes`,
    /// because a file that appears earlier in the search takes over.
    pub fn first(places: impl IntoIterator<Item = Origin>, probes: &mut Vec<Self>) -> Option<Origin> {
        places.into_iter().find(|origin| {
            if let Origin::Disk(path) = origin
                && probes.iter().all(|probe| probe.path.as_os_str() != path.as_os_str())
            {
                probes.push(Self { path: path.clone(), stamp: Stamp::of(path) });
            }
            origin.is_file()
        })
    }
}
