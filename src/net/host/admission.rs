//! A host's guests: letting them in and out, and hearing what they ask for.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::member::{Member, Visit};
use super::seating::{Holder, Seating};
use super::{Host, HostEvent};
use crate::net::key::Identity;
use crate::net::message::{MOST_COMMANDS, Refusal, ToGuest, ToHost};
use crate::net::transport::{Arrival, Channel, Parting};
use crate::net::{Hello, LONGEST_NAME, Line, Text};
use crate::sim::MindSign;

/// Players and spectators together.
const MOST_MEMBERS: usize = 64;

/// With more connections than this that are not members, the oldest is closed.
const MOST_VISITORS: usize = 24;

/// How long a connection has to say who it is, or to hear why it is refused.
const VISIT: Duration = Duration::from_secs(5);

/// How long the seat of a guest who has vanished is kept from others.
const KEPT_SEAT: Duration = Duration::from_secs(60);

/// A connection that has been silent for this long gives way to a new one with its key.
const IN_DOUBT: Duration = Duration::from_secs(2);

/// A guest may say one line in this time, and save up a few.
const CHAT_PERIOD: Duration = Duration::from_secs(1);
const CHAT_BURST: u32 = 5;

impl Host {
    /// Takes in what has arrived. Calling it between ticks keeps a flood from crowding out honest packets.
    pub fn listen(&mut self, now: Instant) {
        for (from, arrival) in self.socket.poll(now) {
            match arrival {
                Arrival::Came(identity) => {
                    self.visitors.insert(from, (now + VISIT, Visit::Expected(identity)));
                }
                Arrival::Said(message) => self.hear(from, message, now),
                Arrival::Went(parting) => self.part(from, parting, now),
            }
        }
        let mut visits: Vec<_> = std::mem::take(&mut self.visitors).into_iter().collect();
        visits.sort_by_key(|(_, (until, _))| *until);
        let too_many = visits.len().saturating_sub(MOST_VISITORS);
        for (place, (from, (until, visit))) in visits.into_iter().enumerate() {
            if place < too_many || until <= now {
                self.socket.close(from, Parting::Left);
            } else if let Some(visit) = self.receive(from, visit, now) {
                self.visitors.insert(from, (until, visit));
            }
        }
    }

    /// Lets a visitor in if it can. Otherwise, returns how its visit stands.
    fn receive(&mut self, from: SocketAddr, visit: Visit, now: Instant) -> Option<Visit> {
        let Visit::Greeted(identity, hello, since) = &visit else { return Some(visit) };
        let Some(holder) = self.recognise(*identity, *since, now) else { return Some(visit) };
        match self.greet(from, holder, hello.clone(), now) {
            Ok(()) => None,
            Err(refusal) => {
                self.socket.send(from, Channel::Reliable, &ToGuest::Refused(refusal));
                Some(Visit::Refused)
            }
        }
    }

    fn hear(&mut self, from: SocketAddr, message: ToHost, now: Instant) {
        match (message, self.members.get_mut(&from)) {
            (ToHost::Hello(hello), None) => {
                if let Some((_, visit)) = self.visitors.get_mut(&from)
                    && let Visit::Expected(identity) = *visit
                {
                    *visit = Visit::Greeted(identity, hello, now);
                }
            }
            (_, None) => {}
            (ToHost::Controls { round, seen, first, commands, sign }, Some(_)) if commands.len() <= MOST_COMMANDS => {
                if let Some(playing) = self.round.as_mut().filter(|playing| playing.number == round) {
                    self.socket.set_loading(from, false);
                    playing.hear(from, seen, first, &commands, MindSign::of(&sign));
                }
            }
            (ToHost::Preferences(preferences), Some(member)) => {
                let moves = preferences.team != member.preferences.team && self.round.is_none();
                if preferences.spectate || moves {
                    self.seating.release(member.holder, self.round.as_ref().map(|_| now));
                }
                self.is_stale |= preferences != member.preferences;
                member.preferences = preferences;
            }
            (ToHost::Say(text), Some(member)) if member.chat_rested < now + CHAT_PERIOD * CHAT_BURST => {
                member.chat_rested = member.chat_rested.max(now) + CHAT_PERIOD;
                let from = Some(member.name.clone());
                self.say(Line { from, text });
            }
            (ToHost::Say(_), Some(_)) => {
                let line = Line { from: None, text: "That line was not sent: wait a moment between lines.".into() };
                self.socket.send(from, Channel::Reliable, &ToGuest::Said(line));
            }
            (ToHost::Hello(_) | ToHost::Controls { .. }, Some(_)) => self.socket.close(from, Parting::Misbehaved),
        }
    }

