//! What a tank knows as a fixed list of numbers from -1 to 1, seen from its hull, for a network to read.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::landmarks::{Landmark, shots_in_sight};
use crate::bots::{Contact, Facts, Percept};
use crate::sim::direction;

/// What counts as 1: metres to a thing and along a ray, metres a second of a tank and of a shot, and seconds.
const FAR: f32 = 100.0;
const RAY_LENGTH: f32 = 16.0;
const FAST: f32 = 25.0;
const FAST_SHOT: f32 = 100.0;
const LONG: f32 = 5.0;

const RAYS: [&str; 8] =
    ["ahead", "ahead_right", "right", "behind_right", "behind", "behind_left", "left", "ahead_left"];

/// Gives `put` each number, with the two parts of its name.
pub fn describe(facts: Facts, put: impl FnMut(&str, &str, f32)) {
    let ahead = direction(facts.senses.me.heading());
    let mut writer = Writer { facts, ahead, put };
    writer.own_state();
    for (landmark, name) in Landmark::ALL {
        writer.place(name, landmark.place(facts));
        if landmark.rank().is_some() {
            writer.tank(name, landmark.contact(facts));
        }
    }
    let shot = shots_in_sight(facts).next();
    writer.place("shot", shot.map(|shot| shot.position));
    writer.way("shot", ["speed_ahead", "speed_right"], shot.map_or(Vec2::ZERO, |shot| shot.velocity.xz() / FAST_SHOT));

    let me = &facts.senses.me;
    for (step, name) in (0u8..).zip(RAYS) {
        let way = direction(me.heading() + f32::from(step) * TAU / RAYS.len() as f32);
        writer.add("room", name, facts.context.arena.nav(me.class).room(me.at(), way, RAY_LENGTH, 0.0) / RAY_LENGTH);
    }
}

struct Writer<'a, F> {
    facts: Facts<'a>,
    ahead: Vec2,
    put: F,
}

impl<F: FnMut(&str, &str, f32)> Writer<'_, F> {
    fn add(&mut self, owner: &str, name: &str, value: impl Into<f32>) {
        let value = value.into();
        (self.put)(owner, name, if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) });
    }

    fn way(&mut self, owner: &str, [ahead, right]: [&str; 2], way: Vec2) {
        self.add(owner, ahead, way.dot(self.ahead));
        self.add(owner, right, way.dot(self.ahead.perp()));
    }

    fn own_state(&mut self) {
        let Facts { senses, context, .. } = self.facts;
        let me = &senses.me;
        let class = me.class(&context.rules);
        let place = me.at() / context.arena.terrain().size() * 2.0;
        self.add("own", "alive", me.alive());
        self.add("own", "life", me.life / class.life);
        self.add("own", "armour", me.armour / class.max_armour);
        self.add("own", "shielded", me.shielded);
        self.add("own", "was_hit", senses.percepts.iter().any(|percept| matches!(percept, Percept::Hit { .. })));
        self.add("own", "reloading", me.ready_at.since(senses.now) / LONG);
        self.add("own", "dash_in", me.dash_wait(senses.now, &context.rules) / LONG);
        self.add("own", "time_left", senses.end.since(senses.now) / senses.end.seconds() as f32);
        self.add("own", "x", place.x);
        self.add("own", "z", place.y);
        self.way("own", ["north_ahead", "north_right"], direction(0.0));
        self.way("own", ["turret_ahead", "turret_right"], direction(me.aim.yaw));
        self.way("own", ["speed_ahead", "speed_right"], me.velocity.xz() / FAST);
        for ((index, weapon), &rounds) in (0..).zip(&class.weapons).zip(&me.ammo) {
            self.add("rounds", &weapon.name, f32::from(rounds) / f32::from(weapon.max_ammo));
            self.add("holding", &weapon.name, me.weapon == index);
        }
    }

    fn place(&mut self, owner: &str, place: Option<Vec3>) {
        let offset = place.map_or(Vec2::ZERO, |place| place.xz() - self.facts.senses.me.at());
        self.add(owner, "known", place.is_some());
        self.way(owner, ["ahead", "right"], offset.normalize_or_zero());
        self.add(owner, "distance", offset.length() / FAR);
    }

    fn tank(&mut self, owner: &str, contact: Option<&Contact>) {
        let me = self.facts.senses.me.at();
        let looks = contact.and_then(|known| {
            let class = &self.facts.context.rules.classes[usize::from(known.class)];
            let looks = known.looks?;
            let toward_me = (me - known.position.xz()).normalize_or_zero();
            let [facing, aiming] = [looks.heading, looks.turret].map(|angle| direction(angle).dot(toward_me));
            Some([looks.life / class.life, looks.armour / class.max_armour, facing, aiming])
        });
        self.add(owner, "visible", contact.is_some_and(|known| known.visible));
        self.way(owner, ["speed_ahead", "speed_right"], contact.map_or(Vec2::ZERO, |known| known.velocity.xz() / FAST));
        for (name, value) in ["life", "armour", "facing", "aiming"].into_iter().zip(looks.unwrap_or_default()) {
            self.add(owner, name, value);
        }
    }
}
