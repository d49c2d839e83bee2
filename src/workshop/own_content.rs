//! The bots and maps in the user's data folder: starting new ones, and putting the shipped ones back.

use std::path::{Path, PathBuf};

use super::store::data_folder;
use super::{Store, Unsaved};
use crate::files::text::same_name;
use crate::files::{Diagnostic, Kind, Library, Origin, copies, save};

pub const LONGEST_NAME: usize = 40;

/// Windows takes these for devices, whatever their extension.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

const NOT_OF_BOTS: [&str; 3] = ["ai_scripts/missions", "ai_scripts/specs", "ai_scripts/templates"];

const MAP_TEMPLATE: &str = "assets/templates/map.ron";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BotKind {
    pub title: &'static str,
    template: &'static str,
}

pub const BOT_KINDS: [BotKind; 7] = [
    BotKind { title: "Reactive plan", template: "ai_scripts/templates/plan.lua" },
    BotKind { title: "State machine", template: "ai_scripts/templates/machine.lua" },
    BotKind { title: "Behaviour tree", template: "ai_scripts/templates/behaviour.lua" },
    BotKind { title: "Decision tree", template: "ai_scripts/templates/decision.lua" },
    BotKind { title: "Utility", template: "ai_scripts/templates/utility.lua" },
    BotKind { title: "Goal planner", template: "ai_scripts/templates/planner.lua" },
    BotKind { title: "Plain function", template: "ai_scripts/tanks/starter.lua" },
];

pub fn create_bot(name: &str, kind: BotKind) -> Result<PathBuf, Diagnostic> {
    create(Kind::TankScript, name, "ai_scripts/tanks", kind.template)
}

pub fn create_map(name: &str) -> Result<PathBuf, Diagnostic> {
    create(Kind::Map, name, "maps", MAP_TEMPLATE)
}

fn create(kind: Kind, name: &str, folder: &str, template: &str) -> Result<PathBuf, Diagnostic> {
    let name = name.trim();
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "_- ".contains(letter));
    if name.is_empty() || !is_plain || name.chars().count() > LONGEST_NAME {
        let rule = format!("a name is up to {LONGEST_NAME} letters, digits, spaces, `_` and `-`");
        return Err(Diagnostic::new(format!("`{name}` cannot be the name of a file")).with_help(rule));
    }
    if DEVICES.iter().any(|device| same_name(device, name.trim_end_matches(|letter: char| letter.is_ascii_digit()))) {
        return Err(Diagnostic::new(format!("Windows cannot have a file called `{name}`")));
    }
    let template = Origin::BuiltIn(template.into());
    let path = data_folder()?.join(folder).join(name).with_extension(template.path().extension().unwrap_or_default());
    let taken = Library::standard().find(kind, name).ok();
    if taken.is_none() && save::new_file(&path, &template.bytes()?)? {
        return Ok(path);
    }
    let fault = Diagnostic::new(format!("the name `{name}` is taken")).with_help("choose another");
    Err(fault.in_file(taken.unwrap_or(Origin::Disk(path))))
}

/// The shipped scripts and maps that have a copy in the data folder, by their paths in it.
pub fn edited_copies() -> Vec<PathBuf> {
    let Ok(folder) = data_folder() else { return Vec::new() };
    Origin::shipped()
        .map(|(path, _)| path)
        .filter(|path| can_be_put_back(path) && folder.join(path).is_file())
        .collect()
}

/// Whether `path` is that of a shipped file that an editor opens. The versions of any other could not be restored.
pub fn can_be_put_back(path: &Path) -> bool {
    let shipped = Origin::BuiltIn(path.to_owned());
    let is_a_script = path.starts_with("ai_scripts") && path.parent() != Some("ai_scripts".as_ref());
    let is_part_of_a_bot =
        is_a_script && !NOT_OF_BOTS.iter().any(|folder| path.starts_with(folder)) && !copies::is_shared(&shipped);
    shipped.is_file() && (is_part_of_a_bot || path.starts_with("maps"))
}

/// Deletes the copy of a shipped file, once it has been kept as a version.
pub fn put_back(shipped: &Path) -> Result<(), Diagnostic> {
    let copy = data_folder()?.join(shipped);
    Store::standard()?.keep_version(&copy, &Origin::Disk(copy.clone()).bytes()?)?;
    save::delete(&copy)
}

/// The script or the map to open, to get back to `work`. If its file has been deleted since, it is written anew.
pub fn way_back_to(work: &Unsaved) -> Result<&str, Diagnostic> {
    let file = Path::new(&work.file);
    if !Origin::shipped().any(|(shipped, _)| file.ends_with(shipped)) && !file.exists() {
        save::new_file(file, work.text.as_bytes())?;
    }
    let opens = Path::new(&work.opens);
    Ok(if opens.is_absolute() && !opens.exists() { &work.file } else { &work.opens })
}
