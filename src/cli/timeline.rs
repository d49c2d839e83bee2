//! `bjs run --timeline`: one tank's switches and their reasons, as they happen.

use super::terminal;
use crate::bots::{Bookmark, Switch};
use crate::files::Diagnostic;
use crate::files::text::{same_name, suggestion};
use crate::session::Session;
use crate::sim::TankId;

pub struct Timeline {
    tank: TankId,
    bookmark: Bookmark,
    /// Whether standard output is kept for JSON.
    is_aside: bool,
}

impl Timeline {
    /// `name` is a tank's name, or its number.
    pub fn of(name: &str, session: &Session, is_aside: bool) -> Result<Self, Diagnostic> {
        let by_name = session.tank_ids().find(|&tank| same_name(session.name(tank), name));
        let by_number = || session.tank_ids().find(|tank| name.parse() == Ok(tank.index() + 1));
        let tank = by_name.or_else(by_number).ok_or_else(|| {
            let names = session.tank_ids().map(|tank| session.name(tank));
            Diagnostic::new(format!("this match has no tank `{name}`")).with_help(suggestion(name, names))
        })?;
        let name = session.name(tank);
        match session.script(tank) {
            None => return Err(Diagnostic::new(format!("`{name}` is not driven by a script, so it has no timeline"))),
            Some(script) if script.is_plain_function() => {
                terminal::log(
                    "warning: that script returns a plain function, so only the nodes that it runs have switches",
                );
            }
            Some(_) => {}
        }
        Ok(Self { tank, bookmark: Bookmark::default(), is_aside })
    }

    /// Prints the switches since it was last called.
    pub fn follow(&mut self, session: &Session) -> Result<(), Diagnostic> {
        let Some(script) = session.tank_ids().find(|&tank| tank == self.tank).and_then(|tank| session.script(tank))
        else {
            return Ok(());
        };
        let (_, switches) = script.journal(|journal| journal.since(&mut self.bookmark));
        for Switch { tick, owner, from, to, reason } in switches {
            let from = from.map_or(String::new(), |from| from + " ");
            let line = format!(
                "{:6.1} s  {owner}: {from}-> {}  ({reason})",
                tick.seconds(),
                to.as_deref().unwrap_or("nothing")
            );
            if self.is_aside {
                terminal::log(line);
            } else {
                terminal::print(line)?;
            }
        }
        Ok(())
    }

    /// For a match that has started again.
    pub fn rewind(&mut self) {
        self.bookmark = Bookmark::default();
    }
}
