//! Snapshots as version 1 stored them and hashed them, field by field. Released replays hold these, so none of it
//! may change.

use xxhash_rust::xxh3::Xxh3;

use super::DeltaCodec;
use crate::content::Rules;
use crate::sim::{
    COUNT_BOUND, Coder, Event, Flag, Objective, Outcome, SCORE_BOUND, ShotState, Snapshot, Stats, Storm, TankState,
    Tick,
};

/// Steps in a metre, in a metre a second, in a radian, and in a point of life.
const METRE: f32 = 100.0;
const SPEED: f32 = 8.0;
const RADIAN: f32 = 1000.0;
const POINT: f32 = 100.0;

pub(super) fn read_snapshot(codec: &mut DeltaCodec, snapshot: &mut Snapshot) {
    codec.about(("match", 0), |codec| whole_match(codec, snapshot));
    // What changes all the time is kept apart from what seldom does, which then packs to almost nothing.
    for tank in &mut snapshot.tanks {
        codec.about(("motion", tank.id.0.into()), |codec| motion(codec, tank));
    }
    for tank in &mut snapshot.tanks {
        codec.about(("condition", tank.id.0.into()), |codec| condition(codec, tank));
    }
    codec.about(("shots", 0), |codec| {
        codec.list(&mut snapshot.shots, |codec, state| {
            codec.unsigned(&mut state.id);
            codec.about(("shot", state.id), |codec| shot(codec, state));
        });
    });
    codec.about(("boxes", 0), |codec| {
        codec.list(&mut snapshot.bonuses, |codec, bonus| {
            codec.signed(&mut bonus.spot);
            codec.about(("box", bonus.spot.into()), |codec| {
                codec.index(&mut bonus.kind, codec.counts.bonuses);
                codec.vector(&mut bonus.position, METRE);
                codec.rotation(&mut bonus.rotation);
            });
        });
    });
}

fn whole_match(codec: &mut DeltaCodec, snapshot: &mut Snapshot) {
    let mut is_over = false;
    let mut storm: Option<Storm> = None;
    let mut flags: Vec<Flag> = Vec::new();
    codec.tick(&mut snapshot.tick);
    codec.flag(&mut is_over);
    codec.maybe(&mut storm, |codec, storm| {
        codec.point(&mut storm.eye, METRE);
        codec.real(&mut storm.radius, METRE);
        codec.tick(&mut storm.starts);
        codec.tick(&mut storm.closes);
    });
    codec.list(&mut flags, |codec, flag| {
        codec.vector(&mut flag.home, METRE);
        codec.vector(&mut flag.position, METRE);
        codec.maybe(&mut flag.carrier, DeltaCodec::tank);
        codec.maybe(&mut flag.returns_at, DeltaCodec::tick);
    });
    let flags = (0..=u16::MAX).zip(flags).map(|(team, flag)| Objective::Flag(Flag { team, ..flag }));
    snapshot.objectives.all = flags.chain(storm.map(Objective::Storm)).collect();
    snapshot.outcome = match is_over {
        false => None,
        true if snapshot.tick >= snapshot.end => Some(Outcome::TimeUp),
        true if storm.is_some() => Some(Outcome::OneLeftStanding),
        true => Some(Outcome::ScoreLimit),
    };
}

fn motion(codec: &mut DeltaCodec, tank: &mut TankState) {
    codec.drifting(tank.position.as_mut(), METRE);
    codec.rotation(&mut tank.rotation);
    codec.vector(&mut tank.velocity, SPEED);
    codec.real(&mut tank.spin.y, SPEED);
    codec.real(&mut tank.effort, 10.0);
    codec.drifting(std::slice::from_mut(&mut tank.aim.yaw), RADIAN);
    codec.real(&mut tank.aim.pitch, RADIAN);
    let mut distance = tank.stats.distance as f32;
    codec.real(&mut distance, 1.0);
    tank.stats.distance = distance.into();
}

fn condition(codec: &mut DeltaCodec, tank: &mut TankState) {
    codec.flag(&mut tank.grounded);
    codec.flag(&mut tank.shielded);
    codec.real(&mut tank.life, POINT);
    codec.real(&mut tank.armour, POINT);
    codec.index(&mut tank.weapon, codec.counts.weapons);
    codec.list(&mut tank.ammo, DeltaCodec::signed);
    codec.require(tank.ammo.len() == codec.counts.weapons);
    codec.tick(&mut tank.fired_at);
    codec.tick(&mut tank.ready_at);
    let Stats { score, kills, deaths, falls, shots, hits, bonuses, captures, .. } = &mut tank.stats;
    codec.signed(score);
    codec.require(score.unsigned_abs() < SCORE_BOUND);
    for count in [kills, deaths, falls, shots, hits, bonuses, captures] {
        codec.unsigned(count);
        codec.require(*count < COUNT_BOUND);
    }
    codec.maybe(&mut tank.respawn_at, DeltaCodec::tick);
    codec.list(&mut tank.boosts.timed, |codec, (kind, until)| {
        codec.index(kind, codec.counts.bonuses);
        codec.tick(until);
    });
}

