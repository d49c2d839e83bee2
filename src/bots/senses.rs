//! What a bot knows: what the screen, the radar and the speakers would tell a player in its tank.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};

use super::contacts::{self, Contact};
use super::lua::Data;
use super::mind::{Mind, Turns};
use super::{Bot, Bots};
use crate::content::{Mode, Rules};
use crate::sim::{BonusState, Cause, Event, Events, Field, Flag, ShotState, Snapshot, Storm, TankId, TankState, Tick};

/// The most percepts kept for one think. A script that sits out thinks loses the oldest, sounds first.
const MOST_PERCEPTS: usize = 128;

#[derive(Component, Default)]
pub struct Senses {
    pub now: Tick,
    pub end: Tick,
    pub mode: Mode,
    pub me: TankState,
    pub lives: Option<u32>,
    pub storm: Option<Storm>,
    /// Nearest first.
    pub contacts: Vec<Contact>,
    pub things: Arc<Things>,
    /// What happened since the last think.
    pub percepts: Vec<Percept>,
}

/// What lay about the map in one tick. The bots that think in that tick share it.
#[derive(Default)]
pub struct Things {
    pub flags: Vec<Flag>,
    pub bonuses: Vec<BonusState>,
    /// Every one, so read it through [`Senses::shots`].
    shots: Vec<ShotState>,
}

#[derive(Clone, Debug)]
pub enum Percept {
    Hit { by: TankId, weapon: Option<u8>, damage: f32, from: Vec3 },
    Kill { victim: TankId },
    Death { killer: Option<TankId> },
    Pickup { kind: u8 },
    Heard { weapon: u8, from: Vec3 },
    Message { from: TankId, topic: Arc<str>, data: Arc<Data> },
}

pub fn sense(
    field: Res<Field>,
    snapshot: Res<Snapshot>,
    events: Res<Events>,
    seats: Res<Bots>,
    turns: Res<Turns>,
    mut bots: Query<(&Bot, &Mind, &mut Senses)>,
) {
    for event in &events.0 {
        // Every death is on the kill feed.
        if let Event::Died { tank, .. } = *event {
            bots.iter_mut().for_each(|(.., mut senses)| senses.contacts.retain(|contact| contact.id != tank));
        }
        tell(event, &snapshot, &field, |tank, percept| {
            if let Ok((_, mind, mut senses)) = bots.get_mut(seats.0[tank.index()])
                && mind.thinks()
            {
                senses.perceive(percept);
            }
        });
    }
    let (flags, bonuses, shots) = (snapshot.flags.clone(), snapshot.bonuses.clone(), snapshot.shots.clone());
    let things = Arc::new(Things { flags, bonuses, shots });
    for (bot, mind, mut senses) in &mut bots {
        let me = snapshot.tank(bot.tank);
        if turns.is_now(bot.tank, snapshot.tick) && mind.thinks() && me.alive() {
            (senses.now, senses.end, senses.mode) = (snapshot.tick, snapshot.end, snapshot.mode);
            (senses.storm, senses.lives) = (snapshot.storm, snapshot.lives(me, &field.rules));
            senses.things.clone_from(&things);
            senses.me.clone_from(me);
            senses.contacts = contacts::update(&senses.contacts, me, &snapshot, &field);
        }
    }
}

/// Gives `perceive` each tank that notices `event`, and what it notices.
fn tell(event: &Event, snapshot: &Snapshot, field: &Field, mut perceive: impl FnMut(TankId, Percept)) {
    match *event {
        Event::Damaged { tank, by: Some(by), cause, from, armour, life } => {
            let weapon = if let Cause::Weapon(weapon) = cause { Some(weapon) } else { None };
            perceive(tank, Percept::Hit { by, weapon, damage: armour + life, from });
        }
        Event::Died { tank, killer, .. } => {
            perceive(tank, Percept::Death { killer });
            if let Some(killer) = killer.filter(|&killer| killer != tank) {
                perceive(killer, Percept::Kill { victim: tank });
            }
        }
        Event::PickedUp { tank, kind, .. } => perceive(tank, Percept::Pickup { kind }),
        Event::Fired { tank, weapon, from, .. } => {
            for hearer in snapshot.tanks_near(from, field.rules.senses.hearing).filter(|other| other.id != tank) {
                perceive(hearer.id, Percept::Heard { weapon, from });
            }
        }
        _ => {}
    }
}

impl Senses {
    pub fn contact(&self, id: TankId) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    pub fn perceive(&mut self, percept: Percept) {
        if self.percepts.len() == MOST_PERCEPTS {
            // The din of a great battle, or the chatter of a team, must not push out news of the tank itself.
            let worth = |percept: &Percept| match percept {
                Percept::Heard { .. } => 0,
                Percept::Message { .. } => 1,
                Percept::Hit { .. } | Percept::Kill { .. } | Percept::Pickup { .. } => 2,
                Percept::Death { .. } => 3,
            };
            let least = (0..MOST_PERCEPTS).min_by_key(|&index| worth(&self.percepts[index]));
            self.percepts.remove(least.unwrap_or(0));
        }
        self.percepts.push(percept);
    }

    /// Other tanks' shots within sighting range, nearest first. Some may be behind cover.
    pub fn shots(&self, rules: &Rules) -> Vec<&ShotState> {
        let distance = |shot: &ShotState| shot.position.xz().distance_squared(self.me.at());
        let in_range =
            |shot: &&ShotState| shot.owner != self.me.id && distance(shot) <= rules.senses.shot_sight.powi(2);
        let mut shots: Vec<&ShotState> = self.things.shots.iter().filter(in_range).collect();
        shots.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        shots
    }
}
