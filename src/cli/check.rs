//! `bjs check`: loads each file as the game would, and reports every one that is at fault.

use std::path::{Path, PathBuf};

use super::check_mission::{check_mission, mission_judged_by};
use super::check_role::{Required, Role};
use super::check_script::check_script;
use super::terminal;
use crate::content::{MapFile, Overrides, RonKind, Rules, Setup, sniff};
use crate::files::text::printable;
use crate::files::{Diagnostic, Kind, Library, Origin, copies};
use crate::lab::League;
use crate::session::{Options, Session};
use crate::sim::Arena;

pub fn check(paths: &[PathBuf]) -> Result<(), Diagnostic> {
    let mut checked = 0;
    let mut faults = Vec::new();
    let mut report = |path: &Path, outcome: Result<(), Diagnostic>| {
        checked += 1;
        match outcome {
            Ok(()) => terminal::print(format!("ok  {}", printable(&path.to_string_lossy()))),
            Err(fault) => {
                // Many files can fail for one fault in a file that they share.
                terminal::log(if faults.contains(&fault) {
                    format!("{} fails for the same reason\n", printable(&path.to_string_lossy()))
                } else {
                    format!("{fault}\n")
                });
                faults.push(fault);
                Ok(())
            }
        }
    };
    for path in paths {
        if !path.is_dir() {
            report(path, locate(path).and_then(|origin| check_file(&origin, &Role::alone(origin.path()))))?;
            continue;
        }
        let files = files_under(path);
        if files.is_empty() {
            report(
                path,
                Err(Diagnostic::new("there is no .ron, .map or .lua file in this folder").in_file(path.display())),
            )?;
        }
        let required = Required::in_files(files.iter().flatten());
        let has_only_scripts = files.iter().flatten().all(|file| extension(file) == "lua");
        for file in files {
            match file {
                Ok(file) => {
                    let role = Role::in_folder(&file, path, &required);
                    if has_only_scripts && role == Role::Module(path.clone()) && file.parent() == Some(path) {
                        let advice =
                            "a league of this folder would take this module for a bot: move it to a folder below";
                        terminal::log(printable(&format!("warning: {}: {advice}", file.display())));
                    }
                    report(&file, check_file(&Origin::Disk(file.clone()), &role))?
                }
                Err(fault) => report(path, Err(fault))?,
            }
        }
    }
    match faults.len() {
        0 => Ok(()),
        failed => Err(Diagnostic::new(format!("{failed} of {checked} checked did not pass"))),
    }
}

/// A file, or shipped content of that name.
fn locate(path: &Path) -> Result<Origin, Diagnostic> {
    let shipped = || {
        [Kind::Match, Kind::League, Kind::Map, Kind::TankScript, Kind::Rules]
            .into_iter()
            .find_map(|kind| Library::standard().find(kind, path.to_str()?).ok())
    };
    let found = if path.exists() { Some(Origin::Disk(path.to_owned())) } else { shipped() };
    found.ok_or_else(|| Diagnostic::new("there is no such file or folder").in_file(path.display()))
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file is of a kind that users write.
fn is_content(path: &Path) -> bool {
    ["ron", "lua", "map"].contains(&extension(path).as_str())
}

/// Sorted. Hidden folders, build folders and links to folders are passed over.
fn files_under(folder: &Path) -> Vec<Result<PathBuf, Diagnostic>> {
    let mut entries: Vec<std::fs::DirEntry> = match std::fs::read_dir(folder).and_then(Iterator::collect) {
        Ok(entries) => entries,
        Err(error) => return vec![Err(Diagnostic::new(format!("cannot be read: {error}")).in_file(folder.display()))],
    };
    entries.retain(|entry| {
        !entry.file_name().to_string_lossy().starts_with('.') && !entry.path().join("CACHEDIR.TAG").exists()
    });
    entries.sort_by_key(std::fs::DirEntry::file_name);
    let files = entries.into_iter().flat_map(|entry| match entry.file_type() {
        Ok(kind) if kind.is_dir() => files_under(&entry.path()),
        _ => Vec::from_iter(is_content(&entry.path()).then(|| Ok(entry.path()))),
    });
    files.collect()
}

/// `role` is what it is taken for, if it is a script.
fn check_file(origin: &Origin, role: &Role) -> Result<(), Diagnostic> {
    let source = origin.read()?;
    let library = Library::standard();
    if let Some(warning) = copies::warning(&source) {
        terminal::log(format!("warning: {}: {warning}", printable(&origin.to_string())));
    }
    match extension(origin.path()).as_str() {
        "lua" => match mission_judged_by(origin) {
            Some(mission) => check_mission(&mut Session::start(mission?, Options::default())?),
            None => check_script(&source, role),
        },
        kind @ ("ron" | "map") => match if kind == "map" { RonKind::Map } else { sniff(&source) } {
            RonKind::Rules => Rules::parse(&source).map(drop),
            RonKind::League => all_of(League::of("", source)?.try_out()?.into_iter().map(|(_, fault)| fault).collect()),
            RonKind::Match => {
                let mut session =
                    Session::start(Setup::from_source(source, &Overrides::default(), &library)?, Options::default())?;
                check_mission(&mut session)?;
                let setup = session.setup();
                let arena = &session.context().arena;
                all_of(arena.flaws(&setup.map, &setup.map_source, &setup.rules))
            }
            RonKind::Map => {
                let rules = Rules::parse(&library.beside(origin).find(Kind::Rules, "rules")?.read()?)?;
                let map = MapFile::parse(&source, &rules, 1)?;
                all_of(Arena::build(&map, &source, &rules)?.flaws(&map, &source, &rules))
            }
        },
        _ => Err(Diagnostic::new("only .ron, .map and .lua files can be checked").in_file(origin)),
    }
}

/// Tells of every fault of one file. The last is left to the caller.
fn all_of(mut faults: Vec<Diagnostic>) -> Result<(), Diagnostic> {
    let last = faults.pop();
    for fault in faults.iter() {
        terminal::log(format!("{fault}\n"));
    }
    last.map_or(Ok(()), Err)
}
