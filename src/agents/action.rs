//! One step's choices for a tank, and the orders that they come to.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::Deserialize;

use super::landmarks::Landmark;
use crate::bots::{Facts, GunOrders, Movement, Orders, Target};
use crate::files::text::{same_name, suggestion};
use crate::sim::{TankId, direction};

/// In metres: how far a tank backs off at a time, how far a bearing is aimed along, and the furthest place.
const RETREAT: f32 = 20.0;
const AIMED_RANGE: f32 = 30.0;
const FURTHEST: f32 = 1e5;

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    /// Throttle and steer.
    drive: Option<[f32; 2]>,
    go_to: Option<[f32; 2]>,
    toward: Option<Landmark>,
    away_from: Option<Landmark>,
    /// Degrees to the right of the hull.
    aim: Option<f32>,
    aim_at: Option<[f32; 2]>,
    aim_at_tank: Option<u16>,
    aim_toward: Option<Landmark>,
    weapon: Option<String>,
    #[serde(default)]
    fire: bool,
    #[serde(default)]
    dash: bool,
}

impl Action {
    /// A weapon stays chosen until another is named.
    pub fn replace_with(&mut self, next: Self) {
        *self = Self { weapon: next.weapon.or(self.weapon.take()), ..next };
    }

    /// A fault starts with the field that it is in.
    pub fn orders(&self, facts: Facts) -> Result<Orders, String> {
        let gun = GunOrders { target: self.target(facts)?, fire: self.fire, weapon: self.weapon(facts)? };
        Ok(Orders { movement: self.movement(facts)?, gun, dash: self.dash, ..Orders::default() })
    }

    fn movement(&self, facts: Facts) -> Result<Movement, String> {
        let me = &facts.senses.me;
        let place = |landmark: Landmark| landmark.place(facts).map(Vec3::xz);
        let away = |from: Vec2| {
            let nav = facts.context.arena.nav(me.class);
            nav.way_out(me.at() + (me.at() - from).normalize_or_zero() * RETREAT).map(|cell| nav.middle(cell))
        };
        let goal = match (self.drive, self.go_to, self.toward, self.away_from) {
            (None, None, None, None) => None,
            (Some(levers), None, None, None) => {
                let [throttle, steer] = levers.map(|lever| lever.clamp(-1.0, 1.0));
                return Ok(Movement::Tracks { throttle, steer });
            }
            (None, Some(at), None, None) => Some(point("go_to", at)?),
            (None, None, Some(landmark), None) => place(landmark),
            (None, None, None, Some(landmark)) => place(landmark).and_then(away),
            _ => return Err("drive: give only one of `drive`, `go_to`, `toward` and `away_from`".to_owned()),
        };
        Ok(goal.map_or(Movement::Halt, Movement::GoTo))
    }

    fn target(&self, facts: Facts) -> Result<Target, String> {
        let me = &facts.senses.me;
        let tanks = facts.names.tanks.len();
        Ok(match (self.aim, self.aim_at, self.aim_at_tank, self.aim_toward) {
            (None, None, None, None) => Target::Ahead,
            (Some(degrees), None, None, None) if degrees.is_finite() => {
                let at = me.at() + direction(me.heading() + degrees.to_radians()) * AIMED_RANGE;
                Target::Point(Vec3::new(at.x, me.position.y, at.y))
            }
            (Some(_), None, None, None) => return Err("aim: this number is too large".to_owned()),
            (None, Some(at), None, None) => Target::Point(facts.context.arena.on_ground(point("aim_at", at)?)),
            (None, None, Some(id), None) if (1..=tanks).contains(&id.into()) => Target::Tank(TankId(id - 1)),
            (None, None, Some(_), None) => {
                return Err(format!("aim_at_tank: the tanks are numbered from 1 to {tanks}"));
            }
            (None, None, None, Some(landmark)) => match landmark.contact(facts) {
                Some(known) => Target::Tank(known.id),
                None => landmark.place(facts).map_or(Target::Ahead, Target::Point),
            },
            _ => return Err("aim: give only one of `aim`, `aim_at`, `aim_at_tank` and `aim_toward`".to_owned()),
        })
    }

    fn weapon(&self, facts: Facts) -> Result<u8, String> {
        let Some(name) = &self.weapon else { return Ok(facts.senses.me.weapon) };
        let names = facts.context.rules.weapon_names();
        let found = names.clone().position(|known| same_name(known, name)).map(|index| index as u8);
        found.ok_or_else(|| format!("weapon: there is no weapon called `{name}`; {}", suggestion(name, names)))
    }
}

fn point(field: &str, at: [f32; 2]) -> Result<Vec2, String> {
    let at = Vec2::from(at);
    (at.abs().max_element() <= FURTHEST)
        .then_some(at)
        .ok_or_else(|| format!("{field}: a place is within {FURTHEST} m of the middle"))
}