    fn greet(&mut self, from: SocketAddr, holder: Holder, hello: Hello, now: Instant) -> Result<(), Refusal> {
        let Hello { name, is_script, is_nameless, preferences, .. } = hello;
        if self.members.len() == MOST_MEMBERS {
            return Err(Refusal::NoRoom);
        }
        self.lobby().check(&preferences).map_err(|fault| Refusal::Unfit(fault.summary().into()))?;
        let name = self.free_name(&name, holder);
        if !preferences.spectate && !self.seating.assign(holder, preferences.team.as_ref(), now) {
            return Err(Refusal::NoSeat);
        }
        let doing = if preferences.spectate { "is watching" } else { "has joined" };
        self.members.insert(
            from,
            Member { name: name.clone(), holder, is_script, is_nameless, preferences, joined: now, chat_rested: now },
        );
        self.announce(&format!("{name} {doing}."));
        if let Some(round) = self.round.as_mut().filter(|round| !round.session.snapshot().is_over()) {
            round.admit(from, holder, &mut self.socket);
        }
        self.is_stale = true;
        Ok(())
    }

    /// Who a visitor is. If a member has its key, that is the visitor's own earlier connection unless it has been heard
    /// `since` the visitor came. `None` while that is in doubt.
    fn recognise(&mut self, identity: Identity, since: Instant, now: Instant) -> Option<Holder> {
        let mut holder = (identity, 0);
        while let Some((&earlier, _)) = self.members.iter().find(|(_, member)| member.holder == holder) {
            match self.socket.silence(earlier) {
                silence if silence < now - since => holder.1 += 1,
                silence if silence < IN_DOUBT => return None,
                _ => {
                    self.socket.close(earlier, Parting::Vanished);
                    self.part(earlier, Parting::Vanished, now);
                }
            }
        }
        Some(holder)
    }

    /// The name that was asked for, with a number after it if somebody else has it, or has driven under it in this match.
    fn free_name(&self, wanted: &str, holder: Holder) -> Text {
        let wanted: String = wanted.trim().chars().take(LONGEST_NAME).collect();
        let wanted = if wanted.is_empty() { "Player" } else { wanted.trim_end() };
        let is_free = |name: &Text| {
            self.members.values().all(|member| member.name != *name)
                && self.round.as_ref().is_none_or(|round| !round.shifts.has_another_called(name, holder))
        };
        let numbered = (2..).map(|number: u32| format!("{wanted} {number}").into());
        [Text::from(wanted)].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    fn part(&mut self, guest: SocketAddr, parting: Parting, now: Instant) {
        self.visitors.remove(&guest);
        let Some(Member { name, holder, .. }) = self.members.remove(&guest) else { return };
        let (kept, how) = match parting {
            Parting::Left => (Duration::ZERO, "has left"),
            Parting::Vanished => (KEPT_SEAT, "has lost the connection"),
            Parting::Misbehaved => (Duration::ZERO, "was cut off for sending bad packets"),
        };
        self.seating.release(holder, self.round.as_ref().map(|_| now + kept));
        if let Some(round) = &mut self.round {
            round.dismiss(guest);
        }
        self.announce(&format!("{name} {how}."));
        self.is_stale = true;
    }

    /// Seats those who want to play and have no seat, in the order they came.
    pub(super) fn fill_seats(&mut self, now: Instant) {
        let waits = |member: &&Member| !member.preferences.spectate && self.seating.seat_of(member.holder).is_none();
        let mut waiting: Vec<&Member> = self.members.values().filter(waits).collect();
        waiting.sort_by_key(|member| member.joined);
        for member in waiting {
            self.is_stale |= self.seating.assign(member.holder, member.preferences.team.as_ref(), now);
        }
    }

    pub(super) fn seat_everybody_again(&mut self, now: Instant) {
        self.seating = Seating::new(&self.plan, self.options.is_attended);
        self.is_stale = true;
        self.fill_seats(now);
    }

    pub(super) fn announce(&mut self, text: &str) {
        self.say(Line { from: None, text: text.into() });
    }

    fn say(&mut self, line: Line) {
        for &guest in self.members.keys() {
            self.socket.send(guest, Channel::Reliable, &ToGuest::Said(line.clone()));
        }
        self.events.push(HostEvent::Said(line));
    }
}
