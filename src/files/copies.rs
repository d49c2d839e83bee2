//! Users' copies of the shipped content, which hide what a later release does to it.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::{Origin, Source};

/// The CRC-32 and path of each file as any release had it. A release adds its own.
const RELEASED: &str = include_str!("released.txt");

/// The folders that every bot rests on.
const SHARED: [&str; 2] = ["ai_scripts/lib", "ai_scripts/skills"];

const OPTIONS: &str = "ai_scripts/brains/options.lua";

/// The path of the shipped file that this is, or is a copy of.
pub fn shipped_path(origin: &Origin) -> Option<PathBuf> {
    static PATHS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| Origin::shipped().map(|(path, _)| path).collect());
    let Origin::Disk(path) = origin else { return Some(origin.path().to_owned()) };
    let path = std::path::absolute(path).ok()?;
    PATHS.iter().find(|shipped| path.ends_with(shipped)).cloned()
}

/// Whether a file is one that every bot rests on, or a copy of one. A copy would hide later releases of it from them.
pub fn is_shared(origin: &Origin) -> bool {
    let is_shared = |path: PathBuf| SHARED.iter().any(|folder| path.starts_with(folder)) || path == Path::new(OPTIONS);
    shipped_path(origin).is_some_and(is_shared)
}

/// Whether a file is the game's own, or a copy that has not been edited.
pub fn is_as_shipped(source: &Source) -> bool {
    let shipped = shipped_path(&source.origin).and_then(|path| Origin::BuiltIn(path).read().ok());
    shipped.is_some_and(|shipped| shipped.text == source.text)
}

/// Whether a file is an unedited copy of what an earlier release shipped, and this one has changed.
pub fn is_out_of_date(copy: &Source) -> bool {
    let Some(shipped) = shipped_path(&copy.origin).filter(|_| !is_as_shipped(copy)) else { return false };
    let mut crc = flate2::Crc::new();
    crc.update(copy.text.as_bytes());
    let sum = format!("{:08x}", crc.sum());
    let mut released = RELEASED.lines().filter_map(|line| line.split_once(' '));
    released.any(|(released, path)| released == sum && Path::new(path) == shipped)
}

/// What its owner should know of `copy`, if it takes the place of a shipped file that is not the same.
pub fn warning(copy: &Source) -> Option<&'static str> {
    let shipped = shipped_path(&copy.origin).filter(|_| !is_as_shipped(copy))?;
    if is_out_of_date(copy) {
        Some(
            "this copy is out of date, and you have not changed it: delete all such copies together, to use the game's own",
        )
    } else if SHARED.iter().any(|folder| shipped.starts_with(folder)) {
        Some("this copy differs from the game's own, and may be out of date: `bjs init` in a new folder writes that")
    } else {
        None
    }
}
