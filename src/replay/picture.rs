//! What the viewer draws: snapshots, rounded to finer than can be seen, and the events between them.

use glam::Vec3;

use super::tape::Tape;
use crate::session::SCORE_BOUND;
use crate::sim::{Cause, Event, FASTEST, FURTHEST, FlagNews, ShotState, Snapshot, Stats, TankId, TankState, Tick};

/// Steps in a metre, in a metre a second, in a radian, and in a point of life.
const METRE: f32 = 100.0;
const SPEED: f32 = 8.0;
const RADIAN: f32 = 1000.0;
const POINT: f32 = 100.0;

/// A snapshot, and what happened since the one before.
#[derive(Clone, Default)]
pub struct Picture {
    pub snapshot: Snapshot,
    pub events: Vec<(Tick, Event)>,
}

impl Picture {
    /// What is read into: all that never changes in a match, from its first snapshot.
    pub fn blank(first: &Snapshot) -> Self {
        let mut snapshot = Snapshot::default();
        let tank =
            |tank: &TankState| TankState { id: tank.id, class: tank.class, team: tank.team, ..TankState::default() };
        (snapshot.end, snapshot.mode, snapshot.tanks) = (first.end, first.mode, first.tanks.iter().map(tank).collect());
        Self { snapshot, events: Vec::new() }
    }

    /// Whether it could be of the match that began with `first`, on a map with this many bonus `spots`.
    pub fn is_possible(&self, first: &Snapshot, spots: usize) -> bool {
        let Self { snapshot, events } = self;
        let is_sane = |tank: &TankState| {
            tank.position.length() < FURTHEST && tank.velocity.length() < FASTEST && tank.spin.length() < FASTEST
        };
        snapshot.tick <= first.end
            && (snapshot.flags.len(), snapshot.storm.is_some()) == (first.flags.len(), first.storm.is_some())
            && (!first.flags.is_empty() || !events.iter().any(|(_, event)| matches!(event, Event::Flag { .. })))
            && snapshot.tanks.iter().all(is_sane)
            && snapshot
                .bonuses
                .iter()
                .all(|bonus| usize::from(bonus.spot) < spots && bonus.position.length() < FURTHEST)
    }
}

pub fn picture(tape: &mut Tape, Picture { snapshot, events }: &mut Picture) {
    tape.about(("match", 0), |tape| {
        tape.tick(&mut snapshot.tick);
        tape.flag(&mut snapshot.over);
        tape.maybe(&mut snapshot.storm, |tape, storm| {
            tape.point(&mut storm.eye, METRE);
            tape.real(&mut storm.radius, METRE);
            tape.tick(&mut storm.starts);
            tape.tick(&mut storm.closes);
        });
        tape.list(&mut snapshot.flags, |tape, flag| {
            tape.vector(&mut flag.home, METRE);
            tape.vector(&mut flag.position, METRE);
            tape.maybe(&mut flag.carrier, Tape::tank);
            tape.maybe(&mut flag.returns_at, Tape::tick);
        });
        tape.require([0, tape.counts.teams].contains(&snapshot.flags.len()));
    });
    // What changes all the time is kept apart from what seldom does, which then packs to almost nothing.
    for tank in &mut snapshot.tanks {
        tape.about(("motion", tank.id.0.into()), |tape| motion(tape, tank));
    }
    for tank in &mut snapshot.tanks {
        tape.about(("condition", tank.id.0.into()), |tape| condition(tape, tank));
    }
    tape.about(("shots", 0), |tape| {
        tape.list(&mut snapshot.shots, |tape, state| {
            tape.unsigned(&mut state.id);
            tape.about(("shot", state.id), |tape| shot(tape, state));
        });
    });
    tape.about(("boxes", 0), |tape| {
        tape.list(&mut snapshot.bonuses, |tape, bonus| {
            tape.signed(&mut bonus.spot);
            tape.about(("box", bonus.spot.into()), |tape| {
                tape.index(&mut bonus.kind, tape.counts.bonuses);
                tape.vector(&mut bonus.position, METRE);
                tape.rotation(&mut bonus.rotation);
            });
        });
    });
    tape.about(("events", 0), |tape| {
        tape.list_of(events, (Tick(0), EVENTS[0]), |tape, (tick, what)| {
            tape.about(("event's tick", 0), |tape| tape.tick(tick));
            event(tape, what);
        });
    });
}

fn motion(tape: &mut Tape, tank: &mut TankState) {
    tape.drifting(tank.position.as_mut(), METRE);
    tape.rotation(&mut tank.rotation);
    tape.vector(&mut tank.velocity, SPEED);
    tape.real(&mut tank.spin.y, SPEED);
    tape.real(&mut tank.effort, 10.0);
    tape.drifting(std::slice::from_mut(&mut tank.aim.yaw), RADIAN);
    tape.real(&mut tank.aim.pitch, RADIAN);
    let mut distance = tank.stats.distance as f32;
    tape.real(&mut distance, 1.0);
    tank.stats.distance = distance.into();
}

