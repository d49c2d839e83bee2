//! The stack of pages, and what they remember.

use std::sync::Arc;

use bevy::prelude::Resource;

use super::briefing::Briefing;
use super::draft::Draft;
use super::entries::Entries;
use super::form::Cursor;
use super::kept_replay::KeptReplay;
use super::listed_match::ListedMatch;
use super::page::Page;
use super::preview::Preview;
use super::schoolwork::Schoolwork;
use super::steps::Step;
use super::workshop_state::WorkshopState;
use crate::client::Game;
use crate::client::playback::Career;
use crate::client::players::{Actions, PlayerView};
use crate::client::settings::{KeyNames, Swap};
use crate::client::state::{Disconnected, Overlay, Request};
use crate::client::ui::Scroll;
use crate::content::{Class, Overrides, Rules, Setup};
use crate::files::{Diagnostic, Library, QUICK_MATCH};
use crate::missions::Course;
use crate::net::Finder;
use crate::sim::{Speech, Tick};

#[derive(Resource, Default)]
pub struct Menu {
    /// The last is the one shown.
    pub pages: Vec<(Page, Cursor)>,
    /// This frame's step.
    pub step: Option<Step>,
    /// What a page has asked for, or failed at, until that is handed on.
    pub request: Option<Request>,
    pub fault: Option<Diagnostic>,
    pub draft: Option<Draft>,
    pub preview: Option<Preview>,
    /// How many share the screen in the draft. 0 is the same as 1.
    pub players: usize,
    pub matches: Vec<ListedMatch>,
    /// Those of Quick battle, for the page on which the player chooses a class.
    pub rules: Option<Arc<Rules>>,
    /// The class and the colour of the tank that this frame's page shows.
    pub on_show: Option<(Class, [u8; 3])>,
    /// What the latest new binding took from another action.
    pub swap: Option<Swap>,
    /// A mission's latest words, and the last tick in which they were shown.
    pub said: Option<(Tick, Speech)>,
    /// Of the table of results.
    pub scroll: Scroll,
    pub replays: Vec<KeptReplay>,
    pub briefing: Option<Briefing>,
    /// Whether the campaign is played by two.
    pub has_a_partner: bool,
    pub schoolwork: Schoolwork,
    pub workshop: WorkshopState,
    /// Whether progress must be read again before it is shown.
    pub is_career_stale: bool,
    pub entries: Entries,
    /// Why the player is no longer in the game that they last joined.
    pub lost: Option<Disconnected>,
    /// A line of chat that has not been sent.
    pub typed: String,
}

/// What a page may look at.
pub struct PageContext<'a> {
    pub game: &'a Game,
    pub view: PlayerView<'a>,
    pub is_remote: bool,
    pub actions: &'a Actions,
    pub names: &'a KeyNames,
    pub career: &'a Career,
}

impl Menu {
    pub fn page(&self) -> Option<Page> {
        self.pages.last().map(|&(page, _)| page)
    }

    pub fn go(&mut self, page: Page) {
        match page {
            Page::SetUp => {
                self.preview = None;
                if let Some(draft) = &mut self.draft {
                    draft.look_again();
                }
            }
            Page::Battles | Page::Load => self.matches = ListedMatch::all(),
            Page::Garage => match Setup::load(QUICK_MATCH, &Overrides::default(), &Library::standard()) {
                Ok(setup) => self.rules = Some(setup.rules),
                Err(fault) => self.fault = Some(fault),
            },
            Page::Campaign | Page::School => self.is_career_stale = true,
            Page::Briefing(index) => match Briefing::of(&Course::Campaign.missions()[index]) {
                Ok(briefing) => self.briefing = Some(briefing),
                Err(fault) => return self.fault = Some(fault),
            },
            Page::Lesson(index) if self.schoolwork.lesson != index => self.schoolwork = Schoolwork::on(index),
            Page::Workshop => self.workshop.look_again(),
            Page::Bindings(_) => self.swap = None,
            Page::Results => self.scroll = Scroll::default(),
            Page::Replays => self.replays = KeptReplay::all(),
            Page::Join => match Finder::on_the_lan() {
                Ok(finder) => self.entries.finder = Some(finder),
                Err(fault) => self.fault = Some(fault),
            },
            _ => {}
        }
        self.pages.push((page, Cursor::default()));
    }

    /// Going back from the first page closes a pause or a chat, and nothing else.
    pub fn back(&mut self) {
        if self.pages.len() > 1 {
            self.pages.pop();
        } else if matches!(self.page(), Some(Page::Pause | Page::Chat)) {
            self.pages.clear();
            self.request = Some(Request::Overlay(Overlay::None));
        }
    }

    /// Asks for what could be made, or else tells why not.
    pub fn request_or_fail(&mut self, request: Result<Request, Diagnostic>) {
        match request {
            Ok(request) => self.request = Some(request),
            Err(fault) => self.fault = Some(fault),
        }
    }
}
