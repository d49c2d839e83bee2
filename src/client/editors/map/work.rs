//! The map that is open, and keeping the match on it up with its text.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};

use super::camera::MapCamera;
use crate::client::Game;
use crate::client::editors::saving::{LastResult, UPKEEP_PERIOD};
use crate::client::players::{FirstPlayer, Rig};
use crate::client::state::{Alert, MatchStarted, Overlay, Request, Showing};
use crate::content::{MapFile, Setup};
use crate::files::{Diagnostic, Source};
use crate::session::PlayersSeat;
use crate::workshop::map::{Edit, Handle, MapPlan, Mirror, PieceId, Preview, Stock};
use crate::workshop::{Document, Store, Version};

/// The grids that can be snapped to, in metres. The first is as good as none.
pub const GRIDS: [f32; 5] = [0.1, 0.5, 1.0, 2.0, 4.0];

#[derive(Resource, Default)]
pub struct MapEditor(pub Option<MapWork>);

pub struct MapWork {
    pub document: Document,
    /// Of the latest text that was a map, and what is wrong with the text if it is not one now.
    pub plan: MapPlan,
    pub error: Option<Diagnostic>,
    checked: Arc<str>,
    bots_match: Setup,
    /// What the match is played on, and why that is not the plan, if it could not be built.
    pub preview: Option<Preview>,
    pub unbuilt: Option<Diagnostic>,
    building: Option<Task<Result<Preview, Diagnostic>>>,
    /// The text of the latest build to begin, and that of the plan at the last upkeep.
    built: Arc<str>,
    seen: Arc<str>,
    until_upkeep: f32,
    wants_to_switch: bool,

    pub camera: MapCamera,
    /// What a click places. With none, it selects.
    pub held: Option<Stock>,
    pub surface: String,
    pub selected: Option<PieceId>,
    pub drag: Option<Drag>,
    /// The ground under the pointer.
    pub pointed: Option<Vec2>,
    pub grid: f32,
    pub mirror: Mirror,
    pub versions: Option<Vec<Version>>,
    pub last_result: LastResult,
}

pub struct Drag {
    pub handle: Handle,
    pub from: Vec2,
    /// As it was before, so that each step starts from the same twin.
    pub plan: MapPlan,
    pub gesture: u64,
}

impl MapWork {
    fn open(bots_match: &Setup) -> Result<Self, Diagnostic> {
        let origin = &bots_match.map_source.origin;
        let mut work = Self {
            document: Document::open(origin, origin, Store::standard()?)?,
            plan: MapPlan::of(bots_match.map_source.text.clone()),
            error: None,
            checked: bots_match.map_source.text.clone(),
            bots_match: bots_match.clone(),
            preview: None,
            unbuilt: None,
            building: None,
            built: Arc::default(),
            seen: Arc::default(),
            until_upkeep: 0.0,
            wants_to_switch: false,
            camera: MapCamera::over(Vec2::from(bots_match.map.size)),
            held: None,
            surface: bots_match
                .rules
                .surface_names()
                .nth(1)
                .or(bots_match.rules.surface_names().next())
                .unwrap_or_default()
                .to_owned(),
            selected: None,
            drag: None,
            pointed: None,
            grid: 1.0,
            mirror: Mirror::Off,
            versions: None,
            last_result: None,
        };
        work.check();
        Ok(work)
    }

    fn read(&self, text: &Arc<str>) -> Result<MapPlan, Diagnostic> {
        let source = Source { origin: self.document.origin(), text: text.clone() };
        MapFile::parse(&source, &self.bots_match.rules, self.bots_match.seats.len()).map(|_| MapPlan::of(source.text))
    }

    /// Reads the text again, if it has been undone or saved from outside.
    pub fn check(&mut self) {
        if self.checked == *self.document.text() {
            return;
        }
        self.checked = self.document.text().clone();
        self.drag = None;
        self.last_result = None;
        let count = self.plan.pieces.len();
        self.error = self.read(&self.checked).map(|plan| self.plan = plan).err();
        self.selected.take_if(|_| self.plan.pieces.len() != count);
    }

    /// An edit that would leave no valid map is refused. Says whether this one was made.
    pub fn apply(&mut self, edit: &Edit, gesture: Option<u64>) -> bool {
        self.check();
        let text = self.drag.as_ref().map_or(&self.plan, |drag| &drag.plan).edited(edit, self.mirror).into();
        if self.error.is_some() || text == self.checked {
            return false;
        }
        let read = self.read(&text).map(|plan| self.plan = plan);
        self.last_result = read.err().map(|fault| Err(Diagnostic { file: None, place: None, ..fault }));
        if self.last_result.is_none() {
            self.document.edit(&text, gesture);
            self.checked = text;
        }
        self.last_result.is_none()
    }

