//! How fast passwords may be guessed at: by one machine, and by all together.

use std::collections::{HashMap, HashSet};
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

/// After a first few wrong guesses, one more in each period.
struct Rate {
    burst: u32,
    period: Duration,
}

const EACH: Rate = Rate { burst: 5, period: Duration::from_secs(5) };
const ALL: Rate = Rate { burst: 20, period: Duration::from_secs(1) };

const MOST_TRUSTED: usize = 1024;

#[derive(Default)]
pub struct Guesses {
    /// When each machine, and when all together, will have saved up all their guesses again.
    each: HashMap<IpAddr, Instant>,
    all: Option<Instant>,
    /// Machines that have given the password. Others' guesses cannot keep them waiting.
    trusted: HashSet<IpAddr>,
}

impl Rate {
    fn allows(&self, rested: Option<Instant>, now: Instant) -> bool {
        rested.is_none_or(|rested| rested <= now + self.period * (self.burst - 1))
    }

    fn after_one(&self, rested: Option<Instant>, now: Instant) -> Instant {
        rested.map_or(now, |rested| rested.max(now)) + self.period
    }
}

/// One machine can have a whole IPv6 network's addresses.
pub fn machine(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Guesses {
    pub fn allows(&self, from: IpAddr, now: Instant) -> bool {
        let from = machine(from);
        EACH.allows(self.each.get(&from).copied(), now) && (self.trusted.contains(&from) || ALL.allows(self.all, now))
    }

    pub fn note(&mut self, from: IpAddr, was_right: bool, now: Instant) {
        let from = machine(from);
        if was_right {
            self.trusted.extend((self.trusted.len() < MOST_TRUSTED).then_some(from));
            return;
        }
        self.each.retain(|_, rested| *rested > now);
        self.each.insert(from, EACH.after_one(self.each.get(&from).copied(), now));
        self.all = Some(ALL.after_one(self.all, now));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many guesses are allowed in a minute of trying a hundred times a second.
    fn guessed(guesses: &mut Guesses, start: Instant, address: impl Fn(u16) -> IpAddr) -> usize {
        let guess = |&turn: &u16| {
            let from = address(turn);
            let now = start + Duration::from_millis(10) * turn.into();
            guesses.allows(from, now).then(|| guesses.note(from, false, now)).is_some()
        };
        (0..6000).filter(guess).count()
    }

    #[test]
    fn neither_many_ports_nor_many_machines_guess_fast_and_a_player_still_gets_back_in() {
        let start = Instant::now();
        let player = IpAddr::from([192, 168, 0, 2]);
        assert_eq!(guessed(&mut Guesses::default(), start, |turn| [0x2001, 0xdb8, 0, 0, 0, 0, 0, turn].into()), 16);
        let mut guesses = Guesses::default();
        guesses.note(player, true, start);
        assert_eq!(guessed(&mut guesses, start, |turn| [10, 0, (turn >> 8) as u8, turn as u8].into()), 79);
        assert!(guesses.allows(player, start + Duration::from_millis(59_990)));
    }
}
