//! The few things round a tank that have names: the vector describes them, and an action can go to or aim at one.

use glam::{Vec3, Vec3Swizzles};
use serde::Deserialize;

use crate::bots::{Contact, Facts};
use crate::files::text::same_name;
use crate::sim::{MarkKind, ShotState};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Landmark {
    Enemy1,
    Enemy2,
    Enemy3,
    Ally1,
    Ally2,
    Box,
    Life,
    Ammo,
    Armour,
    Goal,
    Danger,
}

impl Landmark {
    pub const ALL: [(Self, &str); 11] = [
        (Self::Enemy1, "enemy1"),
        (Self::Enemy2, "enemy2"),
        (Self::Enemy3, "enemy3"),
        (Self::Ally1, "ally1"),
        (Self::Ally2, "ally2"),
        (Self::Box, "box"),
        (Self::Life, "life"),
        (Self::Ammo, "ammo"),
        (Self::Armour, "armour"),
        (Self::Goal, "goal"),
        (Self::Danger, "danger"),
    ];

    /// Whether it is an enemy, and how many such are nearer, if it is a tank.
    pub fn rank(self) -> Option<(bool, usize)> {
        match self {
            Self::Enemy1 => Some((true, 0)),
            Self::Enemy2 => Some((true, 1)),
            Self::Enemy3 => Some((true, 2)),
            Self::Ally1 => Some((false, 0)),
            Self::Ally2 => Some((false, 1)),
            _ => None,
        }
    }

    pub fn contact(self, facts: Facts<'_>) -> Option<&Contact> {
        let (is_enemy, nearer) = self.rank()?;
        facts.senses.contacts.iter().filter(|known| known.enemy == is_enemy).nth(nearer)
    }

    pub fn place(self, facts: Facts) -> Option<Vec3> {
        let box_of = |name: &str| {
            let kind = facts.context.rules.bonus_names().position(|kind| same_name(kind, name))?;
            nearest(
                facts,
                facts
                    .senses
                    .things
                    .bonuses
                    .iter()
                    .filter(|found| usize::from(found.kind) == kind)
                    .map(|found| found.position),
            )
        };
        match self {
            Self::Box => nearest(facts, facts.senses.things.bonuses.iter().map(|found| found.position)),
            Self::Life => box_of("life"),
            Self::Ammo => box_of("ammo"),
            Self::Armour => box_of("armour"),
            Self::Goal => mark(facts, false).or_else(|| objective(facts)),
            Self::Danger => mark(facts, true),
            _ => self.contact(facts).map(|known| known.position),
        }
    }
}

fn nearest(facts: Facts, places: impl Iterator<Item = Vec3>) -> Option<Vec3> {
    let me = facts.senses.me.at();
    places.min_by_key(|place| me.distance_squared(place.xz()).to_bits())
}

fn mark(facts: Facts, is_to_avoid: bool) -> Option<Vec3> {
    let marks = facts.senses.things.marks.iter().filter(|(mark, _)| (mark.kind == MarkKind::Avoid) == is_to_avoid);
    nearest(facts, marks.map(|(_, at)| facts.context.arena.on_ground(*at)))
}

/// The enemy's flag or, with that in hand, home. Or else the zone, or the eye of the storm.
fn objective(facts: Facts) -> Option<Vec3> {
    let objectives = &facts.senses.things.objectives;
    let me = &facts.senses.me;
    let flag = |is_ours: bool| objectives.flags().find(|flag| (me.team == Some(flag.team)) == is_ours);
    match flag(false) {
        Some(theirs) if theirs.carrier == Some(me.id) => flag(true).map(|ours| ours.home),
        Some(theirs) => Some(theirs.position),
        None => objectives
            .zone()
            .map(|zone| zone.middle)
            .or(objectives.storm().map(|storm| facts.context.arena.on_ground(storm.eye))),
    }
}

/// Other tanks' shots that are in sight, nearest first.
pub fn shots_in_sight(facts: Facts<'_>) -> impl Iterator<Item = &ShotState> {
    let is_seen = move |shot: &&ShotState| {
        facts.senses.me.alive() && facts.context.observe(&facts.senses.me).has_line_to_shot(shot)
    };
    facts.senses.shots(facts.context).into_iter().filter(is_seen)
}
