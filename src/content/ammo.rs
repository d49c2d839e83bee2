//! The rounds that a match file gives a tank.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use serde::{Serialize, Serializer};

use super::Rules;
use super::check::{At, Checked};

/// `ammo: 5` or `ammo: {"cannon": 5}`.
#[derive(Clone, Debug, PartialEq)]
pub enum Ammo {
    /// For every weapon, up to what it can carry.
    Each(u16),
    /// For these weapons. The others have none.
    ByWeapon(Vec<(String, u16)>),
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

impl Ammo {
    pub(super) fn rounds(&self, rules: &Rules, at: &At) -> Checked<Vec<u16>> {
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
