//! Telling the guests, and the list of games, who is at a host and what is played.

use std::time::{Duration, Instant};

use super::Host;
use crate::bots::STAND_IN;
use crate::content::{Driver, Seat};
use crate::files::text::without_folder;
use crate::net::message::ToGuest;
use crate::net::transport::Channel;
use crate::net::{Lobby, Place, Stage, Text};

/// The lobby is sent no more often than this.
const LOBBY_PERIOD: Duration = Duration::from_millis(100);

impl Host {
    /// Sends the lobby, if it has changed.
    pub(super) fn publish(&mut self, now: Instant) {
        if !self.is_stale || (!self.members.is_empty() && now < self.published + LOBBY_PERIOD) {
            return;
        }
        self.is_stale = false;
        self.published = now;
        let lobby = self.lobby();
        let advert = &mut self.socket.advert;
        advert.title = lobby.title.clone();
        advert.map = lobby.map.clone();
        advert.players = (self.members.len() - lobby.spectators.len()) as u16;
        advert.seats = self.seating.offered() as u16;
        for (&guest, member) in &self.members {
            let seat = self.seating.seat_of(member.holder).map(|seat| seat as u16);
            self.socket.send(guest, Channel::Reliable, &ToGuest::Lobby(lobby.clone(), member.name.clone(), seat));
        }
    }

    pub(super) fn lobby(&self) -> Lobby {
        let setup = self.session().map_or(&self.plan, |session| session.setup());
        let stage = self.stage();
        let class_name = |class: u8| Text::from(&setup.rules.classes[usize::from(class)].name);
        let place = |(index, seat): (usize, &Seat)| Place {
            name: setup.seat_name(index).into(),
            driver: if seat.driver == Driver::Human { STAND_IN } else { without_folder(seat.driver.label()) }.into(),
            class: class_name(seat.class),
            team: seat.team.map(|team| Text::from(&setup.teams[usize::from(team)])),
            ready: None,
            is_open: seat.driver == Driver::Human,
        };
        let mut places: Vec<Place> = setup.seats.iter().enumerate().map(place).collect();
        let mut spectators = Vec::new();
        for member in self.members.values() {
            let Some(seat) = self.seating.seat_of(member.holder) else {
                spectators.push(member.name.clone());
                continue;
            };
            let place = &mut places[seat];
            place.name = member.tank_name(&self.plan, seat).into();
            place.driver = Driver::Human.label().into();
            place.ready = Some(member.preferences.ready || member.is_script);
            place.is_open = false;
            if let Some(class) = member.class(setup).filter(|_| stage == Stage::Gathering) {
                place.class = class_name(class);
            }
        }
        Lobby {
            title: self.options.title.clone(),
            map: setup.map_source.stem().into(),
            mode: setup.mode.name().into(),
            stage,
            classes: setup.rules.class_names().map(Text::from).collect(),
            teams: setup.teams.iter().map(Text::from).collect(),
            places,
            spectators,
        }
    }
}
