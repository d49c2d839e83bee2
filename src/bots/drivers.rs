//! Every seat of a match, stepped together.
//!
//! What one seat does in a tick reaches no other until the tick is over, so seats can act on several threads. Only
//! searches, and the thinks of scripts that share a heap, go in id order.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use super::facts::{Facts, Names};
use super::legs::Planner;
use super::lua::HeapPool;
use super::mind::Mind;
use super::random_ai::RandomAi;
use super::seat::Seat;
use super::senses::{self, Percept, Things};
use super::{Controller, Ending, Insight, Route, Script, ScriptLoader, Turns};
use crate::content::{Driver, Setup};
use crate::sim::{Event, MatchContext, MindSign, Phase, Snapshot, Stream, TankCommand, TankId, TankState, Tick};

/// The script that drives a `Human` seat with nobody in it.
pub const STAND_IN: &str = "hrp";

/// A match of fewer tanks than this has too little to share out among threads.
const CROWD: usize = 48;

pub struct Drivers {
    /// By tank.
    seats: Vec<Seat>,
    commands: Vec<TankCommand>,
    turns: Turns,
    planner: Planner,
    /// The sender and topic of each message of the latest tick.
    sent: Vec<(TankId, Arc<str>)>,
    names: Arc<Names>,
    /// A tick whose events the seats have been told of ahead of their step.
    perceived: Option<Tick>,
    is_parallel: bool,
}

impl Drivers {
    /// Scripts are not loaded yet. A tank for which `has_bot` does not hold stands still until it is controlled.
    pub fn new(setup: &Setup, context: &MatchContext, has_bot: impl Fn(TankId) -> bool) -> Self {
        let loader = ScriptLoader::new(setup);
        let heaps = HeapPool::default();
        let turns = Turns::new(setup);
        let mut seats = Vec::new();
        for (tank, seat) in (0..).map(TankId).zip(&setup.seats) {
            let rng = Stream::Mind(tank).rng(setup.seed);
            let script = |name: &str, rng| {
                let script = Script::new(
                    name,
                    turns.of(tank),
                    loader.for_seat(setup, seat),
                    heaps.clone(),
                    context.clone(),
                    rng,
                );
                Mind::Script(Box::new(script))
            };
            let mind = match &seat.driver {
                _ if !has_bot(tank) => Mind::Idle,
                Driver::Human => script(STAND_IN, rng),
                Driver::Idle => Mind::Idle,
                Driver::Random => Mind::Native(Box::new(RandomAi::new(rng))),
                Driver::Script(name) => script(name, rng),
            };
            seats.push(Seat::new(tank, setup, mind));
        }
        Self {
            commands: vec![TankCommand::default(); seats.len()],
            seats,
            turns,
            planner: Planner::default(),
            sent: Vec::new(),
            names: loader.names,
            perceived: None,
            is_parallel: false,
        }
    }

    /// Has a crowd act on all the threads of the pool that it is stepped in. That changes no result.
    pub fn use_every_core(&mut self) {
        self.is_parallel = self.seats.len() >= CROWD && rayon::current_num_threads() > 1;
    }

    /// Says who controls `tank`, from the next tick until this is called again.
    pub fn control(&mut self, tank: TankId, controller: Controller) {
        self.seats[tank.index()].control(controller);
    }

    /// Each tank's command for the tick after `snapshot`, in which `events` happened.
    pub fn step(&mut self, context: &MatchContext, snapshot: &Snapshot, events: &[Event]) -> &[TankCommand] {
        self.step_in_phases(context, snapshot, events, |_| {})
    }

