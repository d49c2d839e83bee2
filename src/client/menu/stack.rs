//! The stack of pages, and what they remember.

use bevy::prelude::Resource;

use super::draft::Draft;
use super::entries::Entries;
use super::form::Cursor;
use super::kept_replay::KeptReplay;
use super::page::Page;
use super::preview::Preview;
use super::steps::Step;
use crate::client::Game;
use crate::client::players::{Actions, PlayerView};
use crate::client::settings::KeyNames;
use crate::client::state::{Disconnected, Overlay, Request};
use crate::files::Diagnostic;
use crate::net::Finder;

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
    /// The names on the page that loads a match.
    pub matches: Vec<String>,
    pub replays: Vec<KeptReplay>,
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
