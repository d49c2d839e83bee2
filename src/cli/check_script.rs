//! `bjs check` on a script: it is played for a while, because most slips show only when it runs.

use std::path::Path;

use super::check_role::Role;
use super::terminal;
use crate::bots::EntryKind;
use crate::content::{Enemies, Mode, Setup};
use crate::files::text::printable;
use crate::files::{Diagnostic, Origin, Source};
use crate::session::{Notice, Options, Session};
use crate::sim::{TankId, ticks};

/// Each trial, its seconds, and what is said of an error that shows first in it.
const TRIALS: [(Enemies, f64, Option<&str>); 3] = [
    (Enemies::InSight, 3.0, None),
    (Enemies::OutOfRange, 3.0, Some("this happens when no enemy is near")),
    (Enemies::Fighting, 30.0, Some("this happens in a fight")),
];

pub fn check_script(source: &Source, role: &Role) -> Result<(), Diagnostic> {
    if source.text.starts_with("---@meta") {
        return Ok(());
    }
    match role {
        Role::Module(root) => check_module(source, root),
        Role::Either => match Session::try_module(Setup::for_script(&source.origin)?, source.clone())? {
            (true, _) => check_bot(source),
            (false, notices) => {
                notices.iter().for_each(terminal::log);
                Ok(())
            }
        },
        Role::Bot => check_bot(source),
    }
}

fn check_module(source: &Source, root: &Path) -> Result<(), Diagnostic> {
    let script = script_requiring(source, root).unwrap_or_else(|| source.clone());
    match Session::try_module(Setup::for_script(&script.origin)?, script) {
        Ok((_, notices)) => notices.iter().for_each(terminal::log),
        // A library may have parts that are no use here. A bot that requires one fails by itself.
        Err(fault) if fault.summary().contains("scripts have no `") && source.origin.folder().path() != root => {
            terminal::log(printable(&format!("warning: no bot can use this module: {}", fault.summary())));
        }
        Err(fault) => return Err(fault),
    }
    Ok(())
}

/// A script in `root` that only requires `module`, which is then loaded as a bot there would load it.
fn script_requiring(module: &Source, root: &Path) -> Option<Source> {
    let path = module.origin.path().strip_prefix(root).ok()?.with_extension("");
    let mut parts: Vec<&str> = path.iter().map(|part| part.to_str()).collect::<Option<_>>()?;
    if parts.len() > 1 && parts.last() == Some(&"init") {
        parts.pop();
    }
    let is_plain = parts.iter().all(|part| part.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c)));
    let script = || Source::new(root.join("(check).lua"), &format!("require(\"{}\")", parts.join(".")));
    (is_plain && !root.ends_with("ai_scripts")).then(script)
}

fn check_bot(source: &Source) -> Result<(), Diagnostic> {
    let usual = play(source, Mode::Deathmatch)?;
    let mut others = Vec::new();
    for mode in usual.other_modes() {
        others.push((mode, play(source, mode)?));
    }
    let Some(fault) = &usual.fault else {
        let failed = others.into_iter().map(|(_, played)| played).find(|played| played.fault.is_some());
        return failed.unwrap_or(usual).tell();
    };
    // A bot that is written for one mode need not play the others.
    others.sort_by_key(|(_, played)| played.fault.is_some());
    let Some((mode, played)) = others.into_iter().next() else { return usual.tell() };
    if played.fault.is_none() {
        let mode = mode.name();
        let fault = fault.summary();
        terminal::log(printable(&format!(
            "warning: it plays {mode}, but fails in a deathmatch, as a league is: {fault}"
        )));
    }
    played.tell()
}

#[derive(Default)]
struct Played {
    warnings: Vec<String>,
    fault: Option<Diagnostic>,
    /// The text of the script and of its modules that are not built in.
    text: String,
}

impl Played {
    /// Those beside the deathmatch that the script shows signs of being written for.
    fn other_modes(&self) -> Vec<Mode> {
        let uses = |signs: &[&str]| signs.iter().any(|sign| self.text.contains(sign));
        let mut modes = Vec::new();
        if uses(&[":flags"]) {
            modes.push(Mode::CaptureTheFlag);
        } else if uses(&[".team", ":allies"]) {
            modes.push(Mode::TeamDeathmatch);
        }
        if uses(&[":zone"]) {
            modes.push(Mode::HoldTheZone);
        }
        if uses(&[":storm", ".lives"]) {
            modes.push(Mode::LastTankStanding);
        }
        modes
    }

    fn tell(self) -> Result<(), Diagnostic> {
        for text in &self.warnings {
            terminal::log(format!("warning: {text}"));
        }
        self.fault.map_or(Ok(()), Err)
    }
}

/// Plays each trial. An error is from loading the script.
fn play(source: &Source, mode: Mode) -> Result<Played, Diagnostic> {
    let mut played = Played::default();
    for (enemies, seconds, help) in TRIALS {
        let mut session = Session::start(Setup::trying(&source.origin, mode, enemies)?, Options::default())?;
        for _ in 0..ticks(seconds) {
            session.step();
        }
        for notice in session.take_notices() {
            match notice {
                Notice::Logged { kind: EntryKind::Warning(text), .. } if !played.warnings.contains(&text) => {
                    played.warnings.push(text)
                }
                Notice::Logged { kind: EntryKind::Error(mut fault), .. } if played.fault.is_none() => {
                    fault.help = fault.help.or(help.map(str::to_owned));
                    played.fault = Some(fault);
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
