//! Editing a match while it runs: where its scripts are, running them unsaved, and moving to a changed map.

use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec2;

use super::reload::Reloader;
use super::{Options, ScriptMode, Session};
use crate::bots::Script;
use crate::content::{Setup, Staging, Texts};
use crate::files::{Diagnostic, Origin, Source, copies, save};
use crate::sim::{Arena, Input, TankId};

/// Who drives the `Human` seat on a map that is being edited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayersSeat {
    Bot,
    /// The player, from this place if a tank can stand near it.
    DroppedAt(Vec2),
}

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

    /// The files to edit to change `tank`: its script, and then its modules but for those that all bots share.
    pub fn own_files(&self, tank: TankId) -> Result<Vec<Source>, Diagnostic> {
        let script = self.script(tank);
        let mut files = script.map(Script::files).unwrap_or_default();
        if files.is_empty() {
            let no_script = || Diagnostic::new(format!("{} is not running a script", self.name(tank)));
            return Err(script.and_then(Script::problem).cloned().unwrap_or_else(no_script));
        }
        if self.setup.is_mission() && !self.setup.seats[tank.index()].is_player {
            return Err(Diagnostic::new("A mission's own tanks cannot be edited.")
                .with_help("The inspector shows how they think."));
        }
        if copies::is_shared(&files[0].origin) {
            let fault = Diagnostic::new("this is a module that all bots share, and not a bot's own script");
            return Err(fault.in_file(&files[0].origin).with_help("change it in a text editor"));
        }
        files.retain(|source| !copies::is_shared(&source.origin));
        Ok(files)
    }

    /// The script of `tank`, for an editor outside the game. What is built in of it is first written out, with that
    /// editor's set-up, to where it takes over from the built-in copy.
    pub fn editable_script(&self, tank: TankId) -> Result<PathBuf, Diagnostic> {
        let files = self.own_files(tank)?;
        let built_in: Vec<&Origin> =
            files.iter().map(|source| &source.origin).filter(|origin| matches!(origin, Origin::BuiltIn(_))).collect();
        let script = match &files[0].origin {
            Origin::Disk(path) if built_in.is_empty() => return Ok(path.clone()),
            script => script,
        };
        let folder = self
            .setup
            .library
            .writable()
            .ok_or_else(|| Diagnostic::new("there is no data folder to write the script to"))?;
        let own = |path: &PathBuf| built_in.iter().any(|origin| origin.path() == path);
        for (path, bytes) in
            Origin::shipped().filter(|(path, _)| own(path) || path.parent() == Some("ai_scripts".as_ref()))
        {
            save::new_file(&folder.join(path), bytes)?;
        }
        Ok(if matches!(script, Origin::Disk(_)) { script.path().to_owned() } else { folder.join(script.path()) })
    }

    /// Has each tank run `texts` in place of those files, until this is called again.
    pub fn run_drafts(&mut self, texts: Texts) {
        self.setup.drafts.latest = texts;
        for (tank, seat) in self.tank_ids().zip(&self.setup.seats) {
            if let Some(script) = self.drivers.script_mut(tank) {
                script.run_drafts(self.setup.drafts_of(seat));
            }
        }
    }

    /// Starts a match on a map that is being edited, so only its scripts are watched. The tanks of the match `before` it
    /// carry on from where they were.
    pub fn on_edited_map(
        arena: Arc<Arena>,
        mut setup: Setup,
        before: Option<&Self>,
        players_seat: PlayersSeat,
    ) -> Result<Self, Diagnostic> {
        let mut speeds = Vec::new();
        for (tank, seat) in before.iter().flat_map(|before| &before.snapshot().tanks).zip(&mut setup.seats) {
            let open_near = |at: Vec2| arena.nav(seat.class).open_near(at).map(Into::into);
            let facing = Some(tank.heading().to_degrees());
            if let (PlayersSeat::DroppedAt(at), true) = (players_seat, seat.is_player) {
                seat.staging = Staging { at: open_near(at), ..Staging::default() };
            } else if let Some(at) = open_near(tank.at()).filter(|_| tank.alive()) {
                seat.staging = Staging {
                    at: Some(at),
                    facing,
                    life: Some(tank.life),
                    armour: Some(tank.armour),
                    ammo: Some(tank.ammo.clone()),
                };
                speeds.push((tank.id, tank.velocity.with_y(0.0)));
            }
        }
        let mut session = Self::start_in(
            arena,
            setup,
            Options { player: players_seat != PlayersSeat::Bot, scripts: ScriptMode::Watched },
        )?;
        session.reloader = Some(Reloader::default());
        for (tank, velocity) in speeds {
            let standing = session.snapshot().tank(tank);
            session.send(Input::Throw { tank, from: standing.position, rotation: standing.rotation, velocity });
        }
        Ok(session)
    }
}
