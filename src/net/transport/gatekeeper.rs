//! How a host deals with strangers, until they have shown that they know the password.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::cipher::Cipher;
use super::guesses::{Guesses, machine};
use super::handshake::{Responder, Step};
use crate::net::Text;
use crate::net::key::Identity;

/// A cookie is good for between one and two of these.
const COOKIE_LIFE: Duration = Duration::from_secs(30);

/// A handshake that has not been heard of for this long is forgotten.
const FORGOTTEN: Duration = Duration::from_secs(5);

/// With more under way than this, the oldest of the machine that has most is forgotten.
const MOST_HANDSHAKES: usize = 128;

/// How many handshakes are begun between two flushes. Each takes about a third of a millisecond.
const MOST_KNOCKS: u32 = 4;

struct Handshake {
    heard: Instant,
    knock: Vec<u8>,
    challenge: Step,
    /// `None` once its proof has been found wrong.
    host: Option<Responder>,
}

pub enum Answer {
    Reply(Step),
    LetIn(Cipher, Identity),
}

pub struct Gatekeeper {
    password: Text,
    secret: RandomState,
    opened: Instant,
    handshakes: HashMap<SocketAddr, Handshake>,
    guesses: Guesses,
    knocks: u32,
}

impl Gatekeeper {
    pub fn new(password: Text, now: Instant) -> Self {
        Self {
            password,
            secret: RandomState::new(),
            opened: now,
            handshakes: HashMap::new(),
            guesses: Guesses::default(),
            knocks: 0,
        }
    }

    /// Nothing is kept for an address, and no guess is counted against it, until it has sent this back.
    pub fn cookie(&self, address: SocketAddr, now: Instant) -> u64 {
        self.cookie_of(address, self.age(now))
    }

    fn age(&self, now: Instant) -> u64 {
        now.saturating_duration_since(self.opened).as_secs() / COOKIE_LIFE.as_secs()
    }

    fn cookie_of(&self, address: SocketAddr, age: u64) -> u64 {
        self.secret.hash_one((address, age))
    }

    pub fn hear(&mut self, from: SocketAddr, cookie: u64, step: Step, now: Instant) -> Option<Answer> {
        let age = self.age(now);
        if ![age, age.wrapping_sub(1)].map(|age| self.cookie_of(from, age)).contains(&cookie) {
            return None;
        }
        match step {
            Step::Knock(knock) => self.challenge(from, knock, now).map(Answer::Reply),
            Step::Proof(proof) => self.judge(from, &proof, now),
            _ => None,
        }
    }

    fn challenge(&mut self, from: SocketAddr, knock: Vec<u8>, now: Instant) -> Option<Step> {
        if let Some(handshake) = self.handshakes.get(&from).filter(|handshake| handshake.knock == knock) {
            return Some(handshake.challenge.clone());
        }
        if self.knocks == MOST_KNOCKS {
            return None;
        }
        self.knocks += 1;
        let (host, challenge) = Responder::begin(&self.password, &knock)?;
        self.make_room();
        self.handshakes.insert(from, Handshake { heard: now, knock, challenge: challenge.clone(), host: Some(host) });
        Some(challenge)
    }

    fn make_room(&mut self) {
        if self.handshakes.len() < MOST_HANDSHAKES {
            return;
        }
        let mut counts: HashMap<_, usize> = HashMap::new();
        for address in self.handshakes.keys() {
            *counts.entry(machine(address.ip())).or_default() += 1;
        }
        let rank = |(address, handshake): &(&SocketAddr, &Handshake)| {
            (counts[&machine(address.ip())], std::cmp::Reverse(handshake.heard))
        };
        if let Some((&address, _)) = self.handshakes.iter().max_by_key(rank) {
            self.handshakes.remove(&address);
        }
    }

    fn judge(&mut self, from: SocketAddr, proof: &[u8], now: Instant) -> Option<Answer> {
        let handshake = self.handshakes.get_mut(&from)?;
        handshake.heard = now;
        // With no password there is nothing to guess.
        let is_a_guess = !self.password.is_empty();
        if is_a_guess && handshake.host.is_some() && !self.guesses.allows(from.ip(), now) {
            return Some(Answer::Reply(Step::Wait));
        }
        let judged = handshake.host.take().map(|host| host.judge(proof));
        if let Some(judged) = judged.as_ref().filter(|_| is_a_guess) {
            self.guesses.note(from.ip(), judged.is_some(), now);
        }
        let Some((cipher, identity)) = judged.flatten() else { return Some(Answer::Reply(Step::WrongPassword)) };
        self.handshakes.remove(&from);
        Some(Answer::LetIn(cipher, identity))
    }

    /// Ends a tick.
    pub fn sweep(&mut self, now: Instant) {
        self.knocks = 0;
        self.handshakes.retain(|_, handshake| now.saturating_duration_since(handshake.heard) < FORGOTTEN);
    }
}

#[cfg(test)]
mod tests;
