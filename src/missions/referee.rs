//! Stepping a mission's referee: what it is shown, when, and what becomes of its faults.

use crate::bots::{Bookmark, Drivers, EntryKind, Happening, Oversight, RefereeScript, THINK_PERIOD};
use crate::content::Setup;
use crate::files::Diagnostic;
use crate::files::text::without_folder;
use crate::sim::{Board, Event, Input, MatchContext, Snapshot, TankId, Tick, Verdict};

pub struct Referee {
    pub script: RefereeScript,
    oversight: Oversight,
    /// Each player, and how much of its script's journal has been read.
    players: Vec<(TankId, Bookmark)>,
    /// Whether an error in the referee, or in a player's script, fails the mission.
    is_strict: bool,
}

impl Referee {
    /// Its script is not loaded yet. `None` for a match that is no mission.
    pub fn of(setup: &Setup, context: &MatchContext, is_strict: bool) -> Option<Self> {
        let script = RefereeScript::of(setup, context)?;
        let oversight = Oversight::new(setup);
        let players = oversight.players().map(|tank| (tank, Bookmark::default())).collect();
        Some(Self { script, oversight, players, is_strict })
    }

    /// The inputs for the tick after `snapshot`, in which `events` happened.
    pub fn step(
        &mut self,
        context: &MatchContext,
        snapshot: &Snapshot,
        events: &[Event],
        drivers: &Drivers,
    ) -> Vec<Input> {
        self.take_note(events, drivers);
        let now = snapshot.tick;
        let is_last = now.0 + 1 == snapshot.end.0;
        if !is_last && !now.0.is_multiple_of(THINK_PERIOD) {
            return Vec::new();
        }
        let mut board = self.look(context, snapshot, drivers);
        if let Some(verdict) = self.failure_of_a_player(drivers) {
            board.verdict = Some(verdict);
        }
        if is_last {
            board.verdict.get_or_insert_with(|| Verdict::failed("Time ran out.", now));
        }
        let mut inputs = std::mem::take(&mut self.oversight.inputs);
        if board != snapshot.board {
            inputs.push(Input::Board(Box::new(board)));
        }
        inputs
    }

    fn take_note(&mut self, events: &[Event], drivers: &Drivers) {
        let happenings = &mut self.oversight.happenings;
        happenings.extend(events.iter().copied().map(Happening::Event));
        for (tank, bookmark) in &mut self.players {
            let Some(script) = drivers.script(*tank) else { continue };
            let (_, switches) = script.journal(|journal| journal.since(bookmark));
            happenings.extend(switches.into_iter().map(|switch| Happening::Switch(*tank, switch)));
            let sent = drivers.sent().iter().filter(|(sender, _)| sender == tank);
            happenings.extend(sent.map(|(_, topic)| Happening::Message(*tank, topic.clone())));
        }
    }

    /// What the board should be. It stays as it was unless the script gets through its look.
    fn look(&mut self, context: &MatchContext, snapshot: &Snapshot, drivers: &Drivers) -> Board {
        let brain = |&(tank, _): &(TankId, Bookmark)| {
            let script = drivers.script(tank).filter(|script| script.is_running())?;
            Some((tank, if script.is_plain_function() { Vec::new() } else { script.brain() }))
        };
        self.oversight.brains = self.players.iter().filter_map(brain).collect();
        self.oversight.snapshot.clone_from(snapshot);
        let speech = snapshot.board.speech.clone().filter(|speech| snapshot.tick < speech.until);
        self.oversight.board = Board { speech, ..Board::default() };
        let looked = self.script.look(&mut self.oversight, context);
        self.oversight.happenings.clear();
        match looked {
            Ok(true) => std::mem::take(&mut self.oversight.board),
            Err(fault) if self.is_strict => {
                Board { verdict: Some(failure("The referee", &fault, snapshot.tick)), ..snapshot.board.clone() }
            }
            _ => snapshot.board.clone(),
        }
    }

    fn failure_of_a_player(&self, drivers: &Drivers) -> Option<Verdict> {
        let scripts = self.players.iter().filter_map(|&(tank, _)| drivers.script(tank));
        let failed = scripts.filter(|_| self.is_strict).find(|script| script.errors() > 0)?;
        failed.journal(|journal| {
            journal.faults.iter().find_map(|entry| match &entry.kind {
                EntryKind::Error(fault) => Some(failure("The script", fault, entry.tick)),
                _ => None,
            })
        })
    }
}

/// It names no folder, because a verdict is part of the match's state.
fn failure(who: &str, fault: &Diagnostic, moment: Tick) -> Verdict {
    let place = fault.location().map_or(String::new(), |place| format!(" at {}", without_folder(&place)));
    Verdict::failed(&format!("{who} failed{place}: {}", fault.message), moment)
}
