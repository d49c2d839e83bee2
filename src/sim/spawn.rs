//! Where and how tanks enter play: on open ground, away from enemies, facing room to drive.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use bevy_rapier3d::rapier::prelude::Pose;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::clock::Clock;
use super::physics::{Body, Physics};
use super::shot::Shots;
use super::state::{Spatial, allied};
use super::tank::{Footing, Gun, Identity, NextLife, Vitals};
use super::{Aim, Event, Events, MatchContext, NavMap, Objectives, Rng, Stream, TankId, direction, ride_height};
use crate::content::{Class, Setup};

/// How many places on open ground are tried when no spawn point is safe.
const OPEN_GROUND_TRIES: usize = 48;

/// How many more are tried before a map is taken to be full.
const LAST_TRIES: u32 = 4000;

/// How far ahead, in metres, open ground is still a reason to face that way.
const LONG_RUN: f32 = 24.0;

/// A drop is looked for this many metres to each side of a heading.
const TRACK_SPREAD: f32 = 1.5;

/// How far away a mine must be for a place to be safe, in metres.
const MINE_DISTANCE: f32 = 6.0;

/// A place is no better for being more than this many times the safe distance from everything.
const SAFEST: f32 = 1.5;

/// Tanks that are sent to one place spread out over this many rings round it, each of this many more places.
const RINGS: u32 = 8;
const PLACES_A_RING: u32 = 6;

#[derive(Resource)]
pub struct Spawner {
    rng: Rng,
    /// Whether a tank whose place is taken starts near it. Only in a mission can that be so.
    spreads_out: bool,
}

impl Spawner {
    pub fn new(setup: &Setup) -> Self {
        Self { rng: Stream::Spawning.rng(setup.seed), spreads_out: setup.is_mission() }
    }
}

/// Something to appear away from.
struct Hazard {
    at: Vec2,
    /// The distance that is safe.
    safe: f32,
    /// The distance within which a new tank would overlap it.
    solid: f32,
}

