//! Where a match's scripts can be edited.

use std::path::PathBuf;

use super::Session;
use crate::bots::Script;
use crate::files::{Diagnostic, Origin, save};
use crate::sim::TankId;

impl Session {
    /// The folder that holds this match's scripts, or where they go when they are first edited.
    pub fn script_folder(&self) -> Option<PathBuf> {
        let mut on_disk =
            self.tank_ids().filter_map(|tank| match self.script(tank)?.sources().first()?.origin.folder() {
                Origin::Disk(folder) => {
                    Some(if folder.ends_with("ai_scripts/tanks") { folder.parent()?.to_owned() } else { folder })
                }
                Origin::BuiltIn(_) => None,
            });
        let folder = on_disk.next().or_else(|| Some(self.setup.library.writable()?.join("ai_scripts")))?;
        std::path::absolute(std::path::Path::new(".").join(folder)).ok()
    }

    /// The file to edit to change `tank`. A script that is built in is first written out, with its
    /// brain and the editor's set-up, to where it takes over from the built-in one.
    pub fn editable_script(&self, tank: TankId) -> Result<PathBuf, Diagnostic> {
        let sources = self.script(tank).map(Script::sources).unwrap_or_default();
        let script = match sources.first().map(|source| &source.origin) {
            Some(Origin::Disk(path)) => return Ok(path.clone()),
            Some(Origin::BuiltIn(path)) => path,
            None => return Err(Diagnostic::new(format!("{} is not running a script", self.name(tank)))),
        };
        if self.setup.is_mission() && !self.setup.seats[tank.index()].is_player {
            let fault = Diagnostic::new("a mission's own tanks always run the game's own scripts");
            return Err(fault.with_help("`bjs init` writes out a copy to read, and to fight in a match of your own"));
        }
        let folder = self
            .setup
            .library
            .writable()
            .ok_or_else(|| Diagnostic::new("there is no data folder to write the script to"))?;
        // A copy of what other bots share would hide later releases of it from them.
        let is_shared = |path: &PathBuf| {
            ["ai_scripts/lib", "ai_scripts/skills", "ai_scripts/brains/options.lua"]
                .iter()
                .any(|shared| path.starts_with(shared))
        };
        let own = |path: &PathBuf| sources.iter().any(|source| source.origin.path() == path) && !is_shared(path);
        for (path, bytes) in
            Origin::shipped().filter(|(path, _)| own(path) || path.parent() == Some("ai_scripts".as_ref()))
        {
            save::new_file(&folder.join(path), bytes)?;
        }
        Ok(folder.join(script))
    }
}
