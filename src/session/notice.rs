//! What a match has to tell whoever is watching it, beside the battle.

use std::fmt;

use super::Session;
use crate::bots::{Entry, EntryKind};
use crate::content::Diagnostic;
use crate::content::text::printable;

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

impl Session {
    /// Tanks that share a script share its faults, so a notice that is already waiting is dropped.
    pub(super) fn notice(&mut self, notice: Notice) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// The notices since this was last called.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        let mut notices = std::mem::take(&mut self.notices);
        for (tank, script) in self.tank_ids().filter_map(|tank| Some((tank, self.script(tank)?))) {
            let logged = |Entry { tick, kind, .. }| Notice::Logged {
                tank: self.name(tank).to_owned(),
                seconds: tick.seconds(),
                kind,
            };
            notices.extend(script.take_unread().map(logged));
        }
        notices
    }

    /// The count of each warning and error that happened more than once.
    pub fn repeats(&self) -> Vec<Notice> {
        let faults = self
            .tank_ids()
            .filter_map(|tank| Some((tank, self.script(tank)?.journal(|journal| journal.faults.clone()))));
        let each = faults.flat_map(|(tank, faults)| faults.into_iter().map(move |fault| (tank, fault)));
        let repeated =
            |(tank, Entry { count, kind, .. })| Notice::Repeated { tank: self.name(tank).to_owned(), count, kind };
        each.filter(|(_, fault)| fault.count > 1).map(repeated).collect()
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
