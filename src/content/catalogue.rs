//! The things that the rules list: classes of tank, weapons, bonuses and surfaces.

use serde::{Deserialize, Serialize};

use super::Colour;
use super::check::{At, Checked, ranges};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
    /// A line for the menu.
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub shape: Silhouette,
    pub width: f32,
    pub length: f32,
    pub height: f32,
    pub mass: f32,
    pub speed: f32,
    pub acceleration: f32,
    pub turn_rate: f32,
    pub turret_rate: f32,
    pub life: f32,
    #[serde(alias = "armor")]
    pub armour: f32,
    #[serde(alias = "max_armor")]
    pub max_armour: f32,
    #[serde(default)]
    pub ram: f32,
    #[serde(default)]
    gun: Gun,
    /// The rules' weapons, as this class's gun fires them.
    #[serde(skip)]
    pub weapons: Vec<Weapon>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Silhouette {
    Wedge,
    #[default]
    Classic,
    Fortress,
    Longbow,
    Plough,
    /// A cab and a load, with no gun to be seen.
    Truck,
}

/// What a class multiplies each weapon's numbers by.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
struct Gun {
    damage: f32,
    reload: f32,
    speed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum WeaponKind {
    Shell,
    Bullet,
    Rocket,
    Mine,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    pub kind: WeaponKind,
    pub ammo: u16,
    pub max_ammo: u16,
    pub box_ammo: u16,
    pub reload: f32,
    pub speed: f32,
    pub lifetime: f32,
    pub radius: f32,
    pub damage: f32,
    #[serde(default)]
    pub drop: f32,
    #[serde(default)]
    pub spread: f32,
    #[serde(default)]
    pub splash: f32,
    #[serde(default)]
    pub push: f32,
    #[serde(default)]
    pub recoil: f32,
    #[serde(default)]
    pub homing_rate: f32,
    #[serde(default)]
    pub homing_cone: f32,
    #[serde(default)]
    pub arming: f32,
    #[serde(default)]
    pub trigger: f32,
    /// The age at which a mine is set off by its own tank too. 0 for never.
    #[serde(default)]
    pub turns_on_owner: f32,
    /// The scatter that driving at top speed adds.
    #[serde(default)]
    pub sway: f32,
    /// The share of damage that is added to a shot from a tank that is standing still.
    #[serde(default)]
    pub braced: f32,
    /// A shot that meets a hull at a shallower angle than this bounces.
    #[serde(default)]
    pub glance: f32,
    /// The distances between which it does its whole damage.
    pub best: Option<(f32, f32)>,
    /// The share of that which is left at the muzzle, and at twice the far distance.
    #[serde(default)]
    pub weakest: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct BonusKind {
    pub name: String,
    #[serde(alias = "color")]
    pub colour: Colour,
    #[serde(default)]
    pub sign: Sign,
    pub respawn: f32,
    #[serde(default)]
    pub life: f32,
    #[serde(default, alias = "armor")]
    pub armour: f32,
    #[serde(default)]
    pub ammo: f32,
    /// How long its boost lasts. 0 for a bonus that has none.
    #[serde(default)]
    pub lasts: f32,
    #[serde(default)]
    pub boost: Boost,
    /// Whether everyone is told when it is due.
    #[serde(default)]
    pub announced: bool,
    /// How long it lies where a destroyed tank drops it. 0 for a bonus that none drops.
    #[serde(default)]
    pub dropped_for: f32,
}

/// The shape that turns above a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Sign {
    Cross,
    Shells,
    Plate,
    Arrows,
    Ring,
    #[default]
    Star,
    Bolt,
    Heart,
    Ghost,
    Cog,
    Crown,
}

/// What a bonus does for as long as it lasts. All but `healing` multiply.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct Boost {
    pub speed: f32,
    pub damage: f32,
    pub damage_taken: f32,
    pub reload: f32,
    /// How far off the tank can be seen, or shows on radar.
    pub visibility: f32,
    /// Life a second.
    pub healing: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Surface {
    pub name: String,
    #[serde(alias = "color")]
    pub colour: Colour,
    pub grip: f32,
    pub speed: f32,
    #[serde(default)]
    pub cover: Cover,
}

/// What is strewn on a surface, for show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Cover {
    Bare,
    #[default]
    Pebbles,
    Blades,
    Stalks,
}

impl Default for Gun {
    fn default() -> Self {
        Self { damage: 1.0, reload: 1.0, speed: 1.0 }
    }
}

impl Default for Boost {
    fn default() -> Self {
        Self { speed: 1.0, damage: 1.0, damage_taken: 1.0, reload: 1.0, visibility: 1.0, healing: 0.0 }
    }
}