fn shot(codec: &mut DeltaCodec, shot: &mut ShotState) {
    codec.drifting(shot.position.as_mut(), METRE);
    codec.vector(&mut shot.velocity, 2.0);
    codec.tank(&mut shot.owner);
    codec.index(&mut shot.weapon, codec.counts.weapons);
    codec.real(&mut shot.power, 10.0);
    codec.vector(&mut shot.from, 10.0);
    codec.tick(&mut shot.fired_at);
    codec.maybe(&mut shot.target, DeltaCodec::tank);
}

pub fn hash(snapshot: &Snapshot) -> u64 {
    let mut hash = Xxh3::new();
    let mut feed = |integers: &[u32], floats: &[&[f32]]| {
        let words =
            integers.iter().copied().chain(floats.iter().flat_map(|floats| floats.iter().map(|float| float.to_bits())));
        for word in words {
            hash.update(&word.to_le_bytes());
        }
    };
    feed(&[snapshot.tick.0, snapshot.tanks.len() as u32, snapshot.shots.len() as u32], &[]);
    for tank in &snapshot.tanks {
        let stats = &tank.stats;
        let respawn_at = tank.respawn_at.map_or(u32::MAX, |tick| tick.0);
        feed(
            &[tank.class.into(), tank.weapon.into(), tank.shielded.into(), respawn_at, tank.ready_at.0],
            &[tank.position.as_ref(), tank.rotation.as_ref(), tank.velocity.as_ref(), tank.spin.as_ref()],
        );
        feed(
            &[
                stats.score as u32,
                stats.kills,
                stats.deaths,
                stats.falls,
                stats.shots,
                stats.hits,
                stats.bonuses,
                stats.captures,
            ],
            &[&[tank.aim.yaw, tank.aim.pitch, tank.life, tank.armour, stats.distance as f32]],
        );
        for &rounds in &tank.ammo {
            feed(&[rounds.into()], &[]);
        }
        for &(kind, until) in &tank.boosts.timed {
            feed(&[kind.into(), until.0], &[]);
        }
    }
    for flag in snapshot.objectives.flags() {
        feed(
            &[flag.carrier.map_or(u32::MAX, |tank| tank.0.into()), flag.returns_at.map_or(0, |tick| tick.0)],
            &[flag.position.as_ref()],
        );
    }
    if let Some(storm) = snapshot.objectives.storm() {
        feed(&[], &[storm.eye.as_ref(), &[storm.radius]]);
    }
    for shot in &snapshot.shots {
        feed(
            &[shot.id, shot.owner.0.into(), shot.weapon.into(), shot.fired_at.0],
            &[shot.position.as_ref(), shot.velocity.as_ref(), &[shot.power]],
        );
    }
    for bonus in &snapshot.bonuses {
        feed(&[bonus.spot.into()], &[bonus.position.as_ref(), bonus.rotation.as_ref()]);
    }
    hash.digest()
}

/// Takes out of `rules` what version 1 did not have, and so could not store.
pub fn restrict(rules: &mut Rules) {
    rules.sides.front = 1.0;
    rules.sides.side = 1.0;
    rules.sides.rear = 1.0;
    rules.sides.top = 1.0;
    rules.stars.most = 0;
    rules.dash.lasts = 0.0;
    rules.scoring.assist = 0;
    rules.survival.kills_for_a_life = 0;
    rules.props.wreck_lasts = 0.0;
    rules.flags.carrier_speed = 1.0;
    rules.spawning.toward_middle = 1.0;
    rules.spawning.drop_distance = 0.0;
}

/// Works out the side and the distance of each hit, which version 1 did not store, from the snapshot after it.
pub fn complete_hits(events: &mut [(Tick, Event)], snapshot: &Snapshot, rules: &Rules) {
    for (_, event) in events {
        if let Event::Damaged { tank, by: Some(by), from, side, distance, .. } = event {
            *side = snapshot.tank(*tank).side_toward(*from, rules);
            *distance = snapshot.tank(*tank).position.distance(snapshot.tank(*by).position);
        }
    }
}
