//! The bot that is open, and keeping its tanks, its files and its backups up with what is typed.

use bevy::prelude::*;

use super::code::CodeView;
use super::tryouts::Tryouts;
use crate::client::Game;
use crate::client::editors::map::MapEditor;
use crate::client::editors::saving::{self, LastResult, UPKEEP_PERIOD};
use crate::client::players::MainView;
use crate::client::state::{Alert, Overlay, Request, Showing};
use crate::content::Texts;
use crate::files::{Diagnostic, Source};
use crate::missions::Listed;
use crate::session::Session;
use crate::sim::TankId;
use crate::workshop::script::{BotFiles, Edit, Skills};

/// Tanks run what is typed once the typing has stopped for this many seconds.
const TYPING_PAUSE: f32 = 0.6;

#[derive(Resource, Default)]
pub struct BotEditor(pub Option<BotWork>);

pub struct BotWork {
    pub files: BotFiles,
    /// The index of the file whose text is shown.
    pub shown: usize,
    pub skills: Skills,
    pub code: CodeView,
    pub tab: Tab,
    pub tryouts: Tryouts,
    pub last_result: LastResult,
    pub lesson: Option<&'static Listed>,
    /// What Esc goes back to.
    pub opened_from: Overlay,
    /// Seconds until tanks may run what was typed, and until the next upkeep.
    typing: f32,
    until_upkeep: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Lesson,
    Diagram,
    Inspector,
    Details,
    Versions,
}

impl BotWork {
    fn open(session: &Session, tank: TankId, opened_from: Overlay) -> Result<Self, Diagnostic> {
        let sources = session.own_files(tank)?;
        let lesson = Listed::of(session.setup()).filter(|listed| listed.file.lesson.is_some());
        Ok(Self {
            files: BotFiles::open(&sources)?,
            shown: 0,
            skills: Skills::find(&session.setup().library, &sources),
            code: CodeView::default(),
            tab: if lesson.is_some() { Tab::Lesson } else { Tab::Diagram },
            tryouts: Tryouts::default(),
            last_result: None,
            lesson,
            opened_from,
            typing: 0.0,
            until_upkeep: 0.0,
        })
    }

    pub fn note_typing(&mut self) {
        self.typing = TYPING_PAUSE;
        self.last_result = None;
    }

    /// Shows the line that a byte of a file is on.
    pub fn go_to(&mut self, file: usize, byte: usize) {
        self.shown = file;
        self.code.select(byte..byte);
    }

    pub fn go_to_line(&mut self, file: usize, line: usize) {
        let text = self.files.0[file].document.text();
        self.go_to(file, text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum());
    }

    /// Makes an edit of the diagram, and shows it in the text.
    pub fn apply(&mut self, file: usize, edit: &Edit, gesture: Option<u64>) {
        let before = self.files.0[file].document.text().clone();
        self.last_result = self.files.0[file].apply(edit, gesture).err().map(Err);
        self.shown = file;
        self.code.show_change(&before, self.files.0[file].document.text());
    }

    /// Says whether all is saved.
    pub fn save(&mut self, session: &Session) -> bool {
        let is_wanted =
            |index: usize| index == self.shown && !self.files.is_unsaved() || self.files.0[index].document.is_unsaved();
        let wanted: Vec<usize> = (0..self.files.0.len()).filter(|&index| is_wanted(index)).collect();
        let saved: Result<Vec<String>, _> =
            wanted.into_iter().map(|index| saving::save(&mut self.files.0[index].document)).collect();
        self.last_result = Some(saved.map(|lines| lines.join("\n")));
        self.tryouts.forget_versions();
        self.find_skills(session);
        self.until_upkeep = 0.0;
        self.typing = 0.0;
        !self.files.is_unsaved()
    }

    fn find_skills(&mut self, session: &Session) {
        let sources: Vec<Source> = self.files.0.iter().map(|file| file.document.source()).collect();
        self.skills = Skills::find(&session.setup().library, &sources);
    }

    fn upkeep(&mut self, game: &mut Game, tank: TankId) -> Result<(), Diagnostic> {
        for file in &mut self.files.0 {
            file.document.look_outside();
            file.check();
        }
        if self.typing <= 0.0 {
            game.run_drafts(self.files.drafts());
        }
        // One file's fault must not keep the rest from being backed up.
        let backups: Vec<_> = self.files.0.iter_mut().map(|file| file.document.back_up()).collect();
        // The script may have come to require another module.
        let count = self.files.0.len();
        if let Some(session) = game.feed.live()
            && let Ok(sources) = session.own_files(tank)
            && self.files.position(&sources[0].origin) == Some(0)
        {
            self.files.add_new(&sources)?;
            if self.files.0.len() > count {
                self.find_skills(session);
            }
        }
        backups.into_iter().collect()
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn follow_the_overlay(
    showing: Showing,
    view: MainView,
    map: Res<MapEditor>,
    mut game: ResMut<Game>,
    mut editor: ResMut<BotEditor>,
    mut requests: MessageWriter<Request>,
    mut alert: ResMut<Alert>,
    mut was_inspecting: Local<bool>,
) {
    if showing.overlay() != Overlay::BotEditor {
        *was_inspecting = showing.overlay() == Overlay::Inspector;
        if editor.0.take().is_some() {
            game.run_drafts(Texts::default());
        }
        return;
    }
    let (None, Some(session)) = (&editor.0, game.feed.live()) else { return };
    let from = if *was_inspecting { Overlay::Inspector } else { Overlay::None };
    let opened = match map.0 {
        Some(_) => Err(Diagnostic::new("a bot cannot be edited while a map is")),
        None if !game.feed.has_brain(view.get().focus) => Err(Diagnostic::new("no tank in this match runs a script")),
        None => BotWork::open(session, view.get().focus, from),
    };
    match opened {
        Ok(work) => editor.0 = Some(work),
        Err(fault) => {
            alert.0 = Some(fault);
            requests.write(Request::Overlay(from));
        }
    }
}

pub fn keep_up(time: Res<Time<Real>>, view: MainView, mut game: ResMut<Game>, mut editor: ResMut<BotEditor>) {
    let Some(work) = &mut editor.0 else { return };
    work.typing -= time.delta_secs();
    work.until_upkeep -= time.delta_secs();
    if work.until_upkeep <= 0.0 {
        work.until_upkeep = UPKEEP_PERIOD;
        if let Err(fault) = work.upkeep(&mut game, view.get().focus) {
            work.last_result = Some(Err(fault));
        }
    }
}
