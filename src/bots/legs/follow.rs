//! Working the levers of a vehicle that cannot stop or turn at once.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{FloatExt, Vec2};

use super::chassis::{CREEP, Chassis};
use super::course::Wish;
use super::surroundings::Surroundings;
use crate::sim::{direction, turn_between};

/// It steers fully when it is this far off its heading, in radians.
const FULL_LOCK: f32 = 0.35;

/// Further off its heading than the first of these, in radians, it may back as it turns. Beyond the second it prefers to.
const ABEAM: f32 = 1.3;
const ASTERN: f32 = 2.1;

/// With less grip than this, it takes too long to undo the speed that backing gives it.
const FIRM: f32 = 0.4;

/// It starts to back only with this many metres behind it, and counts as backing from this many metres a second.
const BACKING_ROOM: f32 = 1.5;
const ROLLING: f32 = 0.5;

/// It looks for a drop at steps of this many metres, and stops this far short of one.
const DROP_STRIDE: f32 = 1.0;
const DROP_GAP: f32 = 1.5;

/// It looks no further than this, in metres.
const FURTHEST_LOOK: f32 = 40.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Gear {
    Forward,
    Reverse,
}

/// The throttle and steer that grant a wish.
pub(super) fn levers(wish: Wish, around: Surroundings, gear: Gear) -> (f32, f32) {
    let Surroundings { me, nav, context, .. } = around;
    let chassis = Chassis::at(me.at(), around);
    let (facing, sign) = if gear == Gear::Forward { (me.heading(), 1.0) } else { (me.heading() + PI, -1.0) };
    let error = turn_between(facing, wish.heading);
    let mut speed = wish.speed;
    if error.abs() > FULL_LOCK {
        let look = chassis.stopping_distance(chassis.top_speed).min(FURTHEST_LOOK);
        let room = |heading: f32| nav.room(me.at(), direction(heading), look, me.class(&context.rules).length);
        let ahead = room(facing);
        let behind = if error.abs() > ABEAM { room(facing + PI) } else { 0.0 };
        // It keeps to the gear that it is in, so that a change of mind does not leave it shuffling on the spot.
        let backs = match me.speed() * sign {
            rolling if rolling < -ROLLING => behind > 0.0,
            _ => behind >= BACKING_ROOM && (error.abs() > ASTERN && chassis.grip >= FIRM || ahead < BACKING_ROOM),
        };
        let (way, room, off) = if backs { (-1.0, behind, PI - error.abs()) } else { (1.0, ahead, error.abs()) };
        // Slow enough to turn inside the goal rather than circle it, and to stop short of what is in the way.
        let circling = chassis.circling_speed(wish.distance / (2.0 * off.min(FRAC_PI_2).sin()).max(0.1));
        let eagerness = (1.0 - (off - FULL_LOCK) / (FRAC_PI_2 - FULL_LOCK)).clamp(0.0, 1.0);
        let in_time = chassis.braking_speed(room, CREEP * eagerness.powi(2));
        speed = way * speed.min(circling).min(CREEP.lerp(chassis.top_speed, eagerness)).min(in_time);
    }
    (short_of_a_drop(sign * speed, chassis, around) / chassis.top_speed, (error / FULL_LOCK).clamp(-1.0, 1.0))
}

/// `speed`, or less if the tank could not stop before a drop that it is rolling toward.
fn short_of_a_drop(speed: f32, chassis: Chassis, around: Surroundings) -> f32 {
    let Surroundings { me, nav, .. } = around;
    let (way, pace) = me.level_velocity().normalize_and_length();
    let look = (chassis.stopping_distance(pace) + DROP_GAP + DROP_STRIDE).min(FURTHEST_LOOK);
    // Open ground is well clear of every drop.
    let open = nav.run(me.at(), way, look);
    if open >= look || pace < 0.1 {
        return speed;
    }
    let drop = std::iter::successors(Some(open), |metres| Some(metres + DROP_STRIDE))
        .take_while(|&metres| metres <= look)
        .find(|&metres| is_drop(me.at() + way * metres, around));
    drop.map_or(speed, |metres| {
        let most = chassis.braking_speed(metres - DROP_GAP, 0.0);
        if me.speed() > 0.0 { speed.min(most) } else { speed.max(-most) }
    })
}

pub(super) fn is_drop(point: Vec2, around: Surroundings) -> bool {
    around.context.arena.terrain().ground(point).is_none()
}
