//! `bjs check` on a script: it is played for a few seconds, because most slips show only when it runs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::terminal;
use crate::bots::EntryKind;
use crate::content::text::printable;
use crate::content::{Diagnostic, Mode, Origin, Setup, Source};
use crate::session::{Notice, Options, Session};
use crate::sim::{TankId, ticks};

/// The folders of `ai_scripts/` that hold modules, which need not return a brain.
const MODULE_FOLDERS: [&str; 5] = ["brains", "skills", "tactics", "lib", "specs"];

/// How long each trial is played for.
const SECONDS: f64 = 3.0;

/// What a script is taken for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Bot,
    Module,
    /// A bot if it returns a brain.
    Either,
}

impl Role {
    pub fn alone(path: &Path) -> Self {
        let is_in = |name: &str| path.parent().is_some_and(|folder| folder.ends_with(name));
        if MODULE_FOLDERS.into_iter().any(is_in) { Self::Module } else { Self::Bot }
    }

    /// A league of `folder` would play each script that is directly in it, so each is a bot unless another requires it.
    pub fn in_folder(path: &Path, folder: &Path, required: &HashSet<String>) -> Self {
        let parent = path.parent().unwrap_or(folder);
        let name = if path.ends_with("init.lua") { parent.file_name() } else { path.file_stem() };
        match Self::alone(path) {
            _ if parent.ends_with("tanks") => Self::Bot,
            _ if required.contains(&name.unwrap_or_default().to_string_lossy().to_lowercase()) => Self::Module,
            Self::Bot if parent != folder => Self::Either,
            role => role,
        }
    }

    /// The last part of the name of each module that any of `files` names in a `require`, in small letters.
    pub fn required_in<'a>(files: impl Iterator<Item = &'a PathBuf>) -> HashSet<String> {
        let mut names = HashSet::new();
        for source in files.filter_map(|path| Origin::Disk(path.clone()).read().ok()) {
            let calls = source.text.lines().filter_map(|line| line.split("--").next()?.split_once("require"));
            let quoted = calls.flat_map(|(_, rest)| rest.split(['"', '\'']).skip(1).step_by(2));
            // What the game's own folders have is not this folder's, whatever it is called.
            let own =
                quoted.filter(|name| !MODULE_FOLDERS.iter().any(|folder| name.starts_with(&format!("{folder}."))));
            names.extend(own.filter_map(|name| name.rsplit(['.', '/']).next()).map(str::to_lowercase));
        }
        names
    }
}

pub fn check_script(source: &Source, role: Role) -> Result<(), Diagnostic> {
    if source.text.starts_with("---@meta") {
        return Ok(());
    }
    if role != Role::Bot {
        let (is_brain, notices) = Session::try_module(Setup::for_script(&source.origin)?)?;
        if role == Role::Module || !is_brain {
            notices.iter().for_each(terminal::log);
            return Ok(());
        }
    }
    let usual = play(source, Mode::Deathmatch)?;
    let Some(fault) = &usual.fault else { return usual.tell() };
    // A bot that is written for one mode need not play the others.
    for mode in Mode::ALL.into_iter().filter(|&mode| usual.is_written_for(mode)) {
        let played = play(source, mode)?;
        if played.fault.is_none() || mode.traits().has_flags {
            let warning = format!(
                "warning: it plays {}, but fails in a deathmatch, as a league is: {}",
                mode.name(),
                fault.summary()
            );
            played.fault.is_none().then(|| terminal::log(printable(&warning)));
            return played.tell();
        }
    }
    usual.tell()
}

#[derive(Default)]
struct Played {
    warnings: Vec<String>,
    fault: Option<Diagnostic>,
    /// The text of the script and of its modules that are not built in.
    text: String,
}

impl Played {
    fn is_written_for(&self, mode: Mode) -> bool {
        let signs: &[&str] = match mode {
            Mode::Deathmatch => &[],
            Mode::TeamDeathmatch => &[".team"],
            Mode::CaptureTheFlag => &[":flags"],
            Mode::LastTankStanding => &[":storm", ".lives"],
        };
        signs.iter().any(|sign| self.text.contains(sign))
    }

    fn tell(self) -> Result<(), Diagnostic> {
        self.warnings.iter().for_each(|text| terminal::log(format!("warning: {text}")));
        self.fault.map_or(Ok(()), Err)
    }
}

/// Plays it with an enemy in sight, and with none. An error is from loading it.
fn play(source: &Source, mode: Mode) -> Result<Played, Diagnostic> {
    let mut played = Played::default();
    for is_enemy_near in [true, false] {
        let mut session = Session::start(Setup::trying(&source.origin, mode, is_enemy_near)?, Options::default())?;
        (0..ticks(SECONDS)).for_each(|_| session.step());
        for notice in session.take_notices() {
            match notice {
                Notice::Logged { kind: EntryKind::Warning(text), .. } if !played.warnings.contains(&text) => {
                    played.warnings.push(text)
                }
                Notice::Logged { kind: EntryKind::Error(fault), .. } if played.fault.is_none() => {
                    let is_plain = is_enemy_near || fault.help.is_some();
                    played.fault =
                        Some(if is_plain { fault } else { fault.with_help("this happens when no enemy is near") });
                }
                _ => {}
            }
        }
        let sources = session.script(TankId(0)).map(|script| script.sources()).unwrap_or_default();
        let own = sources.iter().filter(|source| matches!(source.origin, Origin::Disk(_)));
        played.text = own.map(|source| &*source.text).collect();
    }
    Ok(played)
}
