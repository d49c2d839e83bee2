//! Every seat of a match, stepped together. Seats act in id order.

use std::cell::LazyCell;
use std::sync::Arc;

use super::legs::Planner;
use super::lua::HeapPool;
use super::mind::Mind;
use super::random_ai::RandomAi;
use super::seat::Seat;
use super::senses::{self, Percept, Things};
use super::{Controller, Insight, Route, Script, ScriptLoader, Turns};
use crate::content::{Driver, Setup};
use crate::sim::{Event, MatchContext, MindSign, Phase, Snapshot, Stream, TankCommand, TankId, Tick};

/// The script that drives a `Human` seat with nobody in it.
pub const STAND_IN: &str = "hrp";

pub struct Drivers {
    /// By tank.
    seats: Vec<Seat>,
    commands: Vec<TankCommand>,
    turns: Turns,
    planner: Planner,
    /// The sender and topic of each message of the latest tick.
    sent: Vec<(TankId, Arc<str>)>,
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
        }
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
        self.perceive(context, snapshot, events);
        self.sense(context, snapshot);
        after(Phase::Sense);

        self.think(context, snapshot);
        after(Phase::Think);

        for (seat, tank) in self.seats.iter_mut().zip(&snapshot.tanks) {
            self.planner.request(&mut seat.legs, &seat.orders, tank, snapshot, context);
        }
        self.planner.search(&mut self.seats, snapshot, context);
        after(Phase::Navigate);

        for (seat, command) in self.seats.iter_mut().zip(&mut self.commands) {
            *command = seat.command(snapshot, context);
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
                if seat.is_thinking() {
                    seat.senses.perceive(percept);
                }
            });
        }
    }

    fn sense(&mut self, context: &MatchContext, snapshot: &Snapshot) {
        let things = LazyCell::new(|| Arc::new(Things::of(snapshot)));
        for (seat, tank) in self.seats.iter_mut().zip(&snapshot.tanks) {
            if self.turns.is_now(tank.id, snapshot.tick) && seat.follows_orders() && tank.alive() {
                seat.senses.update(context.observe(tank), snapshot, Arc::clone(&things));
            }
        }
    }

    fn think(&mut self, context: &MatchContext, snapshot: &Snapshot) {
        let mut messages = Vec::new();
        for (seat, tank) in self.seats.iter_mut().zip(&snapshot.tanks) {
            messages.extend(seat.think(self.turns.is_now(tank.id, snapshot.tick), snapshot, context));
        }
        self.sent.clear();
        for message in messages {
            let Percept::Message { from, ref topic, .. } = message else { continue };
            self.sent.push((from, topic.clone()));
            for (seat, tank) in self.seats.iter_mut().zip(&snapshot.tanks) {
                if tank.id != from && seat.is_thinking() && !tank.is_enemy_of(snapshot.tank(from)) {
                    seat.senses.perceive(message.clone());
                }
            }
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
