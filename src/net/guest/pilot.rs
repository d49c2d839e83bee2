//! A script that plays a seat from a guest's machine. It senses the guest's snapshots as any bot senses the host's.

use super::Mirror;
use crate::content::{Diagnostic, Driver, Kind, Library, Setup};
use crate::session::{Notice, Options, Session};
use crate::sim::{TankCommand, TankId};

pub struct Pilot {
    script: String,
    library: Library,
    /// From when it has a seat.
    seated: Option<(TankId, Session)>,
}

impl Pilot {
    /// Checks that the script loads, so that a broken one takes nobody's seat.
    pub fn new(script: &str, library: Library) -> Result<Self, Diagnostic> {
        Session::start(Setup::for_script(&library.find(Kind::TankScript, script)?)?, Options::default())?;
        Ok(Self { script: script.to_owned(), library, seated: None })
    }

    /// Forgets the match that it was playing.
    pub fn leave(&mut self) {
        self.seated = None;
    }

    /// Plays one tick.
    pub fn step(&mut self, mirror: &mut Mirror) -> Result<Vec<Notice>, Diagnostic> {
        self.seated.take_if(|(tank, _)| Some(*tank) != mirror.player());
        if let Some(tank) = mirror.player().filter(|_| self.seated.is_none()) {
            let mut setup = mirror.setup().clone();
            (setup.library, setup.seats[tank.index()].driver) =
                (self.library.clone(), Driver::Script(self.script.clone()));
            self.seated = Some((tank, Session::of_one_bot(mirror.field().arena.clone(), setup, tank)?));
        }
        mirror.looks_ahead = true;
        let (command, notices) = match self.seated.as_mut().filter(|_| !mirror.is_waiting()) {
            Some((tank, bot)) => {
                (bot.react(*tank, mirror.field(), mirror.snapshot(), mirror.events()), bot.take_notices())
            }
            None => {
                let aim = mirror.player().map(|tank| mirror.snapshot().tank(tank).aim).unwrap_or_default();
                (TankCommand::new(0.0, 0.0, aim, false, 0), Vec::new())
            }
        };
        mirror.step(command);
        Ok(notices)
    }
}