type Spawnable<'a> =
    (&'a TankId, &'a Identity, &'a Body, &'a mut Vitals, &'a mut Gun, &'a mut Footing, &'a mut NextLife);

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn spawn_tanks(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    shots: Res<Shots>,
    objectives: Res<Objectives>,
    mut spawner: ResMut<Spawner>,
    mut physics: Physics,
    mut events: ResMut<Events>,
    mut tanks: Query<Spawnable>,
) {
    let is_due = |vitals: &Vitals| vitals.respawn_at.is_some_and(|at| at <= clock.now);
    if !tanks.iter().any(|(_, _, _, vitals, ..)| is_due(vitals)) {
        return;
    }
    let rules = &context.rules;
    // Staged tanks count from the start, so that the others keep clear of them.
    let mut standing: Vec<(Vec2, Identity)> = tanks
        .iter()
        .filter_map(|(_, &identity, &body, vitals, .., first)| {
            let at = if vitals.alive() {
                physics[body].translation().xz()
            } else {
                first.0.at.filter(|_| is_due(vitals))?.into()
            };
            Some((at, identity))
        })
        .collect();
    let radius = |identity: &Identity| {
        let class = &rules.classes[usize::from(identity.class)];
        class.width.hypot(class.length) / 2.0
    };

    let living = tanks.iter().filter(|(_, _, _, vitals, ..)| vitals.alive());
    let mut taken: Vec<(Vec2, f32)> =
        living.map(|(_, identity, &body, ..)| (physics[body].translation().xz(), radius(identity))).collect();

    // The size of the smallest tank that has found no room.
    let mut too_large = f32::INFINITY;
    for (&tank, identity, &body, mut vitals, mut gun, mut footing, mut first) in &mut tanks {
        if !is_due(&vitals) {
            continue;
        }
        let class = &rules.classes[usize::from(identity.class)];
        let nav = context.arena.nav(identity.class);
        let mut staged = first.0.at.map(Vec2::from);
        if spawner.spreads_out {
            staged = staged.and_then(|at| free_place_near(at, radius(identity), &taken, nav, &context));
        }
        let Some(at) = staged.or_else(|| {
            if radius(identity) >= too_large {
                return None;
            }
            let others = standing.iter().map(|(at, other)| {
                let solid = radius(identity) + radius(other);
                Hazard {
                    at: *at,
                    solid,
                    safe: if allied(identity.team, other.team) { 2.0 * solid } else { rules.spawning.safe_distance },
                }
            });
            let mines = shots.flying.iter().filter(|shot| rules.weapons[usize::from(shot.weapon)].is_laid());
            let mines = mines.map(|mine| Hazard { at: mine.position.xz(), safe: MINE_DISTANCE, solid: 0.0 });
            let props = context.props.all().iter().map(|prop| {
                let solid = radius(identity) + prop.half.xz().length();
                Hazard { at: prop.position.xz(), safe: solid, solid }
            });
            let hazards: Vec<Hazard> = others.chain(mines).chain(props).collect();
            // Where the mode would have it, while there is such a place.
            let suits = |at: Vec2| objectives.suit_a_spawn(identity.team, at);
            let points = context.arena.spawn_points();
            choose_place(points, nav, &hazards, &mut spawner.rng, suits)
                .or_else(|| choose_place(points, nav, &hazards, &mut spawner.rng, |_| true))
        }) else {
            // The map is full. It waits for room.
            too_large = too_large.min(radius(identity));
            vitals.respawn_at = Some(clock.now.after(1.0));
            continue;
        };
        standing.extend(staged.is_none().then_some((at, *identity)));

        taken.push((at, radius(identity)));

        let staging = std::mem::take(&mut first.0);
        let heading = staging.facing.map_or_else(|| open_heading(&context, nav, at), f32::to_radians);
        physics.place(body, resting_pose(&context, class, at, heading));
        *vitals = Vitals {
            life: staging.life.unwrap_or(class.life),
            armour: staging.armour.unwrap_or(class.armour),
            toughness: identity.toughness,
            // A staged tank is where its author wants it, and is there to be shot at.
            shielded_until: if staged.is_some() { clock.now } else { clock.now.after(rules.spawning.shield) },
            ..Vitals::default()
        };
        *footing = Footing::default();
        gun.ammo = staging.ammo.unwrap_or_else(|| rules.weapons.iter().map(|weapon| weapon.ammo).collect());
        gun.aim = Aim { yaw: heading, pitch: 0.0 };
        gun.weapon = 0;
        gun.fired_at = clock.now;
        gun.ready_at = clock.now;
        events.0.push(Event::Spawned { tank });
    }
}

/// A hull standing on the ground at `at`, tilted with it.
pub fn resting_pose(context: &MatchContext, class: &Class, at: Vec2, heading: f32) -> Pose {
    let (height, normal) =
        context.arena.terrain().ground(at).map_or((0.0, Vec3::Y), |ground| (ground.height, ground.normal));
    let rotation = Quat::from_rotation_arc(Vec3::Y, normal) * Quat::from_rotation_y(-heading);
    Pose::from_parts(Vec3::new(at.x, height + ride_height(class) / normal.y.max(0.5), at.y), rotation)
}

/// The open ground nearest to `at` where a tank of this `radius` is clear of props, and of the circles that are `taken`.
fn free_place_near(at: Vec2, radius: f32, taken: &[(Vec2, f32)], nav: &NavMap, context: &MatchContext) -> Option<Vec2> {
    let ring = |ring: u32| {
        let places = (ring * PLACES_A_RING).max(1);
        let distance = ring as f32 * (2.0 * radius + 1.0);
        (0..places).map(move |place| at + direction(TAU * (0.25 + place as f32 / places as f32)) * distance)
    };
    let is_free = |place: &Vec2| {
        taken.iter().all(|&(other, other_radius)| place.distance(other) >= radius + other_radius)
            && context.props.touching(*place, radius).next().is_none()
    };
    (0..=RINGS)
        .flat_map(ring)
        .filter_map(|place| if nav.is_open(place) { Some(place) } else { nav.open_near(place) })
        .find(is_free)
}

/// Any safe spawn point, or else the safest of them and of some places on open ground.
fn choose_place(
    points: &[Vec2],
    nav: &NavMap,
    hazards: &[Hazard],
    rng: &mut Rng,
    suits: impl Fn(Vec2) -> bool,
) -> Option<Vec2> {
    let mut index = Spatial::default();
    index.fill(hazards.iter().map(|hazard| hazard.at.extend(0.0).xzy()).enumerate());
    let range = hazards.iter().map(|hazard| hazard.safe.max(hazard.solid)).fold(0.0, f32::max) * SAFEST;
    // 1 or more is safe, and below 0 overlaps a tank.
    let safety = |at: Vec2| {
        let from = |hazard: &Hazard| (at.distance(hazard.at) - hazard.solid) / (hazard.safe - hazard.solid).max(0.1);
        index.near(at.extend(0.0).xzy(), range).map(|near| from(&hazards[near])).fold(SAFEST, f32::min)
    };
    let mut points: Vec<Vec2> =
        points.iter().filter_map(|&point| nav.open_near(point)).filter(|&at| suits(at)).collect();
    points.shuffle(rng);
    points.iter().copied().find(|&point| safety(point) >= 1.0).or_else(|| {
        let open_ground =
            (0..OPEN_GROUND_TRIES).filter_map(|_| nav.main_area_point(rng.random())).filter(|&at| suits(at));
        let places = points.into_iter().chain(open_ground).map(|at| (safety(at), at));
        let best = places.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 >= 0.0).map(|best| best.1);
        let mut anywhere = (0..LAST_TRIES).filter_map(|_| nav.main_area_point(rng.random()));
        best.or_else(|| anywhere.find(|&at| suits(at) && safety(at) >= 0.0))
    })
}

/// The heading with the most open ground ahead, nearest the map's middle, and least toward a drop.
fn open_heading(context: &MatchContext, nav: &NavMap, at: Vec2) -> f32 {
    let spawning = &context.rules.spawning;
    let worth = |heading: f32| {
        let way = direction(heading);
        let inward = -way.dot(at.normalize_or_zero());
        let danger = spawning.drop_distance - room_before_a_drop(context, at, way, spawning.drop_distance);
        nav.run(at, way, LONG_RUN) + inward * spawning.toward_middle - danger
    };
    let headings = (0..16).map(|step| step as f32 * TAU / 16.0).map(|heading| (worth(heading), heading));
    headings.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, heading)| heading)
}

/// How far a tank can drive along `way` before a track is over the edge, up to `most`.
fn room_before_a_drop(context: &MatchContext, from: Vec2, way: Vec2, most: f32) -> f32 {
    let is_over_the_edge = |metres: &f32| {
        let under = |side: f32| context.arena.terrain().ground(from + way * *metres + way.perp() * side);
        under(-TRACK_SPREAD).is_none() || under(TRACK_SPREAD).is_none()
    };
    (2..most as u32).step_by(2).map(|metres| metres as f32).find(is_over_the_edge).unwrap_or(most)
}
