//! The window as a guest, and the thread on which a player hosts. Hosting goes on however slow the frames are.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{Feed, Game, View, names};
use crate::client::state::{Alert, Disconnected, FramePhase, Request};
use crate::content::Setup;
use crate::files::Diagnostic;
use crate::net::{
    self, Guest, Hello, Host, HostEvent, HostOptions, Key, Line, Preferences, RecordTo, RemoteMatch, Text,
};
use crate::session::Notice;

const MOST_LINES: usize = 50;

/// Frames can come faster than ticks, and packets need not.
const SENDING_PERIOD: Duration = Duration::from_millis(14);

pub fn plugin(app: &mut App) {
    let after_ticks = (send, hear_host).after(FramePhase::Advance).before(FramePhase::Camera);
    app.init_resource::<Network>().add_systems(Update, (receive.in_set(FramePhase::Devices), after_ticks));
}

#[derive(Resource, Default)]
pub struct Network {
    pub guest: Option<Guest>,
    /// Each line, and when it came.
    pub chat: VecDeque<(Line, f32)>,
    /// A match that the host has sent, until it is shown.
    pub arrived: Option<RemoteMatch>,
    hosting: Option<Hosting>,
    /// Where the guest is, and how it would ask to come back.
    visit: Option<(SocketAddr, Hello)>,
}

struct Hosting {
    port: u16,
    /// `None` ends it.
    commands: Sender<Option<net::HostCommand>>,
    events: Mutex<Receiver<HostEvent>>,
    thread: Option<JoinHandle<()>>,
}

/// It waits, so that the guests are told and the replay is ended.
impl Drop for Hosting {
    fn drop(&mut self) {
        let _ = self.commands.send(None);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Network {
    pub fn join(&mut self, host: SocketAddr, mut hello: Hello) -> Result<(), Diagnostic> {
        hello.key = Some(hello.key.map_or_else(|| Key::of_player(&hello.name), Ok)?);
        self.guest = Some(Guest::join(host, hello.clone(), Instant::now())?);
        self.visit = Some((host, hello));
        Ok(())
    }

    /// Opens a game to the network, and joins it.
    pub fn host(&mut self, port: u16, setup: Setup, hello: Hello) -> Result<(), Diagnostic> {
        let title = format!("{}'s game", hello.name).into();
        let password = hello.password.clone();
        let options = HostOptions {
            title,
            password,
            is_attended: true,
            draws_seeds: true,
            record: RecordTo::Kept,
            countdown: net::COUNTDOWN,
        };
        let mut host = Host::open((Ipv4Addr::UNSPECIFIED, port).into(), vec![setup], options, Instant::now())?;
        let port = host.address().port();
        let (commands, inbox) = mpsc::channel();
        let (outbox, events) = mpsc::channel();
        self.join(host.address(), hello)?;
        let attend = move |host: &mut Host| {
            match inbox.try_recv() {
                Ok(Some(command)) => host.obey(command, Instant::now()),
                Err(TryRecvError::Empty) => {}
                Ok(None) | Err(TryRecvError::Disconnected) => return ControlFlow::Break(()),
            }
            for event in host.take_events() {
                if outbox.send(event).is_err() {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        };
        let thread = Some(std::thread::spawn(move || host.run(attend)));
        self.hosting = Some(Hosting { port, commands, events: events.into(), thread });
        Ok(())
    }

    /// Gives up a connection that has ended. A player who hosts joins again at once, and this says so: their own
    /// window may have stalled, which is no reason to end the game for the others.
    fn try_rejoin(&mut self) -> bool {
        let (Some(guest), Some((host, hello))) = (self.guest.take(), &mut self.visit) else { return false };
        if guest.lobby().is_none() {
            return false;
        }
        hello.name = guest.name.clone();
        hello.preferences = Preferences { ready: false, ..guest.preferences().clone() };
        let host = *host;
        let hello = hello.clone();
        self.hosting.is_some() && self.join(host, hello).is_ok()
    }

    pub fn leave(&mut self) {
        *self = Self::default();
    }

    /// The port of the game that this player hosts.
    pub fn port(&self) -> Option<u16> {
        self.hosting.as_ref().map(|hosting| hosting.port)
    }

    pub fn command(&self, command: net::HostCommand) {
        // If the thread has ended, the guest is about to find out.
        if let Some(hosting) = &self.hosting {
            let _ = hosting.commands.send(Some(command));
        }
    }
}

fn receive(
    time: Res<Time<Real>>,
    mut network: ResMut<Network>,
    mut game: ResMut<Game>,
    mut view: ResMut<View>,
    mut requests: MessageWriter<Request>,
) {
    let Network { guest: Some(guest), chat, arrived, .. } = &mut *network else { return };
    let shown = if let Feed::Remote(remote) = &mut game.feed { Some(&mut **remote) } else { None };
    match guest.poll(Instant::now(), shown) {
        Ok(Some(remote)) => {
            *arrived = Some(remote);
            requests.write(Request::ShowHostsMatch);
        }
        Ok(None) => {}
        Err(fault) => {
            (game.log)(&fault);
            if !network.try_rejoin() {
                let visit = network.visit.take().filter(|_| network.hosting.is_none());
                network.leave();
                requests.write(Request::Disconnect(Disconnected { why: fault, visit }));
            }
            return;
        }
    }
    for line in guest.take_lines() {
        (game.log)(&line);
        chat.drain(..chat.len().saturating_sub(MOST_LINES));
        chat.push_back((line, time.elapsed_secs()));
    }
    if let (Some(lobby), Some(remote), None) = (guest.lobby(), game.feed.remote(), arrived) {
        if lobby.stage == net::Stage::Gathering {
            requests.write(Request::ShowLobby);
        } else {
            name_seats(&mut view, lobby, remote);
        }
    }
}

/// After whoever has each now, and at the end after whoever the result credits.
fn name_seats(view: &mut View, lobby: &net::Lobby, remote: &RemoteMatch) {
    if let Some(result) = &remote.result {
        for (seat, tank) in view.seats.iter_mut().zip(&result.tanks) {
            seat.name = names::of_tank(&Text::from(&tank.name), &tank.driver);
            seat.driver = Text::from(&tank.driver).to_string();
        }
    } else if lobby.places.len() == view.seats.len() {
        for (seat, place) in view.seats.iter_mut().zip(&lobby.places) {
            seat.name = names::of_tank(&place.name, &place.driver);
            seat.driver = place.driver.to_string();
        }
    }
}

fn send(game: Res<Game>, mut network: ResMut<Network>, mut sent: Local<Option<Instant>>) {
    if let Some(guest) = network.guest.as_mut().filter(|_| sent.is_none_or(|sent| sent.elapsed() >= SENDING_PERIOD)) {
        guest.flush(game.feed.remote());
        *sent = Some(Instant::now());
    }
}

fn hear_host(network: Res<Network>, mut game: ResMut<Game>, mut alert: ResMut<Alert>) {
    let Some(Ok(inbox)) = network.hosting.as_ref().map(|hosting| hosting.events.lock()) else { return };
    for event in inbox.try_iter() {
        match event {
            HostEvent::Notice(notice) => {
                (game.log)(&notice);
                match &notice {
                    Notice::Broken(fault) => game.fault = Some(fault.clone()),
                    Notice::Reloaded { .. } | Notice::NewRules => game.fault = None,
                    _ => {}
                }
                game.notices.push(notice);
            }
            HostEvent::Fault(fault) => {
                (game.log)(&fault);
                alert.0 = Some(fault);
            }
            HostEvent::Said(_) | HostEvent::Over(_) | HostEvent::Figures(_) => {}
        }
    }
}