    /// The same, calling `after` as each phase ends, so that they can be timed.
    pub fn step_in_phases(
        &mut self,
        context: &MatchContext,
        snapshot: &Snapshot,
        events: &[Event],
        mut after: impl FnMut(Phase),
    ) -> &[TankCommand] {
        if self.perceived.take() != Some(snapshot.tick) {
            self.perceive(context, snapshot, events);
        }
        self.sense(context, snapshot);
        after(Phase::Sense);

        self.think(context, snapshot);
        after(Phase::Think);

        for (seat, tank) in self.seats.iter_mut().zip(&snapshot.tanks) {
            self.planner.request(&mut seat.legs, &seat.orders, tank, snapshot, context);
        }
        self.planner.search(&mut self.seats, snapshot, context);
        after(Phase::Navigate);

        let command = |(seat, command): (&mut Seat, &mut TankCommand)| *command = seat.command(snapshot, context);
        if self.is_parallel {
            self.seats.par_iter_mut().zip(&mut self.commands).with_min_len(CROWD / 2).for_each(command);
        } else {
            self.seats.iter_mut().zip(&mut self.commands).for_each(command);
        }
        after(Phase::Command);
        &self.commands
    }

    fn perceive(&mut self, context: &MatchContext, snapshot: &Snapshot, events: &[Event]) {
        for event in events {
            // Every death is on the kill feed.
            if let Event::Died { tank, .. } = *event {
                for seat in &mut self.seats {
                    seat.senses.contacts.retain(|contact| contact.id != tank);
                }
            }
            senses::tell(event, snapshot, context, |tank, percept| {
                let seat = &mut self.seats[tank.index()];
                if seat.follows_orders() {
                    seat.senses.perceive(percept);
                }
            });
        }
    }

    fn sense(&mut self, context: &MatchContext, snapshot: &Snapshot) {
        let things = LazyLock::new(|| Arc::new(Things::of(snapshot)));
        let turns = &self.turns;
        let sense = |(seat, tank): (&mut Seat, &TankState)| {
            if turns.is_now(tank.id, snapshot.tick) && seat.follows_orders() && tank.alive() {
                seat.senses.update(context.observe(tank), snapshot, Arc::clone(&things));
            }
        };
        if self.is_parallel {
            self.seats.par_iter_mut().zip(&snapshot.tanks).with_min_len(CROWD / 2).for_each(sense);
        } else {
            self.seats.iter_mut().zip(&snapshot.tanks).for_each(sense);
        }
    }

    /// Gives the messages that are sent, in the order of their senders.
    fn think_all(&mut self, context: &MatchContext, snapshot: &Snapshot) -> Vec<Percept> {
        let turns = &self.turns;
        let think =
            |(tank, seat): (TankId, &mut Seat)| seat.think(turns.is_now(tank, snapshot.tick), snapshot, context);
        let heap = |seat: &Seat| seat.script().map_or(Some(0), Script::heap_key);
        if !self.is_parallel || self.seats.iter().any(|seat| heap(seat).is_none()) {
            return (0..).map(TankId).zip(&mut self.seats).flat_map(think).collect();
        }
        let mut by_heap: BTreeMap<Option<usize>, Vec<(TankId, &mut Seat)>> = BTreeMap::new();
        for (tank, seat) in (0..).map(TankId).zip(&mut self.seats) {
            let key = heap(seat).filter(|_| turns.is_now(tank, snapshot.tick));
            by_heap.entry(key).or_default().push((tank, seat));
        }
        let groups: Vec<_> = by_heap.into_values().collect();
        let mut messages: Vec<Percept> =
            groups.into_par_iter().with_max_len(1).flat_map_iter(|group| group.into_iter().flat_map(think)).collect();
        messages.sort_by_key(|message| if let Percept::Message { from, .. } = message { Some(*from) } else { None });
        messages
    }

    fn think(&mut self, context: &MatchContext, snapshot: &Snapshot) {
        let messages = self.think_all(context, snapshot);
        self.sent.clear();
        for message in messages {
            let Percept::Message { from, ref topic, .. } = message else { continue };
            self.sent.push((from, topic.clone()));
            for (seat, tank) in self.seats.iter_mut().zip(&snapshot.tanks) {
                if tank.id != from && seat.follows_orders() && !tank.is_enemy_of(snapshot.tank(from)) {
                    seat.senses.perceive(message.clone());
                }
            }
        }
    }

