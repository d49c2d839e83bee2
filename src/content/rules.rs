//! The rules: every number that tunes the game. `assets/rules.ron` says what each one means.

use serde::Deserialize;

use super::check::{At, Checked, ranges};
use super::{Colour, Skill, Source, ron_file};

/// The most classes, weapons, kinds of bonus or surfaces: each is named by one byte.
const MOST_OF_A_KIND: usize = 32;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    version: Option<u32>,
    pub handling: Handling,
    pub combat: Combat,
    pub scoring: Scoring,
    pub spawning: Spawning,
    pub boxes: Boxes,
    pub senses: Senses,
    pub skills: Skills,
    pub classes: Vec<Class>,
    pub weapons: Vec<Weapon>,
    pub bonuses: Vec<BonusKind>,
    pub surfaces: Vec<Surface>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handling {
    pub gravity: f32,
    pub max_slope: f32,
    pub braking: f32,
    pub side_grip: f32,
    pub reverse: f32,
    pub suspension_rate: f32,
    pub suspension_damping: f32,
    pub skid_grip: f32,
    pub skid_time: f32,
    pub ram_bounce: f32,
    pub righting_delay: f32,
    pub wall_margin: f32,
    pub drop_margin: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Combat {
    pub self_damage: f32,
    pub friendly_damage: f32,
    pub min_pitch: f32,
    pub max_pitch: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    pub kill: i32,
    pub push: i32,
    pub own_death: i32,
    pub push_window: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spawning {
    pub delay: f32,
    pub shield: f32,
    pub safe_distance: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boxes {
    pub size: f32,
    pub mass: f32,
    pub reach: f32,
    pub max_speed: f32,
    pub return_after: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Senses {
    pub sight: f32,
    pub radar: f32,
    pub hearing: f32,
    pub shot_sight: f32,
    pub memory: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skills {
    easy: SkillLevel,
    normal: SkillLevel,
    hard: SkillLevel,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkillLevel {
    pub aim_error: f32,
    pub reaction: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum WeaponKind {
    Shell,
    Bullet,
    Rocket,
    Mine,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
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
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BonusKind {
    pub name: String,
    pub colour: Colour,
    pub respawn: f32,
    #[serde(default)]
    pub life: f32,
    #[serde(default, alias = "armor")]
    pub armour: f32,
    #[serde(default)]
    pub ammo: f32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surface {
    pub name: String,
    pub colour: Colour,
    pub grip: f32,
    pub speed: f32,
}

impl Weapon {
    /// How far its shots fly, in metres.
    pub fn range(&self) -> f32 {
        if self.kind == WeaponKind::Mine { 0.0 } else { self.speed * self.lifetime }
    }
}

impl Rules {
    pub fn parse(source: &Source) -> Checked<Self> {
        let partial = |fault: &super::Diagnostic| fault.message.ends_with("is missing");
        let whole = "a rules file replaces the shipped one whole; `bjs init DIR` writes a copy to start from";
        let rules: Self = ron_file::parse(source).map_err(|fault| if partial(&fault) { fault.with_help(whole) } else { fault })?;
        rules.check(&At::top(source))?;
        Ok(rules)
    }

    pub fn skill(&self, skill: Skill) -> SkillLevel {
        match skill {
            Skill::Easy => self.skills.easy,
            Skill::Normal => self.skills.normal,
            Skill::Hard => self.skills.hard,
        }
    }

    /// Whether a running match can take `other` in place of these: nothing differs that bodies or
    /// navigation grids were built from, or that is known by its place in a list.
    pub fn can_become(&self, other: &Self) -> bool {
        let built = |rules: &Self| {
            let hulls: Vec<_> = rules.classes.iter().map(|class| (class.name.clone(), class.width, class.length, class.height, class.mass)).collect();
            let (handling, boxes) = (&rules.handling, &rules.boxes);
            (hulls, [handling.max_slope, handling.wall_margin, handling.drop_margin, boxes.size, boxes.mass])
        };
        let looks = |rules: &Self| {
            let weapons: Vec<_> = rules.weapons.iter().map(|weapon| (weapon.name.clone(), weapon.kind)).collect();
            (weapons, rules.bonuses.iter().map(|bonus| (bonus.name.clone(), bonus.colour)).collect::<Vec<_>>())
        };
        built(self) == built(other) && looks(self) == looks(other) && self.surfaces == other.surfaces
    }

    pub fn class_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.classes.iter().map(|class| class.name.as_str())
    }

    pub fn weapon_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.weapons.iter().map(|weapon| weapon.name.as_str())
    }

    pub fn bonus_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.bonuses.iter().map(|bonus| bonus.name.as_str())
    }

    pub fn surface_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.surfaces.iter().map(|surface| surface.name.as_str())
    }

    /// The ranges are wide, and are those within which the physics stays stable.
    fn check(&self, at: &At) -> Checked {
        at.version(self.version)?;
        ranges!(at.field("handling"), self.handling, {
            gravity: 1.0..=60.0, max_slope: 5.0..=60.0, braking: 1.0..=200.0, side_grip: 1.0..=200.0,
            reverse: 0.1..=1.0, suspension_rate: 1.0..=4.0, suspension_damping: 0.1..=1.0, skid_grip: 0.0..=1.0,
            skid_time: 0.0..=10.0, ram_bounce: 0.0..=1.0, righting_delay: 0.0..=60.0,
            wall_margin: 0.0..=5.0, drop_margin: 0.0..=10.0,
        });
        ranges!(at.field("combat"), self.combat, {
            self_damage: 0.0..=10.0, friendly_damage: 0.0..=10.0, min_pitch: -80.0..=0.0, max_pitch: 0.0..=80.0,
        });
        ranges!(at.field("scoring"), self.scoring, {
            kill: -100..=100, push: -100..=100, own_death: -100..=100, push_window: 0.0..=600.0,
        });
        ranges!(at.field("spawning"), self.spawning, { delay: 0.0..=3600.0, shield: 0.0..=3600.0, safe_distance: 0.0..=1000.0 });
        ranges!(at.field("boxes"), self.boxes, {
            size: 0.2..=5.0, mass: 1.0..=1e5, reach: 0.0..=10.0, max_speed: 0.0..=40.0, return_after: 1.0..=3600.0,
        });
        ranges!(at.field("senses"), self.senses, {
            sight: 0.0..=1e4, radar: 0.0..=1e4, hearing: 0.0..=1e4, shot_sight: 0.0..=1e4, memory: 0.0..=3600.0,
        });
        for (name, level) in [("easy", self.skills.easy), ("normal", self.skills.normal), ("hard", self.skills.hard)] {
            ranges!(at.field("skills").field(name), level, { aim_error: 0.0..=45.0, reaction: 0.0..=5.0 });
        }
        at.field("classes").each(&self.classes, 1..=MOST_OF_A_KIND, |at, class| {
            ranges!(at, class, {
                width: 1.0..=10.0, length: 1.0..=16.0, height: 0.5..=6.0, mass: 100.0..=1e6, speed: 0.5..=60.0,
                acceleration: 0.5..=200.0, turn_rate: 5.0..=720.0, turret_rate: 5.0..=3600.0,
                life: 1.0..=1e6, max_armour: 0.0..=1e6, armour: 0.0..=class.max_armour,
            });
            Ok(())
        })?;
        at.field("weapons").each(&self.weapons, 1..=MOST_OF_A_KIND, |at, weapon| {
            ranges!(at, weapon, {
                ammo: 0..=weapon.max_ammo, reload: 0.01..=600.0, speed: 1.0..=5000.0, lifetime: 0.02..=3600.0,
                radius: 0.0..=2.0, damage: 0.0..=1e6, drop: 0.0..=4.0, spread: 0.0..=45.0, splash: 0.0..=100.0,
                push: 0.0..=1e6, recoil: 0.0..=1e6, homing_rate: 0.0..=3600.0, homing_cone: 0.0..=180.0,
                arming: 0.0..=600.0, trigger: 0.0..=50.0,
            });
            Ok(())
        })?;
        at.field("bonuses").each(&self.bonuses, 0..=MOST_OF_A_KIND, |at, bonus| {
            ranges!(at, bonus, { respawn: 0.0..=1e5, life: 0.0..=1e6, armour: 0.0..=1e6, ammo: 0.0..=1000.0 });
            Ok(())
        })?;
        at.field("surfaces").each(&self.surfaces, 1..=MOST_OF_A_KIND, |at, surface| {
            ranges!(at, surface, { grip: 0.05..=4.0, speed: 0.1..=4.0 });
            Ok(())
        })?;
        at.field("classes").distinct(self.class_names())?;
        at.field("weapons").distinct(self.weapon_names())?;
        at.field("bonuses").distinct(self.bonus_names())?;
        at.field("surfaces").distinct(self.surface_names())
    }
}
