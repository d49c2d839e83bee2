//! The one place that decides whether an output may take the place of a file: only if that is an earlier output of the
//! same kind. It goes by what the file holds, because a name that was left out or mistyped can be anyone's.

use std::io::Read;
use std::path::Path;

use super::{Diagnostic, Origin, Source, save, text};

/// How much of a file is looked at, in bytes.
const OPENING: u64 = 4096;

#[derive(Clone, Copy)]
pub enum Output<'a> {
    Replay,
    /// What is there is then read, and kept, by the run that adds to it.
    Results,
    Events,
    Sheet,
    Page,
    Picture,
    /// What a tuning has played so far. It is in a folder of the game's own.
    Checkpoint,
    /// A copy of this script with other numbers.
    Tuned(&'a Source),
}

impl Output<'_> {
    /// Its last bytes change if the file is ever treated as text.
    pub const REPLAY_SIGNATURE: &'static [u8] = b"BJS replay\r\n\x1a\n";

    /// How each line of results starts.
    pub const RESULT_OPENING: &'static str = r#"{"version":1,"map":""#;

    /// How an events file starts.
    pub const EVENTS_OPENING: &'static str = r#"{"time":0.0,"kind":"match","#;
    pub const SHEET_HEADINGS: &'static str =
        "match,kind,map,seed,seat,bot,place,score,kills,deaths,falls,shots,hits,bonuses,script_errors,forfeit,command";

    /// How a page's title ends.
    pub const PAGE_TITLE: &'static str = ": a BJS Arena league</title>";

    /// What a picture gives as the software that made it.
    pub const PICTURE_MAKER: &'static str = "BJS Arena";

    fn noun(self) -> &'static str {
        match self {
            Self::Replay => "a replay",
            Self::Results => "a file of results",
            Self::Events => "an events file",
            Self::Sheet => "a league's CSV file",
            Self::Page => "a league's report",
            Self::Picture => "a picture that the game made",
            Self::Checkpoint => "a tuning's checkpoint",
            Self::Tuned(_) => "an earlier tuning of this script",
        }
    }

    /// Refuses `path` if a file of another kind is there. A pipe, a device or an empty file has nothing to lose.
    pub fn may_replace(self, path: &Path) -> Result<(), Diagnostic> {
        if !path.is_file() {
            return Ok(());
        }
        let mut opening = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(OPENING).read_to_end(&mut opening))
            .map_err(|error| save::cannot_write(path, &error))?;
        if opening.is_empty() || self.is_in(&opening, path) {
            return Ok(());
        }
        let fault = Diagnostic::new(format!("that would replace a file that is not {}", self.noun()));
        Err(fault.in_file(path.display()).with_help("the file is as it was: give another name, or delete it first"))
    }

    fn is_in(self, opening: &[u8], path: &Path) -> bool {
        let (text, _) = text::decode(opening);
        match self {
            Self::Replay => opening.starts_with(Self::REPLAY_SIGNATURE),
            Self::Events => text.starts_with(Self::EVENTS_OPENING),
            Self::Results if text.starts_with(Self::EVENTS_OPENING) => false,
            // A crash can cut the first line short, and a tool can lay it out otherwise.
            Self::Results => {
                Self::RESULT_OPENING.starts_with(text.trim())
                    || text.trim_start().starts_with('{') && text.contains("\"map\"")
            }
            Self::Sheet => text.lines().next() == Some(Self::SHEET_HEADINGS),
            Self::Page => text.starts_with("<!doctype html>") && text.contains(Self::PAGE_TITLE),
            Self::Picture => {
                let mark = format!("tEXtSoftware\0{}", Self::PICTURE_MAKER);
                opening.starts_with(b"\x89PNG") && opening.windows(mark.len()).any(|bytes| bytes == mark.as_bytes())
            }
            Self::Checkpoint => true,
            Self::Tuned(script) => Origin::Disk(path.to_owned()).read().is_ok_and(|old| is_tuning_of(&old, script)),
        }
    }

    /// Refuses what [`Self::write`] would, so that a long run does not find that out at its end.
    pub fn try_out(self, path: &Path) -> Result<(), Diagnostic> {
        self.may_replace(path).and_then(|()| save::try_out(path))
    }

    pub fn write(self, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.may_replace(path).and_then(|()| save::replace(path, bytes))
    }
}

/// A tuned script bears no mark of its own. It has the name that `tune` gives, or differs from the script only in the
/// lines that are marked for tuning.
fn is_tuning_of(old: &Source, script: &Source) -> bool {
    let unmarked = |line: &&str| !line.contains("@tune");
    let is_alike = old.text.lines().filter(unmarked).eq(script.text.lines().filter(unmarked));
    let real = |source: &Source| source.origin.path().canonicalize().ok();
    let is_another_file = real(old) != real(script);
    old.text.contains("@tune") && is_another_file && (is_alike || old.stem() == format!("{}_tuned", script.stem()))
}
