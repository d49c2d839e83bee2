//! Keeping progress on disk. It is in two files, so that damage to either loses nothing.

use std::path::{Path, PathBuf};

use ron::ser::PrettyConfig;
use serde::Deserialize;

use super::Progress;
use crate::content::ron_file;
use crate::files::{Diagnostic, Library, Origin, Source, save};

const VERSION: u32 = 1;

const NAMES: [&str; 2] = ["progress.ron", "progress.spare.ron"];

#[derive(Clone)]
pub struct ProgressFile {
    pub folder: PathBuf,
}

/// What one of the files holds.
enum Contents {
    Whole(Progress),
    /// It is no progress file of any version.
    Damaged(Diagnostic, Vec<u8>),
}

impl ProgressFile {
    /// In the user's data folder.
    pub fn standard() -> Option<Self> {
        Some(Self { folder: Library::data_folder()? })
    }

    /// All that either file holds, and what the player should know of any that could not be read.
    pub fn read(&self) -> (Progress, Vec<Diagnostic>) {
        let mut progress = Progress::default();
        let mut damaged = Vec::new();
        let mut faults = Vec::new();
        for name in NAMES {
            match read(&self.folder.join(name)) {
                Ok(Contents::Whole(kept)) => progress.merge(&kept),
                Ok(Contents::Damaged(fault, _)) => damaged.push((name, fault)),
                Err(fault) => {
                    let news =
                        format!("Nothing that you win is saved, because {name} cannot be read: {}.", fault.message);
                    faults.push(Diagnostic::new(news));
                }
            }
        }
        if let Some((name, cause)) = damaged.first() {
            let outcome = match progress == Progress::default() {
                true => "With no sound copy, progress starts afresh. The damaged file is kept.",
                false => "Your progress is read from its other copy.",
            };
            faults.push(Diagnostic::new(format!("{name} is damaged. {outcome}")).with_help(cause.summary()));
        }
        (progress, faults)
    }

    /// Saves `earned` with all that is there now, which another window may have added to.
    pub fn add(&self, earned: &Progress) -> Result<(), Diagnostic> {
        let mut progress = earned.clone();
        for name in NAMES {
            match read(&self.folder.join(name)) {
                Ok(Contents::Whole(kept)) => progress.merge(&kept),
                Ok(Contents::Damaged(_, bytes)) => self.set_aside(&bytes)?,
                Err(fault) => {
                    return Err(fault.with_help("it is left as it is, so no progress is saved"));
                }
            }
        }
        progress.version = VERSION;
        let text = ron_file::text_of(&progress, PrettyConfig::new().depth_limit(2)) + "\n";
        NAMES.iter().try_for_each(|name| save::replace(&self.folder.join(name), text.as_bytes()))
    }

    fn set_aside(&self, bytes: &[u8]) -> Result<(), Diagnostic> {
        let mut number = 1;
        while !save::new_file(&self.folder.join(format!("progress.damaged-{number}.ron")), bytes)? {
            number += 1;
        }
        Ok(())
    }
}

/// An error is for a file that is a later release's, or could not be read just now. That must be left as it is.
fn read(path: &Path) -> Result<Contents, Diagnostic> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    if !path.exists() {
        return Ok(Contents::Whole(Progress::default()));
    }
    let origin = Origin::Disk(path.to_owned());
    let bytes = origin.bytes()?;
    let source = Source::decode(origin, &bytes);
    if let Ok(source) = &source
        && let Ok(Versioned { version }) = ron_file::parse(source)
        && version > VERSION
    {
        let cause = format!("this file is format version {version}, and this release reads version {VERSION}");
        return Err(Diagnostic::new(cause).in_file(&source.origin));
    }
    let parsed = source.and_then(|source| ron_file::parse(&source));
    Ok(parsed.map_or_else(|fault| Contents::Damaged(fault, bytes), Contents::Whole))
}