    /// Places an entry, and selects it.
    pub fn place(&mut self, list: &'static str, entry: &str, at: Vec2) {
        let index = if list == "bases" { 0 } else { self.plan.count(list) };
        if self.apply(&Edit::Place { list, entry: entry.to_owned(), at }, None) {
            self.selected = Some(PieceId { list, index });
        }
    }

    pub fn switch_driving(&mut self) {
        self.wants_to_switch = true;
    }

    /// Whether the scene and its flaws are those of the plan.
    pub fn is_built(&self) -> bool {
        self.preview.as_ref().is_some_and(|preview| preview.setup.map_source.text == self.plan.text)
    }

    /// A drag is built only where it rests.
    fn begin_build(&mut self) {
        let is_resting = self.drag.is_none() || self.seen == self.plan.text;
        self.seen = self.plan.text.clone();
        if self.building.is_some() || self.built == self.plan.text || !is_resting {
            return;
        }
        self.built = self.plan.text.clone();
        let bots_match = self.bots_match.clone();
        let source = Source { origin: self.document.origin(), text: self.built.clone() };
        self.building = Some(AsyncComputeTaskPool::get().spawn(async move { Preview::build(&bots_match, source) }));
    }

    /// The match to show in place of this one, if any.
    fn next_match(&mut self, game: &Game, is_editing: bool) -> Result<Option<Request>, Diagnostic> {
        let is_driving = !game.feed.players().is_empty();
        if self.wants_to_switch && !is_editing && !is_driving {
            self.wants_to_switch = false;
            return Ok(Some(Request::Overlay(Overlay::MapEditor)));
        }
        if let Some(built) = self.building.take_if(|task| task.is_finished() && is_editing).map(block_on) {
            let preview = built?;
            let is_new = preview.setup.map != game.feed.setup().map;
            let session = is_new.then(|| preview.start(game.feed.live(), PlayersSeat::Bot)).transpose()?;
            self.preview = Some(preview);
            self.unbuilt = None;
            return Ok(session.map(|session| Request::EditMap(Box::new(session))));
        }
        let is_up_to_date = self.building.is_none() && self.built == self.plan.text;
        let seat = match (is_editing, is_driving) {
            (true, true) => PlayersSeat::Bot,
            (false, _) if self.wants_to_switch => PlayersSeat::Bot,
            (true, false) if self.wants_to_switch && is_up_to_date => {
                PlayersSeat::DroppedAt(self.pointed.unwrap_or(self.camera.target))
            }
            _ => return Ok(None),
        };
        self.wants_to_switch = false;
        let session = self.preview.as_ref().map(|preview| preview.start(game.feed.live(), seat)).transpose()?;
        Ok(session.map(|session| Request::EditMap(Box::new(session))))
    }
}

/// Opens the map when its overlay is first shown, and closes it when a match on another begins.
pub fn follow_the_match(
    showing: Showing,
    game: Res<Game>,
    mut started: MessageReader<MatchStarted>,
    mut editor: ResMut<MapEditor>,
    mut requests: MessageWriter<Request>,
    mut alert: ResMut<Alert>,
) {
    if started.read().filter(|started| !started.is_rematch).count() > 0 {
        editor.0 = None;
    }
    if editor.0.is_some() || showing.overlay() != Overlay::MapEditor {
        return;
    }
    match MapWork::open(game.feed.setup()) {
        Ok(work) => editor.0 = Some(work),
        Err(fault) => {
            alert.0 = Some(fault);
            requests.write(Request::Title);
        }
    }
}

pub fn keep_up(
    time: Res<Time<Real>>,
    showing: Showing,
    game: Res<Game>,
    mut rig: Single<&mut Rig, With<FirstPlayer>>,
    mut editor: ResMut<MapEditor>,
    mut requests: MessageWriter<Request>,
) {
    let Some(work) = &mut editor.0 else { return };
    let is_editing = showing.overlay() == Overlay::MapEditor;
    work.until_upkeep -= time.delta_secs();
    if work.until_upkeep <= 0.0 {
        work.until_upkeep = UPKEEP_PERIOD;
        work.document.look_outside();
        work.check();
        work.begin_build();
        if let Err(fault) = work.document.back_up() {
            work.last_result = Some(Err(fault));
        }
    }
    match work.next_match(&game, is_editing) {
        Ok(request) => drop(requests.write_batch(request)),
        Err(fault) => work.unbuilt = Some(fault),
    }
    if is_editing {
        work.camera.aim(&mut rig);
    }
}
