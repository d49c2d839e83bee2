//! What is typed on the pages that host and join a game.

use std::net::SocketAddr;

use std::thread::JoinHandle;

use super::form::Form;
use crate::files::Diagnostic;
use crate::net::{Finder, Hello, LONGEST_PASSWORD, Preferences, USUAL_PORT};

/// None of it is kept in the settings.
pub struct Entries {
    pub password: String,
    pub port: String,
    pub spectate: bool,
    /// Only while the list of games is shown.
    pub finder: Option<Finder>,
    /// A name can take seconds to look up.
    pub lookup: Option<JoinHandle<Result<SocketAddr, Diagnostic>>>,
}

impl Default for Entries {
    fn default() -> Self {
        Self { password: String::new(), port: USUAL_PORT.to_string(), spectate: false, finder: None, lookup: None }
    }
}

impl Entries {
    pub fn hello(&self) -> Hello {
        let preferences = Preferences { spectate: self.spectate, ..Preferences::default() };
        Hello { password: self.password.as_str().into(), preferences, ..Hello::default() }
    }

    pub fn password(&mut self, form: &mut Form) {
        form.text("Password", &mut self.password, LONGEST_PASSWORD, |typed| "•".repeat(typed.chars().count()));
    }
}
