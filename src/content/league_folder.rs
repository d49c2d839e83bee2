//! Who plays from a league's folder: each script in it, and each student's folder.

use std::path::{Path, PathBuf};

use super::check::Checked;
use crate::files::text::{same_name, script_name};
use crate::files::{Origin, name_of};

/// What a student's script is called, where there are several to choose from.
const BOT: &str = "bot";
const MAIN: &str = "main";

pub struct Found {
    /// A student's. A script by itself is named after its file.
    pub name: Option<String>,
    /// Its path from the league's folder.
    pub script: String,
}

/// Beside scripts, a folder is one of modules unless it has a `bot.lua`.
pub fn entries(folder: &Path) -> Checked<Vec<Found>> {
    let mut found: Vec<Found> = scripts_in(folder)?.into_iter().map(|script| Found { name: None, script }).collect();
    let has_scripts = !found.is_empty();
    for own in Origin::Disk(folder.to_owned()).folders().into_iter().filter(|own| !is_hidden(own)) {
        if has_scripts && !Origin::Disk(own.join(format!("{BOT}.lua"))).in_any_case().is_file() {
            continue;
        }
        let name = name_of(&own)?;
        found.push(Found { name: Some(name.to_owned()), script: format!("{name}/{}", students_script(&own, name)?) });
    }
    Ok(found)
}

/// With none that is plainly the one, it is a `bot.lua` that is not there, and the student forfeits.
fn students_script(folder: &Path, student: &str) -> Checked<String> {
    let scripts = scripts_in(folder)?;
    let called = |name: &str| scripts.iter().find(|script| same_name(script_name(script), name));
    let chosen = [BOT, MAIN, student].into_iter().find_map(called).or(scripts.first().filter(|_| scripts.len() == 1));
    Ok(chosen.cloned().unwrap_or(format!("{BOT}.lua")))
}

fn scripts_in(folder: &Path) -> Checked<Vec<String>> {
    let is_script =
        |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("lua")) && !is_hidden(path);
    let scripts = Origin::Disk(folder.to_owned()).files().into_iter().filter(is_script);
    scripts.map(|path| Ok(name_of(&path)?.to_owned())).collect()
}

/// That includes what macOS adds to an archive.
fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name == "__MACOSX"
}