    /// Brings a seat's senses up to `snapshot`, in which `events` happened, between two steps.
    fn catch_up(&mut self, tank: TankId, context: &MatchContext, snapshot: &Snapshot, events: &[Event]) {
        if self.perceived.replace(snapshot.tick) != Some(snapshot.tick) {
            self.perceive(context, snapshot, events);
        }
        let senses = &mut self.seats[tank.index()].senses;
        let me = snapshot.tank(tank);
        senses.update(context.observe(me), snapshot, Arc::new(Things::of(snapshot)));
        // A wreck has no eyes.
        senses.contacts.retain(|_| me.alive());
    }

    /// Has `read` look at what a tank that is given orders from outside knows now. Each event is in one such look.
    pub fn look<T>(
        &mut self,
        tank: TankId,
        context: &MatchContext,
        snapshot: &Snapshot,
        events: &[Event],
        read: impl FnOnce(Facts) -> T,
    ) -> T {
        self.catch_up(tank, context, snapshot, events);
        let seen = read(self.facts(tank, context));
        self.seats[tank.index()].senses.percepts.clear();
        seen
    }

    /// What it knew when it last sensed.
    pub fn facts<'a>(&'a self, tank: TankId, context: &'a MatchContext) -> Facts<'a> {
        Facts { senses: &self.seats[tank.index()].senses, context, names: &self.names }
    }

    /// Tells each script that has asked how the match has ended. None is told twice.
    pub fn tell_of_the_end(&mut self, setup: &Setup, context: &MatchContext, snapshot: &Snapshot, events: &[Event]) {
        let waiting: Vec<TankId> =
            self.scripts().filter(|(_, script)| script.awaits_the_end()).map(|(tank, _)| tank).collect();
        let endings = LazyLock::new(|| Ending::of_all(setup, snapshot));
        for tank in waiting {
            self.catch_up(tank, context, snapshot, events);
            self.seats[tank.index()].tell_of_the_end(endings[tank.index()], context);
        }
    }

    /// What each tank was told to do in the latest tick.
    pub fn commands(&self) -> &[TankCommand] {
        &self.commands
    }

    /// The sender and topic of each message of the latest tick.
    pub fn sent(&self) -> &[(TankId, Arc<str>)] {
        &self.sent
    }

    /// What the driver of `tank` would have it show.
    pub fn sign(&self, tank: TankId, now: Tick) -> &MindSign {
        self.seats[tank.index()].orders.signs.at(now)
    }

    /// For a driver who is not the seat's bot. It is shown for a moment, so give it again in each tick.
    pub fn show_sign(&mut self, tank: TankId, sign: MindSign, now: Tick) {
        self.seats[tank.index()].orders.signs.show_of_node(sign, now);
    }

    pub fn turns(&self) -> &Turns {
        &self.turns
    }

    /// The script that is driving `tank`.
    pub fn script(&self, tank: TankId) -> Option<&Script> {
        self.seats[tank.index()].script()
    }

    pub fn script_mut(&mut self, tank: TankId) -> Option<&mut Script> {
        self.seats[tank.index()].script_mut()
    }

    /// Each script that is driving, with its tank.
    pub fn scripts(&self) -> impl Iterator<Item = (TankId, &Script)> {
        (0..).map(TankId).zip(&self.seats).filter_map(|(tank, seat)| Some((tank, seat.script()?)))
    }

    /// `None` for a tank that no bot drives.
    pub fn route(&self, tank: TankId) -> Option<Route> {
        self.seats.get(tank.index())?.route()
    }

    pub fn insight(&self, tank: TankId, context: &MatchContext, snapshot: &Snapshot) -> Option<Insight> {
        Some(self.seats.get(tank.index())?.insight(snapshot, context))
    }

    pub fn stuck_seconds(&self, tank: TankId) -> f64 {
        self.seats[tank.index()].stuck.seconds()
    }
}