impl Boost {
    /// Both at once.
    pub fn and(self, other: Self) -> Self {
        Self {
            speed: self.speed * other.speed,
            damage: self.damage * other.damage,
            damage_taken: self.damage_taken * other.damage_taken,
            reload: self.reload * other.reload,
            visibility: self.visibility * other.visibility,
            healing: self.healing + other.healing,
        }
    }
}

impl Class {
    pub(super) fn arm(&mut self, weapons: &[Weapon]) {
        let Gun { damage, reload, speed } = self.gun;
        let fired = |weapon: &Weapon| {
            if weapon.is_laid() {
                weapon.clone()
            } else {
                Weapon {
                    damage: weapon.damage * damage,
                    reload: weapon.reload * reload,
                    speed: weapon.speed * speed,
                    ..weapon.clone()
                }
            }
        };
        self.weapons = weapons.iter().map(fired).collect();
    }

    pub(super) fn check(&self, at: &At) -> Checked {
        at.about(&self.about)?;
        ranges!(at, self, {
            width: 1.0..=10.0, length: 1.0..=16.0, height: 0.5..=6.0, mass: 100.0..=1e6, speed: 0.5..=60.0,
            acceleration: 0.5..=200.0, turn_rate: 5.0..=720.0, turret_rate: 5.0..=3600.0,
            life: 1.0..=1e6, max_armour: 0.0..=1e6, armour: 0.0..=self.max_armour, ram: 0.0..=1000.0,
        });
        ranges!(at.field("gun"), self.gun, { damage: 0.0..=10.0, reload: 0.1..=10.0, speed: 0.1..=10.0 });
        Ok(())
    }
}

impl Weapon {
    /// Whether it is dropped behind the hull to lie in wait, rather than aimed and fired by the gun.
    pub fn is_laid(&self) -> bool {
        match self.kind {
            WeaponKind::Shell | WeaponKind::Bullet | WeaponKind::Rocket => false,
            WeaponKind::Mine => true,
        }
    }

    /// The share of its damage that a shot does `metres` from where it was fired.
    pub fn strength_at(&self, metres: f32) -> f32 {
        let share = match self.best {
            Some((near, _)) if metres < near => metres / near,
            Some((_, far)) if metres > far => (2.0 - metres / far).max(0.0),
            _ => return 1.0,
        };
        self.weakest + (1.0 - self.weakest) * share
    }

    /// How far a shot may stray from its aim, in degrees, from a tank at this share of its top speed.
    pub fn scatter(&self, pace: f32) -> f32 {
        self.spread + self.sway * pace.min(1.0)
    }

    /// How far its shots fly, in metres.
    pub fn range(&self) -> f32 {
        if self.is_laid() { 0.0 } else { self.speed * self.lifetime }
    }

    pub(super) fn check(&self, at: &At) -> Checked {
        ranges!(at, self, {
            ammo: 0..=self.max_ammo, reload: 0.01..=600.0, speed: 1.0..=5000.0, lifetime: 0.02..=3600.0,
            radius: 0.0..=2.0, damage: 0.0..=1e6, drop: 0.0..=4.0, spread: 0.0..=45.0, splash: 0.0..=100.0,
            push: 0.0..=1e6, recoil: 0.0..=1e6, homing_rate: 0.0..=3600.0, homing_cone: 0.0..=180.0,
            arming: 0.0..=600.0, trigger: 0.0..=50.0, turns_on_owner: 0.0..=3600.0, sway: 0.0..=45.0,
            braced: 0.0..=10.0, glance: 0.0..=60.0, weakest: 0.0..=1.0,
        });
        if let Some((near, far)) = self.best {
            at.field("best").index(0).range(near, 0.0..=1e4)?;
            at.field("best").index(1).range(far, near.max(1.0)..=1e4)?;
        }
        Ok(())
    }
}

impl BonusKind {
    pub(super) fn check(&self, at: &At) -> Checked {
        ranges!(at, self, {
            respawn: 0.0..=1e5, life: 0.0..=1e6, armour: 0.0..=1e6, ammo: 0.0..=1000.0, lasts: 0.0..=3600.0,
            dropped_for: 0.0..=3600.0,
        });
        ranges!(at.field("boost"), self.boost, {
            speed: 0.25..=2.0, damage: 0.0..=10.0, damage_taken: 0.0..=10.0, reload: 0.1..=10.0,
            visibility: 0.0..=1.0, healing: 0.0..=1e6,
        });
        if self.lasts == 0.0 && self.boost != Boost::default() {
            return Err(at.field("boost").fault("a `boost` needs `lasts`, in seconds"));
        }
        Ok(())
    }
}

impl Surface {
    pub(super) fn check(&self, at: &At) -> Checked {
        ranges!(at, self, { grip: 0.05..=4.0, speed: 0.1..=4.0 });
        Ok(())
    }
}
