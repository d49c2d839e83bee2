//! What a bot knows: what the screen, the radar and the speakers would tell a player in its tank.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};

use super::Bot;
use super::lua::Data;
use super::mind::{Mind, thinks_now};
use crate::content::Mode;
use crate::sim::{BonusState, Cause, Event, Events, Field, Flag, ShotState, Snapshot, Storm, TankId, TankState, Tick};

/// The most percepts kept for one think. A script that sits out thinks loses the oldest.
const MOST_PERCEPTS: usize = 128;

#[derive(Component, Default)]
pub struct Senses {
    pub now: Tick,
    pub end: Tick,
    pub mode: Mode,
    pub me: TankState,
    pub lives: Option<u32>,
    /// Flags and the storm are on every player's radar.
    pub flags: Vec<Flag>,
    pub storm: Option<Storm>,
    /// Nearest first.
    pub contacts: Vec<Contact>,
    /// Other tanks' shots within sighting range, nearest first.
    pub shots: Vec<ShotState>,
    pub bonuses: Vec<BonusState>,
    /// What happened since the last think.
    pub percepts: Vec<Percept>,
}

/// Another tank, as it was last sensed.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub id: TankId,
    pub class: u8,
    pub enemy: bool,
    pub position: Vec3,
    pub velocity: Vec3,
    pub sensed_at: Tick,
    pub visible: bool,
    /// What only the eye can tell, from when it was last seen.
    pub looks: Option<Looks>,
}

#[derive(Clone, Copy, Debug)]
pub struct Looks {
    pub heading: f32,
    pub turret: f32,
    pub life: f32,
    pub armour: f32,
    pub shielded: bool,
    /// The kind of bonus whose boost it shows: the one with the longest to run.
    pub boost: Option<u8>,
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
    mut bots: Query<(&Bot, &Mind, &mut Senses)>,
) {
    for (bot, _, mut senses) in bots.iter_mut().filter(|(_, mind, _)| mind.thinks()) {
        let me = snapshot.tank(bot.tank);
        for event in &events.0 {
            senses.notice(event, me, &field);
        }
        if me.alive() && thinks_now(bot.tank, snapshot.tick) {
            senses.look(me, &snapshot, &field);
        }
    }
}

impl Senses {
    pub fn contact(&self, id: TankId) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    pub fn perceive(&mut self, percept: Percept) {
        if self.percepts.len() == MOST_PERCEPTS {
            self.percepts.remove(0);
        }
        self.percepts.push(percept);
    }

    fn notice(&mut self, event: &Event, me: &TankState, field: &Field) {
        // Every death is on the kill feed.
        if let Event::Died { tank, .. } = *event {
            self.contacts.retain(|contact| contact.id != tank);
        }
        let in_earshot = |from: Vec3| me.alive() && from.distance(me.position) <= field.rules.senses.hearing;
        self.perceive(match *event {
            Event::Damaged { tank, by: Some(by), cause, from, armour, life } if tank == me.id => Percept::Hit {
                by,
                weapon: if let Cause::Weapon(weapon) = cause { Some(weapon) } else { None },
                damage: armour + life,
                from,
            },
            Event::Died { tank, killer, .. } if tank == me.id => Percept::Death { killer },
            Event::Died { tank, killer, .. } if killer == Some(me.id) => Percept::Kill { victim: tank },
            Event::PickedUp { tank, kind, .. } if tank == me.id => Percept::Pickup { kind },
            Event::Fired { tank, weapon, from, .. } if tank != me.id && in_earshot(from) => {
                Percept::Heard { weapon, from }
            }
            _ => return,
        });
    }

    fn look(&mut self, me: &TankState, snapshot: &Snapshot, field: &Field) {
        let (range, now) = (&field.rules.senses, snapshot.tick);
        (self.now, self.end, self.mode, self.storm, self.lives) =
            (now, snapshot.end, snapshot.mode, snapshot.storm, snapshot.lives(me, &field.rules));
        self.flags.clone_from(&snapshot.flags);
        self.me.clone_from(me);
        self.bonuses.clone_from(&snapshot.bonuses);

        let mut earlier = std::mem::take(&mut self.contacts);
        earlier.sort_unstable_by_key(|contact| contact.id);
        for other in snapshot.tanks.iter().filter(|other| other.alive() && other.id != me.id) {
            let known = earlier.binary_search_by_key(&other.id, |contact| contact.id).ok().map(|index| earlier[index]);
            let visible = field.sees(me, other);
            self.contacts.extend(if visible || field.on_radar(me, other) {
                let looks = || Looks {
                    heading: other.heading(),
                    turret: other.aim.yaw,
                    life: other.life,
                    armour: other.armour,
                    shielded: other.shielded,
                    boost: other.boosts.longest(),
                };
                let looks = visible.then(looks).or(known.and_then(|known| known.looks));
                let TankState { id, class, position, velocity, .. } = *other;
                Some(Contact {
                    id,
                    class,
                    enemy: other.is_enemy_of(me),
                    position,
                    velocity,
                    sensed_at: now,
                    visible,
                    looks,
                })
            } else {
                known
                    .filter(|known| now.since(known.sensed_at) <= range.memory)
                    .map(|known| Contact { visible: false, ..known })
            });
        }
        let distance = |position: Vec3| position.xz().distance_squared(me.at());
        self.contacts.sort_by(|a, b| distance(a.position).total_cmp(&distance(b.position)));

        // Whether each is in plain view is worked out only if the script asks.
        self.shots.clear();
        self.shots.extend(
            snapshot
                .shots
                .iter()
                .filter(|shot| shot.owner != me.id && distance(shot.position) <= range.shot_sight.powi(2)),
        );
        self.shots.sort_by(|a, b| distance(a.position).total_cmp(&distance(b.position)));
    }
}
