//! Somebody who is at a host, or on the way in.

use std::time::Instant;

use super::seating::Holder;
use crate::content::{Driver, Setup};
use crate::files::text::same_name;
use crate::net::key::Identity;
use crate::net::{Hello, Preferences, Text};

pub enum Visit {
    Expected(Identity),
    /// It has said who it is, at this time.
    Greeted(Identity, Hello, Instant),
    Refused,
}

pub struct Member {
    /// No two have the same.
    pub name: Text,
    pub holder: Holder,
    pub is_script: bool,
    pub(super) is_nameless: bool,
    pub preferences: Preferences,
    pub(super) joined: Instant,
    /// When it will have saved up all its lines again.
    pub(super) chat_rested: Instant,
}

impl Member {
    pub fn tank_name(&self, plan: &Setup, seat: usize) -> String {
        let keeps_its_name = self.is_nameless && plan.seats[seat].driver == Driver::Human;
        if keeps_its_name { plan.seat_name(seat) } else { self.name.to_string() }
    }

    /// The class that it has asked for, if the match has that.
    pub fn class(&self, plan: &Setup) -> Option<u8> {
        let wanted = self.preferences.class.as_ref()?;
        plan.rules.class_names().position(|class| same_name(class, wanted)).map(|class| class as u8)
    }
}
