//! A host's guests: letting them in and out, and hearing what they ask for.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::seating::{Holder, Seating};
use super::{Host, News};
use crate::content::text::same_name;
use crate::content::{Driver, Setup};
use crate::net::message::{Hello, MOST_COMMANDS, Refusal, ToGuest, ToHost};
use crate::net::transport::{Arrival, Channel, Identity, Parting};
use crate::net::{LONGEST_NAME, Line, Text, Wish};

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
    is_nameless: bool,
    pub wish: Wish,
    joined: Instant,
    /// When it will have saved up all its lines again.
    chat_rested: Instant,
}

impl Member {
    pub fn tank_name(&self, plan: &Setup, seat: usize) -> String {
        let keeps_its_name = self.is_nameless && plan.seats[seat].driver == Driver::Human;
        if keeps_its_name { plan.seat_name(seat) } else { self.name.to_string() }
    }

    /// The class that it has asked for, if the match has that.
    pub fn class(&self, plan: &Setup) -> Option<u8> {
        let wanted = self.wish.class.as_ref()?;
        plan.rules.class_names().position(|class| same_name(class, wanted)).map(|class| class as u8)
    }
}

impl Host {
    /// Takes in what has arrived. Calling it between ticks keeps a flood from crowding out honest packets.
    pub fn listen(&mut self, now: Instant) {
        for (from, arrival) in self.door.poll(now) {
            match arrival {
                Arrival::Came(identity) => drop(self.visitors.insert(from, (now + VISIT, Visit::Expected(identity)))),
                Arrival::Said(message) => self.hear(from, message, now),
                Arrival::Went(parting) => self.part(from, parting, now),
            }
        }
        let mut visits: Vec<_> = std::mem::take(&mut self.visitors).into_iter().collect();
        visits.sort_by_key(|(_, (until, _))| *until);
        let too_many = visits.len().saturating_sub(MOST_VISITORS);
        for (place, (from, (until, visit))) in visits.into_iter().enumerate() {
            if place < too_many || until <= now {
                self.door.close(from, Parting::Left);
            } else if let Some(visit) = self.receive(from, visit, now) {
                self.visitors.insert(from, (until, visit));
            }
        }
    }

    /// Lets a visitor in if it can. Otherwise, returns how its visit stands.
    fn receive(&mut self, from: SocketAddr, visit: Visit, now: Instant) -> Option<Visit> {
        let Visit::Greeted(identity, hello, since) = &visit else { return Some(visit) };
        let Some(holder) = self.recognise(*identity, *since, now) else { return Some(visit) };
        let greeted = self.greet(from, holder, hello.clone(), now);
        self.door.send(from, Channel::Sure, &ToGuest::Refused(greeted.err()?));
        Some(Visit::Refused)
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
            (ToHost::Controls { round, seen, first, commands }, Some(_)) if commands.len() <= MOST_COMMANDS => {
                if let Some(playing) = self.round.as_mut().filter(|playing| playing.number == round) {
                    self.door.set_patience(from, false);
                    playing.hear(from, seen, first, &commands);
                }
            }
            (ToHost::Wish(wish), Some(member)) => {
                let moves = wish.team != member.wish.team && self.round.is_none();
                if wish.spectate || moves {
                    self.seating.rise(member.holder, self.round.as_ref().map(|_| now));
                }
                self.is_stale |= wish != member.wish;
                member.wish = wish;
            }
            (ToHost::Say(text), Some(member)) if member.chat_rested < now + CHAT_PERIOD * CHAT_BURST => {
                member.chat_rested = member.chat_rested.max(now) + CHAT_PERIOD;
                let from = Some(member.name.clone());
                self.say(Line { from, text });
            }
            (ToHost::Say(_), Some(_)) => {
                let line = Line { from: None, text: "That line was not sent: wait a moment between lines.".into() };
                self.door.send(from, Channel::Sure, &ToGuest::Said(line));
            }
            (ToHost::Hello(_) | ToHost::Controls { .. }, Some(_)) => self.door.close(from, Parting::Misbehaved),
        }
    }

    fn greet(&mut self, from: SocketAddr, holder: Holder, hello: Hello, now: Instant) -> Result<(), Refusal> {
        let Hello { name, is_script, is_nameless, wish, .. } = hello;
        if self.members.len() == MOST_MEMBERS {
            return Err(Refusal::NoRoom);
        }
        self.lobby().check(&wish).map_err(|fault| Refusal::Unfit(fault.summary().into()))?;
        let name = self.free_name(&name, holder);
        if !wish.spectate && !self.seating.sit(holder, wish.team.as_ref(), now) {
            return Err(Refusal::NoSeat);
        }
        let doing = if wish.spectate { "is watching" } else { "has joined" };
        self.members.insert(
            from,
            Member { name: name.clone(), holder, is_script, is_nameless, wish, joined: now, chat_rested: now },
        );
        self.announce(&format!("{name} {doing}."));
        if let Some(round) = self.round.as_mut().filter(|round| !round.session.snapshot().over) {
            round.admit(from, holder, &mut self.door);
        }
        self.is_stale = true;
        Ok(())
    }

    /// Who a visitor is. If a member has its key, that is the visitor's own earlier connection unless it has been heard
    /// `since` the visitor came. `None` while that is in doubt.
    fn recognise(&mut self, identity: Identity, since: Instant, now: Instant) -> Option<Holder> {
        let mut holder = (identity, 0);
        while let Some((&earlier, _)) = self.members.iter().find(|(_, member)| member.holder == holder) {
            match self.door.silence(earlier) {
                silence if silence < now - since => holder.1 += 1,
                silence if silence < IN_DOUBT => return None,
                _ => {
                    self.door.close(earlier, Parting::Vanished);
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
        self.seating.rise(holder, self.round.as_ref().map(|_| now + kept));
        self.round.iter_mut().for_each(|round| round.dismiss(guest));
        self.announce(&format!("{name} {how}."));
        self.is_stale = true;
    }

    /// Seats those who want to play and have no seat, in the order they came.
    pub(super) fn fill_seats(&mut self, now: Instant) {
        let waits = |member: &&Member| !member.wish.spectate && self.seating.seat_of(member.holder).is_none();
        let mut waiting: Vec<&Member> = self.members.values().filter(waits).collect();
        waiting.sort_by_key(|member| member.joined);
        for member in waiting {
            self.is_stale |= self.seating.sit(member.holder, member.wish.team.as_ref(), now);
        }
    }

    pub(super) fn seat_everybody_again(&mut self, now: Instant) {
        (self.seating, self.is_stale) = (Seating::new(&self.plan, self.options.is_attended), true);
        self.fill_seats(now);
    }

    pub(super) fn announce(&mut self, text: &str) {
        self.say(Line { from: None, text: text.into() });
    }

    fn say(&mut self, line: Line) {
        self.members.keys().for_each(|&guest| self.door.send(guest, Channel::Sure, &ToGuest::Said(line.clone())));
        self.news.push(News::Said(line));
    }
}
