//! What a match has to tell whoever is watching it, beside the battle.

use std::fmt;

use crate::bots::{Drivers, Entry, EntryKind, Handle, Script};
use crate::content::Setup;
use crate::files::Diagnostic;
use crate::files::text::printable;

/// What stands in place of a tank's name for a mission's referee.
pub const REFEREE: &str = "the referee";

/// `Display` words it for a terminal.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A file was saved, and these tanks have new brains.
    Reloaded { file: String, tanks: Vec<String> },
    /// The rules changed, and the match goes on under them.
    NewRules,
    /// The match file, the map or the rules changed so that the match had to start again.
    Restarted,
    /// A file cannot be loaded. What was running runs on.
    Broken(Diagnostic),
    /// A script printed, warned or failed at `seconds`. A repeated warning or error is told once.
    Logged { tank: String, seconds: f64, kind: EntryKind },
    /// How many times in all a warning or an error happened.
    Repeated { tank: String, count: u32, kind: EntryKind },
}

/// Those that wait to be taken.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// Tanks that share a script share its faults, so a notice that is already waiting is dropped.
    pub fn add(&mut self, notice: Notice) {
        if !self.0.contains(&notice) {
            self.0.push(notice);
        }
    }

    pub fn take(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.0)
    }
}

impl Notice {
    /// What scripts have logged since this was last called.
    pub fn take_logged(drivers: &Drivers, setup: &Setup) -> Vec<Self> {
        drivers.scripts().flat_map(|(tank, script)| Self::logged_by(&setup.seats[tank.index()].name, script)).collect()
    }

    pub(super) fn logged_by(name: &str, script: &Script<impl Handle>) -> impl Iterator<Item = Self> {
        let logged = |Entry { tick, kind, .. }| Self::Logged { tank: name.to_owned(), seconds: tick.seconds(), kind };
        script.take_unread().map(logged)
    }

    pub(super) fn repeats(drivers: &Drivers, setup: &Setup) -> Vec<Self> {
        let mut notices = Vec::new();
        for (tank, script) in drivers.scripts() {
            for Entry { count, kind, .. } in script.journal(|journal| journal.faults.clone()) {
                if count > 1 {
                    notices.push(Self::Repeated { tank: setup.seats[tank.index()].name.clone(), count, kind });
                }
            }
        }
        notices
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reloaded { file, tanks } => {
                write!(f, "Reloaded {} for {}", printable(file), printable(&tanks.join(", ")))
            }
            Self::NewRules => f.write_str("Reloaded the rules"),
            Self::Restarted => f.write_str("Reloaded the match, and started it again"),
            Self::Broken(fault) => fault.fmt(f),
            Self::Logged { tank, seconds, kind } => {
                write!(f, "[{seconds:.1} s] {}: ", printable(tank))?;
                match kind {
                    EntryKind::Print(text) => f.write_str(text),
                    EntryKind::Warning(text) => write!(f, "warning: {text}"),
                    EntryKind::Error(fault) => fault.fmt(f),
                }
            }
            Self::Repeated { tank, count, kind } => {
                let what = match kind {
                    EntryKind::Print(text) | EntryKind::Warning(text) => format!("the warning \"{text}\""),
                    EntryKind::Error(fault) => format!("the error at {}", fault.location().unwrap_or_default()),
                };
                write!(f, "{}: {what} happened {count} times", printable(tank))
            }
        }
    }
}

/// Writes a line, such as a notice, to the terminal.
pub type Log = fn(&dyn std::fmt::Display);
