//! What a bot knows: what the screen, the radar and the speakers would tell a player in its tank.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::contacts::{self, Contact};
use super::data::Data;
use crate::content::{Mode, Rules};
use crate::sim::{
    Announcement, BonusState, Cause, Event, Mark, MatchContext, Objectives, Observation, ShotState, Side, Snapshot,
    TankId, TankState, Tick,
};

/// The most percepts kept for one think. A script that sits out thinks loses the oldest, sounds first.
const MOST_PERCEPTS: usize = 128;

#[derive(Default)]
pub struct Senses {
    pub now: Tick,
    pub end: Tick,
    pub mode: Mode,
    pub me: TankState,
    pub lives: Option<u32>,

    /// Nearest first.
    pub contacts: Vec<Contact>,
    pub things: Arc<Things>,
    /// What happened since the last think.
    pub percepts: Vec<Percept>,
}

/// What lay about the map in one tick. The bots that think in that tick share it.
#[derive(Default)]
pub struct Things {
    pub objectives: Objectives,
    pub bonuses: Vec<BonusState>,
    pub announcements: Vec<Announcement>,
    /// Each with where it is now.
    pub marks: Vec<(Mark, Vec2)>,
    /// Every one, so read it through [`Senses::shots`].
    shots: Vec<ShotState>,
}

#[derive(Clone, Debug)]
pub enum Percept {
    Hit {
        by: TankId,
        weapon: Option<u8>,
        damage: f32,
        from: Vec3,
        side: Side,
    },
    /// A shot glanced off this tank.
    Bounce {
        by: TankId,
        weapon: u8,
        side: Side,
    },
    /// This tank hit an enemy. `damage` is `None` if the shot glanced off.
    Struck {
        tank: TankId,
        weapon: Option<u8>,
        damage: Option<f32>,
        side: Side,
    },
    Assist {
        victim: TankId,
    },
    Kill {
        victim: TankId,
    },
    Death {
        killer: Option<TankId>,
    },
    Pickup {
        kind: u8,
    },
    Heard {
        weapon: u8,
        from: Vec3,
    },
    Message {
        from: TankId,
        topic: Arc<str>,
        data: Arc<Data>,
    },
}

impl Percept {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Hit { .. } => "hit",
            Self::Bounce { .. } => "bounce",
            Self::Struck { .. } => "struck",
            Self::Kill { .. } => "kill",
            Self::Assist { .. } => "assist",
            Self::Death { .. } => "death",
            Self::Pickup { .. } => "pickup",
            Self::Heard { .. } => "heard",
            Self::Message { .. } => "message",
        }
    }
}

/// Gives `perceive` each tank that notices `event`, and what it notices.
pub fn tell(event: &Event, snapshot: &Snapshot, context: &MatchContext, mut perceive: impl FnMut(TankId, Percept)) {
    match *event {
        Event::Damaged { tank, by: Some(by), cause, from, armour, life, side, .. } => {
            let weapon = if let Cause::Weapon(weapon) = cause { Some(weapon) } else { None };
            perceive(tank, Percept::Hit { by, weapon, damage: armour + life, from, side });
            if snapshot.tank(tank).is_enemy_of(snapshot.tank(by)) {
                perceive(by, Percept::Struck { tank, weapon, damage: Some(armour + life), side });
            }
        }
        Event::Bounced { tank, by, weapon, side, .. } => {
            perceive(tank, Percept::Bounce { by, weapon, side });
            if snapshot.tank(tank).is_enemy_of(snapshot.tank(by)) {
                perceive(by, Percept::Struck { tank, weapon: Some(weapon), damage: None, side });
            }
        }
        Event::Assisted { tank, victim } => perceive(tank, Percept::Assist { victim }),
        Event::Died { tank, killer, .. } => {
            perceive(tank, Percept::Death { killer });
            if let Some(killer) = killer.filter(|&killer| killer != tank) {
                perceive(killer, Percept::Kill { victim: tank });
            }
        }
        Event::PickedUp { tank, kind, .. } => perceive(tank, Percept::Pickup { kind }),
        Event::Fired { tank, weapon, from, .. } => {
            for hearer in context.hearers(snapshot, from).filter(|other| other.id != tank) {
                perceive(hearer.id, Percept::Heard { weapon, from });
            }
        }
        _ => {}
    }
}

impl Things {
    pub fn of(snapshot: &Snapshot) -> Self {
        Self {
            objectives: snapshot.objectives.clone(),
            bonuses: snapshot.bonuses.clone(),
            announcements: snapshot.announcements.clone(),
            marks: snapshot
                .board
                .marks
                .iter()
                .filter_map(|mark| Some((mark.clone(), snapshot.place_of(mark)?)))
                .collect(),
            shots: snapshot.shots.clone(),
        }
    }
}

impl Senses {
    /// Brings it up to date, for a think.
    pub fn update(&mut self, observation: Observation, snapshot: &Snapshot, things: Arc<Things>) {
        self.now = snapshot.tick;
        self.end = snapshot.end;
        self.mode = snapshot.mode;
        self.lives = snapshot.lives(observation.viewer, &observation.context.rules);
        self.things = things;
        self.me.clone_from(observation.viewer);
        self.contacts = contacts::update(&self.contacts, observation, snapshot);
    }

    pub fn contact(&self, id: TankId) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    pub fn perceive(&mut self, percept: Percept) {
        if self.percepts.len() == MOST_PERCEPTS {
            // The din of a great battle, or the chatter of a team, must not push out news of the tank itself.
            let worth = |percept: &Percept| match percept {
                Percept::Heard { .. } => 0,
                Percept::Message { .. } | Percept::Bounce { .. } | Percept::Struck { .. } => 1,
                Percept::Hit { .. } | Percept::Assist { .. } | Percept::Kill { .. } | Percept::Pickup { .. } => 2,
                Percept::Death { .. } => 3,
            };
            let least = (0..MOST_PERCEPTS).min_by_key(|&index| worth(&self.percepts[index]));
            self.percepts.remove(least.unwrap_or(0));
        }
        self.percepts.push(percept);
    }

    /// The mines that it has laid and that still lie in wait, oldest first.
    pub fn own_mines<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a ShotState> {
        self.things
            .shots
            .iter()
            .filter(|shot| shot.owner == self.me.id && rules.weapons[usize::from(shot.weapon)].is_laid())
    }

    /// Other tanks' shots within sighting range, nearest first. Some may be behind cover.
    pub fn shots(&self, context: &MatchContext) -> Vec<&ShotState> {
        let distance = |shot: &ShotState| shot.position.xz().distance_squared(self.me.at());
        let in_range = |shot: &&ShotState| context.observe(&self.me).is_near_shot(shot);
        let mut shots: Vec<&ShotState> = self.things.shots.iter().filter(in_range).collect();
        shots.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        shots
    }
}
