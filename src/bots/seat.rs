//! One seat: who controls its tank, and all that turns a bot's choices into that tank's command.

use std::mem::discriminant;

use glam::Vec3Swizzles;

use super::contacts::Contact;
use super::gunner::Gunner;
use super::insight::Sensed;
use super::legs::Legs;
use super::mind::Mind;
use super::senses::{Percept, Senses};
use super::stuck::Stuck;
use super::{BrainNode, Ending, Insight, Orders, Route, Script, Target};
use crate::content::{Setup, Skill};
use crate::sim::{MatchContext, Snapshot, Stream, TankCommand, TankId};

/// Where a tank's commands come from. A player, a guest and an agent outside the program all come in by this.
#[derive(Clone, Debug)]
pub enum Controller {
    /// The bot that the match gives the seat.
    Bot,
    /// These orders, carried out as a bot's are: by the same legs, and through the same human aim.
    Orders(Orders),
    /// This very command.
    Command(TankCommand),
}

pub struct Seat {
    tank: TankId,
    skill: Skill,
    controller: Controller,
    /// While another controls the tank, it waits.
    mind: Mind,
    pub senses: Senses,
    pub orders: Orders,
    pub legs: Legs,
    gunner: Gunner,
    pub stuck: Stuck,
}

impl Seat {
    pub fn new(tank: TankId, setup: &Setup, mind: Mind) -> Self {
        Self {
            tank,
            skill: setup.seats[tank.index()].skill,
            controller: Controller::Bot,
            mind,
            senses: Senses::default(),
            orders: Orders::default(),
            legs: Legs::default(),
            gunner: Gunner::new(Stream::Aim(tank).rng(setup.seed)),
            stuck: Stuck::default(),
        }
    }

    /// Whoever takes a tank over starts with no orders, and knows of nothing.
    pub fn control(&mut self, controller: Controller) {
        if discriminant(&controller) != discriminant(&self.controller) {
            self.senses = Senses::default();
            self.orders = Orders::default();
            self.legs = Legs::default();
            self.gunner.stand_down();
        }
        self.controller = controller;
    }

    /// The script that is driving it.
    pub fn script(&self) -> Option<&Script> {
        match (&self.controller, &self.mind) {
            (Controller::Bot, Mind::Script(script)) => Some(script),
            _ => None,
        }
    }

    pub fn script_mut(&mut self) -> Option<&mut Script> {
        match (&self.controller, &mut self.mind) {
            (Controller::Bot, Mind::Script(script)) => Some(script),
            _ => None,
        }
    }

    /// Whether a mind is driving it, that wants to be told of events and messages.
    pub fn is_thinking(&self) -> bool {
        matches!(self.controller, Controller::Bot) && self.mind.thinks()
    }

    /// Whether it needs to know where other tanks are.
    pub fn follows_orders(&self) -> bool {
        self.is_thinking() || matches!(self.controller, Controller::Orders(_))
    }

    /// Brings its orders up to date. Returns the messages that it sends.
    pub fn think(&mut self, is_its_turn: bool, snapshot: &Snapshot, context: &MatchContext) -> Vec<Percept> {
        if !snapshot.tank(self.tank).alive() {
            self.orders = Orders::default();
            return Vec::new();
        }
        match (&self.controller, &mut self.mind) {
            (Controller::Orders(orders), _) => self.orders.clone_from(orders),
            (Controller::Bot, Mind::Native(ai)) if is_its_turn => {
                self.orders.gun.fire = false;
                ai.think(&self.senses, &mut self.orders, context);
                self.senses.percepts.clear();
            }
            (Controller::Bot, Mind::Script(script)) if is_its_turn => {
                self.orders.gun.fire = false;
                self.orders.dash = false;
                return script.think(&mut self.senses, &mut self.orders, context);
            }
            _ => {}
        }
        Vec::new()
    }

    pub fn tell_of_the_end(&mut self, ending: Ending, context: &MatchContext) {
        if let Mind::Script(script) = &mut self.mind {
            script.tell_of_the_end(ending, &mut self.senses, context);
        }
    }

    /// This tick's command.
    pub fn command(&mut self, snapshot: &Snapshot, context: &MatchContext) -> TankCommand {
        let me = snapshot.tank(self.tank);
        let command = if let Controller::Command(command) = self.controller {
            command
        } else if !me.alive() {
            self.gunner.stand_down();
            TankCommand::default()
        } else if self.follows_orders() {
            let (throttle, steer) = self.legs.levers(self.orders.movement, me, snapshot, context);
            let skill = context.rules.skill(self.skill);
            let gun = self.gunner.work(self.orders.gun, skill, me, &self.senses, snapshot, context);
            TankCommand { dash: self.orders.dash, ..TankCommand::new(throttle, steer, gun.aim, gun.fire, gun.weapon) }
        } else {
            TankCommand::new(0.0, 0.0, me.aim, false, me.weapon)
        };
        self.stuck.measure(me, command.throttle != 0 || self.legs.travelling());
        command
    }

    /// `None` unless a mind is driving it.
    pub fn route(&self) -> Option<Route> {
        let doing = match &self.mind {
            _ if !self.is_thinking() => return None,
            Mind::Idle => return None,
            Mind::Native(ai) => ai.name().to_owned(),
            Mind::Script(script) if !script.is_running() => "waiting for a fix".to_owned(),
            Mind::Script(script) => BrainNode::running(&script.brain()).join(" › "),
        };
        Some(Route { corners: self.legs.corners(), doing })
    }

    pub fn insight(&self, snapshot: &Snapshot, context: &MatchContext) -> Insight {
        let me = snapshot.tank(self.tank);
        let nav = context.arena.nav(me.class);
        let sensed = |contact: &Contact| Sensed {
            at: contact.position.xz(),
            visible: contact.visible,
            age: self.senses.now.since(contact.sensed_at),
        };
        Insight {
            corners: self.legs.corners(),
            raw_path: self.legs.cells().iter().map(|&cell| nav.middle(cell)).collect(),
            feelers: self.legs.feelers(me, snapshot, context),
            risks: self.orders.risks.clone(),
            target: match self.orders.gun.target {
                Target::Ahead => None,
                Target::Point(point) => Some(point),
                Target::Tank(id) => self.senses.contact(id).map(|contact| contact.position),
            },
            sensed: self.senses.contacts.iter().map(sensed).collect(),
            ..self.script().map(Script::insight).unwrap_or_default()
        }
    }
}

impl AsMut<Legs> for Seat {
    fn as_mut(&mut self) -> &mut Legs {
        &mut self.legs
    }
}