fn condition(tape: &mut Tape, tank: &mut TankState) {
    tape.flag(&mut tank.grounded);
    tape.flag(&mut tank.shielded);
    tape.real(&mut tank.life, POINT);
    tape.real(&mut tank.armour, POINT);
    tape.index(&mut tank.weapon, tape.counts.weapons);
    tape.list(&mut tank.ammo, Tape::signed);
    tape.require(tank.ammo.len() == tape.counts.weapons);
    tape.tick(&mut tank.fired_at);
    tape.tick(&mut tank.ready_at);
    let Stats { score, kills, deaths, falls, shots, hits, bonuses, captures, distance: _ } = &mut tank.stats;
    tape.signed(score);
    tape.require(score.unsigned_abs() < SCORE_BOUND);
    for count in [kills, deaths, falls, shots, hits, bonuses, captures] {
        tape.unsigned(count);
        tape.require(*count < 1 << 30);
    }
    tape.maybe(&mut tank.respawn_at, Tape::tick);
    tape.list(&mut tank.boosts.0, |tape, (kind, until)| {
        tape.index(kind, tape.counts.bonuses);
        tape.tick(until);
    });
}

fn shot(tape: &mut Tape, shot: &mut ShotState) {
    tape.drifting(shot.position.as_mut(), METRE);
    tape.vector(&mut shot.velocity, 2.0);
    tape.tank(&mut shot.owner);
    tape.index(&mut shot.weapon, tape.counts.weapons);
    tape.real(&mut shot.power, 10.0);
    tape.vector(&mut shot.from, 10.0);
    tape.tick(&mut shot.fired_at);
    tape.maybe(&mut shot.target, Tape::tank);
}

const EVENTS: [Event; 8] = {
    let (tank, at, cause) = (TankId(0), Vec3::ZERO, Cause::Fall);
    [
        Event::Fired { tank, weapon: 0, from: at, direction: at },
        Event::Impact { weapon: 0, at, normal: at },
        Event::Damaged { tank, by: None, cause, from: at, armour: 0.0, life: 0.0 },
        Event::Died { tank, killer: None, cause, at },
        Event::Spawned { tank },
        Event::PickedUp { tank, kind: 0, at },
        Event::Rammed { at },
        Event::Flag { team: 0, news: FlagNews::Taken, tank: None },
    ]
};

fn event(tape: &mut Tape, event: &mut Event) {
    let place = |tape: &mut Tape, at: &mut Vec3| tape.about(("event's place", 0), |tape| tape.vector(at, 10.0));
    let way = |tape: &mut Tape, direction: &mut Vec3| {
        tape.vector(direction, 60.0);
        *direction = direction.normalize_or(Vec3::Y);
    };
    tape.about(("event's kind", 0), |tape| tape.variant(event, &EVENTS));
    let kind = EVENTS.iter().position(|blank| std::mem::discriminant(blank) == std::mem::discriminant(event));
    tape.about(("event", kind.unwrap_or(0) as u32), |tape| match event {
        Event::Fired { tank, weapon, from, direction } => {
            tape.tank(tank);
            tape.index(weapon, tape.counts.weapons);
            place(tape, from);
            way(tape, direction);
        }
        Event::Impact { weapon, at, normal } => {
            tape.index(weapon, tape.counts.weapons);
            place(tape, at);
            way(tape, normal);
        }
        Event::Damaged { tank, by, cause: how, from, armour, life } => {
            tape.tank(tank);
            place(tape, from);
            tape.real(armour, POINT);
            tape.real(life, POINT);
            tape.maybe(by, Tape::tank);
            cause(tape, how);
        }
        Event::Died { tank, killer, cause: how, at } => {
            tape.tank(tank);
            place(tape, at);
            tape.maybe(killer, Tape::tank);
            cause(tape, how);
        }
        Event::Spawned { tank } => tape.tank(tank),
        Event::PickedUp { tank, kind, at } => {
            tape.tank(tank);
            tape.index(kind, tape.counts.bonuses);
            place(tape, at);
        }
        Event::Rammed { at } => place(tape, at),
        Event::Flag { team, news, tank } => {
            tape.index(team, tape.counts.teams);
            tape.variant(news, &[FlagNews::Taken, FlagNews::Dropped, FlagNews::Returned, FlagNews::Captured]);
            tape.maybe(tank, Tape::tank);
        }
    });
}

fn cause(tape: &mut Tape, cause: &mut Cause) {
    tape.variant(cause, &[Cause::Weapon(0), Cause::Fall, Cause::Ram, Cause::Storm]);
    if let Cause::Weapon(weapon) = cause {
        tape.index(weapon, tape.counts.weapons);
    }
}
