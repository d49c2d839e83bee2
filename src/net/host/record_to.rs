//! Where a host's matches are recorded.

use std::path::PathBuf;

use crate::files::{Diagnostic, Origin, Output};
use crate::replay::{Kept, Recorder};
use crate::session::Session;

pub enum RecordTo {
    Nothing,
    /// Among the user's last few matches.
    Kept,
    /// The second match has `-2` before the extension, and so on.
    File(PathBuf),
}

impl RecordTo {
    /// Refuses now any file that a later match's replay could not replace.
    pub(super) fn try_out(&self) -> Result<(), Diagnostic> {
        let Self::File(path) = self else { return Ok(()) };
        let is_later = |file: &PathBuf| {
            let number = file.file_stem().and_then(|stem| stem.to_str()?.rsplit_once('-')?.1.parse().ok());
            number.is_some_and(|number| number > 1 && numbered(path, number).file_name() == file.file_name())
        };
        let later = Origin::Disk(path.clone()).folder().files().into_iter().filter(is_later);
        later.chain([path.clone()]).try_for_each(|file| Output::Replay.try_out(&file))
    }

    /// For the match that has this many `before` it.
    pub(super) fn recorder(&self, session: &Session, before: usize) -> Result<Option<Recorder>, Diagnostic> {
        Ok(match self {
            Self::Nothing => None,
            Self::Kept => Kept::standard().map(|kept| Recorder::to_kept(session, kept)),
            Self::File(path) if before == 0 => Some(Recorder::to_file(session, path)?),
            Self::File(path) => Some(Recorder::to_file(session, &numbered(path, before + 1))?),
        })
    }
}

fn numbered(path: &std::path::Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
