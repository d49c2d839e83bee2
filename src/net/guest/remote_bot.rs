//! A script that plays a seat from a guest's machine. It senses the guest's snapshots as any bot senses the host's.

use super::RemoteMatch;
use crate::bots::Drivers;
use crate::content::{Driver, Setup};
use crate::files::{Diagnostic, Kind, Library};
use crate::session::{Notice, Options, Session};
use crate::sim::{TankCommand, TankId};

pub struct RemoteBot {
    script: String,
    library: Library,
    /// From when it has a seat.
    seated: Option<Seated>,
}

struct Seated {
    tank: TankId,
    setup: Setup,
    /// Only that tank has a bot.
    drivers: Drivers,
}

impl RemoteBot {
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
    pub fn step(&mut self, remote: &mut RemoteMatch) -> Result<Vec<Notice>, Diagnostic> {
        if self.seated.as_ref().map(|seated| seated.tank) != remote.player() {
            self.seated = remote.player().map(|tank| self.sit(tank, remote)).transpose()?;
        }
        remote.looks_ahead = true;
        let Some(Seated { tank, setup, drivers }) = &mut self.seated else {
            remote.step(TankCommand::default());
            return Ok(Vec::new());
        };
        if remote.snapshot().is_over() {
            drivers.tell_of_the_end(setup, remote.context(), remote.snapshot(), remote.events());
        }
        let command = if remote.is_waiting() || remote.snapshot().is_over() {
            TankCommand::new(0.0, 0.0, remote.snapshot().tank(*tank).aim, false, 0)
        } else {
            drivers.step(remote.context(), remote.snapshot(), remote.events())[tank.index()]
        };
        remote.sign = drivers.sign(*tank, remote.snapshot().tick).clone();
        remote.step(command);
        Ok(Notice::take_logged(drivers, setup))
    }

    fn sit(&self, tank: TankId, remote: &RemoteMatch) -> Result<Seated, Diagnostic> {
        let mut setup = remote.setup().clone();
        setup.library = self.library.clone();
        setup.seats[tank.index()].driver = Driver::Script(self.script.clone());
        let mut drivers = Drivers::new(&setup, remote.context(), |other| other == tank);
        if let Some(script) = drivers.script_mut(tank) {
            script.load()?;
        }
        Ok(Seated { tank, setup, drivers })
    }
}
