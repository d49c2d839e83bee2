//! A host and its guests on real loopback sockets, with a clock that the test turns.
//!
//! Each guest's packets pass through a cable, which can delay, lose and repeat them.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use bjs_arena::content::{Overrides, Setup};
use bjs_arena::files::Library;
use bjs_arena::net::{Guest, Hello, Host, HostEvent, HostOptions, Key, Lobby, RecordTo, RemoteMatch};
use bjs_arena::session::MatchResult;
use bjs_arena::sim::{Event, Rng, TankCommand, TankId, TankState, ticks};
use rand::{RngExt, SeedableRng};

use crate::folder::Folder;

pub fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

pub struct Cable {
    /// The host sees the guest at its address.
    pub socket: UdpSocket,
    guest: Option<SocketAddr>,
    /// Each way: the least and the most milliseconds, and the share that is lost.
    pub delay: (u64, u64),
    pub loss: f64,
    /// How many times each packet to the host arrives.
    pub copies: usize,
    /// All that the host has sent.
    pub bytes_down: usize,
    /// Every packet that it has carried either way, while this is `Some`.
    pub tapped: Option<Vec<Vec<u8>>>,
    held: Vec<(Instant, Vec<u8>, SocketAddr)>,
    rng: Rng,
}

impl Cable {
    pub fn carry(&mut self, host: SocketAddr, now: Instant) {
        let mut buffer = [0; 2000];
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            let (to, copies) = if from == host { (self.guest.unwrap(), 1) } else { (host, self.copies) };
            self.guest = self.guest.or(Some(from));
            if let Some(tapped) = &mut self.tapped {
                tapped.push(buffer[..length].to_vec());
            }
            self.bytes_down += if from == host { length + 28 } else { 0 };
            let due = now + Duration::from_millis(self.rng.random_range(self.delay.0..=self.delay.1));
            let copies = if self.rng.random_bool(self.loss) { 0 } else { copies };
            self.held.extend(std::iter::repeat_n((due, buffer[..length].to_vec(), to), copies));
        }
        for (_, packet, to) in self.held.extract_if(.., |(due, ..)| *due <= now) {
            self.socket.send_to(&packet, to).unwrap();
        }
    }
}

pub struct Player {
    /// `None` once it has left, or been told why it cannot stay.
    pub guest: Option<Guest>,
    pub fault: Option<String>,
    pub remote: Option<RemoteMatch>,
    pub cable: Cable,
    pub command: TankCommand,
    /// How many ticks it plays for each of the host's.
    pub haste: usize,
    /// All so far.
    pub events: Vec<Event>,
    pub chat: Vec<String>,
}

impl Player {
    pub fn guest(&mut self) -> &mut Guest {
        self.guest.as_mut().unwrap_or_else(|| panic!("{:?}", self.fault))
    }

    pub fn lobby(&self) -> &Lobby {
        self.guest.as_ref().unwrap().lobby().unwrap()
    }

    pub fn remote(&self) -> &RemoteMatch {
        self.remote.as_ref().unwrap()
    }

    pub fn seat(&self) -> Option<TankId> {
        self.remote.as_ref()?.player()
    }

    /// Its own tank, as it is shown.
    pub fn tank(&self) -> &TankState {
        self.remote().snapshot().tank(self.seat().unwrap())
    }

    fn step(&mut self, now: Instant) {
        let Some(guest) = &mut self.guest else { return };
        match guest.poll(now, self.remote.as_mut()) {
            Ok(next) => self.remote = next.or(self.remote.take()),
            Err(fault) => return (self.guest, self.fault) = (None, Some(fault.summary())),
        }
        self.chat.extend(guest.take_lines().map(|line| line.to_string()));
        for _ in 0..self.haste {
            if let Some(remote) = &mut self.remote {
                remote.step(self.command);
            }
            self.events.extend(self.remote.iter().flat_map(RemoteMatch::events));
        }
        guest.flush(self.remote.as_ref());
    }
}

pub struct Party {
    pub host: Host,
    pub players: Vec<Player>,
    pub results: Vec<MatchResult>,
    pub folder: Folder,
    pub now: Instant,
    /// Whether the cables of those who join keep what they carry.
    pub is_tapped: bool,
}

pub fn options() -> HostOptions {
    HostOptions {
        title: "Test".into(),
        password: "".into(),
        is_attended: false,
        draws_seeds: false,
        record: RecordTo::Nothing,
        countdown: 0,
    }
}

pub fn named(name: &str) -> Hello {
    Hello { name: name.into(), ..Hello::default() }
}

/// Somebody who is known again whenever they give this.
pub fn known(name: &str) -> Hello {
    Hello { key: Some(Key::new().unwrap()), ..named(name) }
}

impl Party {
    /// A server with these matches. `field.ron` is level grass.
    pub fn new(matches: &[&str]) -> Self {
        Self::hosted(Folder::new(), matches, options())
    }

    pub fn hosted(folder: Folder, matches: &[&str], options: HostOptions) -> Self {
        folder.write("field.ron", "(size: (400, 400), cell: 4, facet: 10)");
        let load = |(number, text): (usize, &&str)| {
            let path = folder.write(&format!("{number}.ron"), text).path(&format!("{number}.ron"));
            Setup::load(path.to_str().unwrap(), &Overrides::default(), &Library::built_in()).unwrap()
        };
        let rotation = matches.iter().enumerate().map(load).collect();
        let now = Instant::now();
        let host = Host::open("127.0.0.1:0".parse().unwrap(), rotation, options, now).unwrap();
        Self { host, players: Vec::new(), results: Vec::new(), folder, now, is_tapped: false }
    }

    /// Adds a player, and gives it half a second to get in.
    pub fn join(&mut self, hello: Hello) -> &mut Player {
        let rng = Rng::seed_from_u64(self.players.len() as u64);
        let cable = Cable {
            socket: socket(),
            guest: None,
            delay: (0, 0),
            loss: 0.0,
            copies: 1,
            bytes_down: 0,
            tapped: self.is_tapped.then(Vec::new),
            held: Vec::new(),
            rng,
        };
        let guest = Some(Guest::join(cable.socket.local_addr().unwrap(), hello, self.now).unwrap());
        let (command, events, chat) = Default::default();
        self.players.push(Player { guest, fault: None, remote: None, cable, command, haste: 1, events, chat });
        self.run_seconds(0.5).players.last_mut().unwrap()
    }

    pub fn step(&mut self) {
        self.now += Duration::from_secs(1) / 60;
        self.host.tick(self.now);
        for player in &mut self.players {
            player.cable.carry(self.host.address(), self.now);
            player.step(self.now);
            player.cable.carry(self.host.address(), self.now);
        }
        self.results.extend(self.host.take_events().into_iter().filter_map(|event| match event {
            HostEvent::Over(result) => Some(result),
            HostEvent::Fault(fault) => panic!("{fault}"),
            _ => None,
        }));
    }

    pub fn run_seconds(&mut self, seconds: impl Into<f64>) -> &mut Self {
        for _ in 0..ticks(seconds.into()) {
            self.step();
        }
        self
    }

    /// A tank as the host has it.
    pub fn tank(&self, seat: u16) -> &TankState {
        self.host.session().unwrap().snapshot().tank(TankId(seat))
    }

    pub fn has_a_bot_in(&self, seat: u16) -> bool {
        self.host.session().unwrap().script(TankId(seat)).is_some()
    }
}
