//! The window as a guest, and the thread on which a player hosts. Hosting goes on however slow the frames are.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::FramePhase;
use super::feed::Feed;
use super::game::Game;
use super::menu::Menu;
use super::view::View;
use crate::content::{Diagnostic, Setup};
use crate::net::{self, Guest, Hello, Host, HostOptions, Keeping, Key, Line, News, Text, Wish};
use crate::session::Notice;

const MOST_LINES: usize = 50;

/// Frames can come faster than ticks, and packets need not.
const SENDING_PERIOD: Duration = Duration::from_millis(14);

pub fn plugin(app: &mut App) {
    app.init_resource::<Network>().add_systems(
        Update,
        (receive.before(FramePhase::Devices), (send, hear_host).after(FramePhase::Advance).before(FramePhase::Camera)),
    );
}

#[derive(Resource, Default)]
pub struct Network {
    pub guest: Option<Guest>,
    /// Each line, and when it came.
    pub chat: VecDeque<(Line, f32)>,
    hosting: Option<Hosting>,
    /// Where the guest is, and how it would ask to come back.
    visit: Option<(SocketAddr, Hello)>,
}

struct Hosting {
    port: u16,
    /// `None` ends it.
    orders: Sender<Option<net::Order>>,
    news: Mutex<Receiver<News>>,
    thread: Option<JoinHandle<()>>,
}

/// It waits, so that the guests are told and the replay is ended.
impl Drop for Hosting {
    fn drop(&mut self) {
        let _ = self.orders.send(None);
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
        let (title, password) = (format!("{}'s game", hello.name).into(), hello.password.clone());
        let options = HostOptions { title, password, is_attended: true, record: Keeping::Kept };
        let mut host = Host::open((Ipv4Addr::UNSPECIFIED, port).into(), vec![setup], options, Instant::now())?;
        let (port, (orders, inbox), (outbox, news)) = (host.address().port(), mpsc::channel(), mpsc::channel());
        self.join(host.address(), hello)?;
        let attend = move |host: &mut Host| {
            match inbox.try_recv() {
                Ok(Some(order)) => host.obey(order, Instant::now()),
                Err(TryRecvError::Empty) => {}
                Ok(None) | Err(TryRecvError::Disconnected) => return ControlFlow::Break(()),
            }
            host.take_news()
                .into_iter()
                .try_for_each(|news| outbox.send(news))
                .map_or(ControlFlow::Break(()), ControlFlow::Continue)
        };
        let thread = Some(std::thread::spawn(move || host.run(attend)));
        self.hosting = Some(Hosting { port, orders, news: news.into(), thread });
        Ok(())
    }

    /// Gives up a connection that has ended. A player who hosts joins again at once, and this says so: their own
    /// window may have stalled, which is no reason to end the game for the others.
    fn recover(&mut self) -> bool {
        let was_in = self.guest.take().filter(|guest| guest.lobby().is_some());
        if let Some((guest, (_, hello))) = was_in.as_ref().zip(self.visit.as_mut()) {
            (hello.name, hello.wish) = (guest.name.clone(), Wish { ready: false, ..guest.wish().clone() });
        }
        let again = self.visit.clone().filter(|_| self.hosting.is_some() && was_in.is_some());
        again.is_some_and(|(host, hello)| self.join(host, hello).is_ok())
    }

    pub fn leave(&mut self) {
        *self = Self::default();
    }

    /// The port of the game that this player hosts.
    pub fn port(&self) -> Option<u16> {
        self.hosting.as_ref().map(|hosting| hosting.port)
    }

    pub fn order(&self, order: net::Order) {
        // If the thread has ended, the guest is about to find out.
        let _ = self.hosting.as_ref().map(|hosting| hosting.orders.send(Some(order)));
    }
}

fn receive(
    time: Res<Time<Real>>,
    mut network: ResMut<Network>,
    mut game: ResMut<Game>,
    mut view: ResMut<View>,
    mut menu: ResMut<Menu>,
) {
    let Network { guest: Some(guest), chat, .. } = &mut *network else { return };
    let shown = if let Feed::Remote(mirror) = &mut game.feed { Some(&mut **mirror) } else { None };
    match guest.poll(Instant::now(), shown) {
        Ok(Some(mirror)) => menu.show_remote(Feed::Remote(Box::new(mirror))),
        Ok(None) => {}
        Err(fault) => {
            (game.log)(&fault);
            if !network.recover() {
                let visit = network.visit.take().filter(|_| network.hosting.is_none());
                network.leave();
                menu.lose_host(fault, visit);
            }
            return;
        }
    }
    for line in guest.take_lines() {
        (game.log)(&line);
        chat.drain(..chat.len().saturating_sub(MOST_LINES));
        chat.push_back((line, time.elapsed_secs()));
    }
    match guest.lobby().filter(|_| game.feed.remote().is_some()) {
        Some(lobby) if lobby.stage == net::Stage::Gathering => menu.show_lobby(),
        Some(_) if let Some(result) = game.feed.remote().and_then(|mirror| mirror.result.as_ref()) => {
            for (seat, tank) in view.seats.iter_mut().zip(&result.tanks) {
                (seat.name, seat.driver) = (Text::from(&tank.name).to_string(), Text::from(&tank.driver).to_string());
            }
        }
        Some(lobby) if lobby.places.len() == view.seats.len() => {
            for (seat, place) in view.seats.iter_mut().zip(&lobby.places) {
                (seat.name, seat.driver) = (place.name.to_string(), place.driver.to_string());
            }
        }
        _ => {}
    }
}

fn send(game: Res<Game>, mut network: ResMut<Network>, mut sent: Local<Option<Instant>>) {
    if let Some(guest) = network.guest.as_mut().filter(|_| sent.is_none_or(|sent| sent.elapsed() >= SENDING_PERIOD)) {
        guest.flush(game.feed.remote());
        *sent = Some(Instant::now());
    }
}

fn hear_host(network: Res<Network>, mut game: ResMut<Game>, mut menu: ResMut<Menu>) {
    let Some(Ok(inbox)) = network.hosting.as_ref().map(|hosting| hosting.news.lock()) else { return };
    for news in inbox.try_iter() {
        match news {
            News::Notice(notice) => {
                (game.log)(&notice);
                match &notice {
                    Notice::Broken(fault) => game.fault = Some(fault.clone()),
                    Notice::Reloaded { .. } | Notice::NewRules => game.fault = None,
                    _ => {}
                }
                game.notices.push(notice);
            }
            News::Fault(fault) => {
                (game.log)(&fault);
                menu.fault = Some(fault);
            }
            News::Said(_) | News::Over(_) | News::Figures(_) => {}
        }
    }
}
