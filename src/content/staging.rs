//! How a tank's first life is set up, for a match that stages a situation.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use serde::{Serialize, Serializer};

use super::check::{At, Checked};
use super::map::{ANGLE, COORDINATE};
use super::match_file::Entry;
use super::{Class, Point, Rules};

/// What a tank's first life starts with, where that is not the usual.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Staging {
    pub at: Option<Point>,
    /// Degrees clockwise from north.
    pub facing: Option<f32>,
    pub life: Option<f32>,
    pub armour: Option<f32>,
    /// Rounds for each weapon of the rules.
    pub ammo: Option<Vec<u16>>,
}

/// `ammo: 5` or `ammo: {"cannon": 5}`.
#[derive(Clone, Debug, PartialEq)]
pub enum Ammo {
    /// For every weapon, up to what it can carry.
    Each(u16),
    /// For these weapons. The others have none.
    ByWeapon(Vec<(String, u16)>),
}

impl Staging {
    pub(super) fn of(entry: &Entry, class: &Class, rules: &Rules, at: &At) -> Checked<Self> {
        if let Some(point) = entry.at {
            at.field("at").pair(point, COORDINATE)?;
            if entry.count.is_some_and(|count| count > 1) {
                return Err(at
                    .field("at")
                    .fault("several tanks cannot start at one point")
                    .with_help("list them one by one"));
            }
        }
        entry.facing.map_or(Ok(()), |facing| at.field("facing").range(facing, ANGLE))?;
        entry.life.map_or(Ok(()), |life| at.field("life").range(life, 0.1..=class.life))?;
        entry.armour.map_or(Ok(()), |armour| at.field("armour").range(armour, 0.0..=class.max_armour))?;
        let ammo = entry.ammo.as_ref().map(|ammo| ammo.rounds(rules, &at.field("ammo"))).transpose()?;
        Ok(Self { at: entry.at, facing: entry.facing, life: entry.life, armour: entry.armour, ammo })
    }
}

impl Ammo {
    fn rounds(&self, rules: &Rules, at: &At) -> Checked<Vec<u16>> {
        match self {
            Self::Each(rounds) => Ok(rules.weapons.iter().map(|weapon| weapon.max_ammo.min(*rounds)).collect()),
            Self::ByWeapon(named) => {
                let mut all = vec![None; rules.weapons.len()];
                for (index, (name, rounds)) in named.iter().enumerate() {
                    let weapon = at.index(index).one_of("weapon", name, rules.weapon_names())?;
                    at.index(index).range(*rounds, 0..=rules.weapons[weapon].max_ammo)?;
                    if all[weapon].replace(*rounds).is_some() {
                        return Err(at.index(index).fault(format!("`{name}` is given twice")));
                    }
                }
                Ok(all.into_iter().map(Option::unwrap_or_default).collect())
            }
        }
    }
}

impl Serialize for Ammo {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Each(rounds) => serializer.serialize_u16(*rounds),
            Self::ByWeapon(all) => serializer.collect_map(all.iter().map(|(weapon, rounds)| (weapon, rounds))),
        }
    }
}

impl<'de> Deserialize<'de> for Ammo {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Ammo;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number of rounds, or rounds by weapon such as {\"cannon\": 5}")
            }

            fn visit_u64<E: Error>(self, rounds: u64) -> Result<Ammo, E> {
                Ok(Ammo::Each(rounds.try_into().unwrap_or(u16::MAX)))
            }

            fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Ammo, M::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Ammo::ByWeapon)
            }
        }
        deserializer.deserialize_any(Either)
    }
}
