//! What the workshop's page lists, and what has been chosen and typed on it.

use std::path::PathBuf;

use crate::files::{Kind, Library};
use crate::workshop::{BOT_KINDS, BotKind, Store, Unsaved, edited_copies};

pub struct WorkshopState {
    pub bots: Vec<String>,
    pub maps: Vec<String>,
    pub unsaved: Vec<Unsaved>,
    pub copies: Vec<PathBuf>,
    pub bot: String,
    pub map: String,
    pub kind: BotKind,
    pub new_name: String,
    /// The copy that was last put back.
    pub put_back: Option<PathBuf>,
}

impl Default for WorkshopState {
    fn default() -> Self {
        Self {
            bots: Vec::new(),
            maps: Vec::new(),
            unsaved: Vec::new(),
            copies: Vec::new(),
            bot: "hrp".to_owned(),
            map: "mini_arena".to_owned(),
            kind: BOT_KINDS[0],
            new_name: String::new(),
            put_back: None,
        }
    }
}

impl WorkshopState {
    pub fn look_again(&mut self) {
        self.bots = Library::standard().names(Kind::TankScript);
        self.maps = Library::standard().names(Kind::Map);
        self.unsaved = Store::standard().map(|store| store.all_unsaved()).unwrap_or_default();
        self.copies = edited_copies();
        self.put_back = None;
    }
}
