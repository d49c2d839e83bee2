//! What a script has said and done lately: its log, and the switches of its brain.

use std::collections::VecDeque;
use std::mem::discriminant;

use crate::files::Diagnostic;
use crate::sim::Tick;

/// How many of the latest printed lines and switches are kept.
pub const KEPT_LINES: usize = 200;

/// The most different warnings that are kept, and the most errors. The rest of each are counted as one.
const MOST_FAULTS: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// What it printed, oldest first.
    pub prints: VecDeque<Entry>,
    /// Its warnings and errors, each once.
    pub faults: Vec<Entry>,
    /// Oldest first.
    pub switches: VecDeque<Switch>,
    /// How many lines and switches there have ever been.
    totals: Bookmark,
    /// Entries that the terminal has not shown yet.
    unread: VecDeque<Entry>,
}

/// How much of a journal has been read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bookmark {
    prints: usize,
    switches: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// When it last happened.
    pub tick: Tick,
    pub kind: EntryKind,
    /// How often it happened.
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EntryKind {
    Print(String),
    Warning(String),
    Error(Diagnostic),
}

/// A machine, plan or tree changed what it runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Switch {
    pub tick: Tick,
    pub owner: String,
    pub from: Option<String>,
    pub to: Option<String>,
    pub reason: String,
}

impl EntryKind {
    /// Errors repeat if they are on one line, even when their messages quote different values.
    fn repeats(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Error(a), Self::Error(b)) if a.place.is_some() => a.location() == b.location(),
            _ => self == other,
        }
    }
}

impl Journal {
    pub(super) fn log(&mut self, tick: Tick, kind: EntryKind) {
        let entry = Entry { tick, kind: self.if_there_is_room(kind), count: 1 };
        if matches!(entry.kind, EntryKind::Print(_)) {
            keep(&mut self.prints, entry.clone());
            self.totals.prints += 1;
        } else {
            if let Some(fault) = self.faults.iter_mut().find(|fault| fault.kind.repeats(&entry.kind)) {
                fault.tick = tick;
                fault.count += 1;
                return;
            }
            self.faults.push(entry.clone());
        }
        if self.unread.len() == KEPT_LINES {
            // A fault is told of only once, so it must not be crowded out.
            let oldest_print = self.unread.iter().position(|entry| matches!(entry.kind, EntryKind::Print(_)));
            self.unread.remove(oldest_print.unwrap_or(0));
        }
        self.unread.push_back(entry);
    }

    fn if_there_is_room(&self, kind: EntryKind) -> EntryKind {
        let alike = || self.faults.iter().filter(|fault| discriminant(&fault.kind) == discriminant(&kind));
        match kind {
            _ if alike().count() < MOST_FAULTS || alike().any(|fault| fault.kind.repeats(&kind)) => kind,
            EntryKind::Print(_) => kind,
            EntryKind::Warning(_) => EntryKind::Warning("other warnings, too many to list".into()),
            EntryKind::Error(_) => EntryKind::Error(Diagnostic::new("other errors, too many to list")),
        }
    }

    pub(super) fn switch(&mut self, switch: Switch) {
        keep(&mut self.switches, switch);
        self.totals.switches += 1;
    }

    /// The lines and switches since `bookmark`, which is moved to the end.
    pub fn since(&self, bookmark: &mut Bookmark) -> (Vec<Entry>, Vec<Switch>) {
        fn last<T: Clone>(all: &VecDeque<T>, count: usize) -> Vec<T> {
            all.range(all.len().saturating_sub(count)..).cloned().collect()
        }
        let read = std::mem::replace(bookmark, self.totals);
        (
            last(&self.prints, self.totals.prints - read.prints),
            last(&self.switches, self.totals.switches - read.switches),
        )
    }

    pub(super) fn take_unread(&mut self) -> VecDeque<Entry> {
        std::mem::take(&mut self.unread)
    }
}

fn keep<T>(latest: &mut VecDeque<T>, item: T) {
    if latest.len() == KEPT_LINES {
        latest.pop_front();
    }
    latest.push_back(item);
}
