//! The shape of a match in the window: its introduction, and its ending with the final kill and the podium.
//!
//! None of it touches the simulation. A local match only waits to begin, and a host keeps its own count.

use bevy::prelude::*;

use super::{Game, Highlight, View};
use crate::client::state::{Overlay, Screen, Showing, TakingScreenshot};
use crate::sim::DT;

/// How long each part lasts, in seconds. The final kill lasts as long as its clip.
pub const INTRO_TIME: f32 = 4.0;
const FINISH_TIME: f32 = 1.0;
const PODIUM_TIME: f32 = 9.0;

/// A press in the first second of a part is more likely meant for the fight.
const SKIPPABLE_AFTER: f32 = 1.0;

/// How fast smoke and fire move in the moment after the end.
const FINISH_SPEED: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    Intro,
    #[default]
    Fight,
    /// The moment after the last tick.
    Finish,
    FinalKill,
    Podium,
    Results,
}

#[derive(Resource, Default)]
pub struct Ceremony {
    pub part: Part,
    /// Real seconds, since the part began. The final kill counts from the finish.
    pub elapsed: f32,
    /// In the introduction, the seconds until the match begins. `None` while a host has not said.
    pub countdown: Option<f32>,
    /// A mission has one only if a person has passed it.
    has_no_podium: bool,
}

impl Ceremony {
    /// For a match that is about to be shown on `screen`.
    pub fn opening(screen: Screen) -> Self {
        let part = if matches!(screen, Screen::Local | Screen::Remote) { Part::Intro } else { Part::Fight };
        Self { part, ..Self::default() }
    }

    /// Whether the window shows something other than what the players' cameras would.
    pub fn has_left_the_fight(&self) -> bool {
        matches!(self.part, Part::FinalKill | Part::Podium | Part::Results)
    }

    pub fn shows_podium(&self, showing: &Showing) -> bool {
        matches!(self.part, Part::Podium | Part::Results) && !showing.has_tools() && !self.has_no_podium
    }

    pub fn can_be_skipped(&self, showing: &Showing) -> bool {
        let has_a_next = match self.part {
            Part::Intro => !showing.is_remote(),
            Part::FinalKill | Part::Podium => true,
            Part::Fight | Part::Finish | Part::Results => false,
        };
        has_a_next && self.elapsed >= SKIPPABLE_AFTER && !showing.has_menu()
    }

    /// Goes on to the next part.
    pub fn skip(&mut self) {
        match self.part {
            Part::Intro => self.begin(Part::Fight),
            Part::FinalKill => self.begin(Part::Podium),
            Part::Podium => self.begin(Part::Results),
            Part::Fight | Part::Finish | Part::Results => {}
        }
    }

    fn begin(&mut self, part: Part) {
        *self = Self { part, ..Self::default() };
    }

    fn follow_intro(&mut self, game: &Game, showing: &Showing) {
        let has_begun = match game.feed.remote() {
            Some(remote) => {
                self.countdown = remote.countdown().map(|ticks| ticks as f32 * DT);
                !remote.is_waiting()
            }
            None => {
                self.countdown = Some(INTRO_TIME - self.elapsed);
                self.elapsed >= INTRO_TIME || showing.has_tools()
            }
        };
        if has_begun {
            self.begin(Part::Fight);
        }
    }
}

/// Moves from part to part as each runs out.
pub fn follow(
    time: Res<Time>,
    game: Res<Game>,
    view: Res<View>,
    showing: Showing,
    highlight: Res<Highlight>,
    screenshot: Option<Res<TakingScreenshot>>,
    mut ceremony: ResMut<Ceremony>,
) {
    if showing.overlay() != Overlay::Pause {
        ceremony.elapsed += time.delta_secs();
    }
    let is_over = game.feed.snapshot().is_over() && matches!(showing.screen(), Screen::Local | Screen::Remote);
    let has_no_podium = view.mission.is_some() && (!view.has_passed() || view.players.is_empty());
    // A mission may have been won by something else, long after its last kill.
    let has_a_final_kill = highlight.clip.as_ref().is_some_and(|clip| view.mission.is_none() || clip.is_cut_short());
    match ceremony.part {
        Part::Intro => ceremony.follow_intro(&game, &showing),
        Part::Fight if !is_over => {}
        _ if !is_over => ceremony.begin(Part::Fight),
        Part::Results => {}
        _ if showing.overlay() != Overlay::None || screenshot.is_some() => ceremony.begin(Part::Results),
        Part::Fight => ceremony.begin(Part::Finish),
        Part::Finish if ceremony.elapsed < FINISH_TIME => {}
        Part::Finish if has_no_podium => ceremony.begin(Part::Results),
        Part::Finish if has_a_final_kill => ceremony.part = Part::FinalKill,
        Part::Finish => ceremony.begin(Part::Podium),
        Part::FinalKill if highlight.clip.as_ref().is_none_or(|clip| clip.progress() >= 1.0) => ceremony.skip(),
        Part::Podium if ceremony.elapsed >= PODIUM_TIME => ceremony.skip(),
        Part::FinalKill | Part::Podium => {}
    }
    ceremony.has_no_podium = has_no_podium;
}

/// Puts the final kill in the view, and keeps its time running after the match's has stopped.
pub fn show(time: Res<Time>, ceremony: Res<Ceremony>, mut highlight: ResMut<Highlight>, mut view: ResMut<View>) {
    let was_looking_back = std::mem::replace(&mut view.is_looking_back, ceremony.part == Part::FinalKill);
    view.cut |= was_looking_back != view.is_looking_back;
    match (ceremony.part, &mut highlight.clip) {
        (Part::Fight, _) => {}
        (Part::Finish, _) => view.passed = time.delta_secs() * FINISH_SPEED,
        (Part::FinalKill, Some(clip)) => view.look_back(clip.play(time.delta_secs())),
        _ => view.passed = time.delta_secs(),
    }
    view.clock += view.passed;
}
