//! The rules: the numbers that set the game's balance. `assets/rules.ron` says what each one means.

use ron::ser::PrettyConfig;

use super::check::{At, Checked, ranges};
use super::layered::{Layered, layered};
use super::{BonusKind, Class, RonKind, Skill, Surface, Weapon, ron_file};
use crate::files::text::same_name;
use crate::files::{Origin, Source};

/// The most classes, weapons, kinds of bonus or surfaces: each is named by one byte.
const MOST_OF_A_KIND: usize = 32;

layered! {
    pub struct Rules {
        version: u32,
        pub handling: Handling,
        pub combat: Combat,
        pub sides: Sides,
        pub dash: Dash,
        pub stars: Stars,
        pub scoring: Scoring,
        pub spawning: Spawning,
        pub boxes: Boxes,
        pub props: Props,
        pub barrels: Barrels,
        pub flags: Flags,
        pub zone: ZoneRules,
        pub survival: Survival,
        pub missions: Missions,
        pub senses: Senses,
        pub skills: Skills,
        pub classes: Vec<Class>,
        pub weapons: Vec<Weapon>,
        pub bonuses: Vec<BonusKind>,
        pub surfaces: Vec<Surface>,
    }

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

    pub struct Combat {
        pub self_damage: f32,
        pub friendly_damage: f32,
        pub min_pitch: f32,
        pub max_pitch: f32,
        pub braced_below: f32,
    }

    pub struct Sides {
        pub front: f32,
        pub side: f32,
        pub rear: f32,
        pub top: f32,
    }

    pub struct Dash {
        pub speed: f32,
        pub acceleration: f32,
        pub lasts: f32,
        pub wait: f32,
    }

    pub struct Stars {
        pub most: u16,
        pub armour: f32,
        pub damage: f32,
        pub reload: f32,
        pub damage_taken: f32,
    }

    pub struct Scoring {
        pub kill: i32,
        pub assist: i32,
        pub push: i32,
        pub own_death: i32,
        pub capture: i32,
        pub outlast: i32,
        pub push_window: f32,
        pub assist_share: f32,
    }

    pub struct Spawning {
        pub delay: f32,
        pub shield: f32,
        pub safe_distance: f32,
        pub toward_middle: f32,
        pub drop_distance: f32,
    }

    pub struct Boxes {
        pub size: f32,
        pub mass: f32,
        pub reach: f32,
        pub max_speed: f32,
        pub return_after: f32,
    }

    pub struct Props {
        pub crate_life: f32,
        pub barrel_life: f32,
        pub wall_life: f32,
        pub wreck_life: f32,
        pub wreck_lasts: f32,
        pub return_after: f32,
        pub crash_damage: f32,
    }

    pub struct Barrels {
        pub fuse: f32,
        pub damage: f32,
        pub splash: f32,
        pub push: f32,
    }

    pub struct ZoneRules {
        pub radius: f32,
        pub point_every: f32,
        pub moves_after: f32,
    }

    pub struct Flags {
        pub reach: f32,
        pub return_after: f32,
        pub longest_carry: f32,
        pub carrier_speed: f32,
    }

    pub struct Survival {
        pub lives: u32,
        pub kills_for_a_life: u32,
        pub storm_delay: f32,
        pub storm_time: f32,
        pub storm_damage: f32,
    }

    pub struct Missions {
        pub easy: f32,
        pub hard: f32,
    }

    pub struct Senses {
        pub sight: f32,
        pub radar: f32,
        pub hearing: f32,
        pub shot_sight: f32,
        pub memory: f32,
        pub attention: u16,
    }

    pub struct Skills {
        easy: SkillLevel,
        normal: SkillLevel,
        hard: SkillLevel,
    }

    #[derive(Copy)]
    pub struct SkillLevel {
        pub aim_error: f32,
        pub reaction: f32,
    }
}

impl Rules {
    /// The shipped rules, with the changes that `source` makes.
    pub fn parse(source: &Source) -> Checked<Self> {
        let mut rules = Self::shipped()?;
        rules.apply(RonKind::Rules.parse(source)?);
        rules.check(&At::top(source))?;
        for class in &mut rules.classes {
            class.arm(&rules.weapons);
        }
        Ok(rules)
    }

    pub(super) fn shipped() -> Checked<Self> {
        ron_file::parse(&Origin::BuiltIn("assets/rules.ron".into()).read()?)
    }

    /// The kind of bonus that a destroyed tank drops.
    pub fn dropped_bonus(&self) -> Option<u8> {
        self.bonuses.iter().position(|bonus| bonus.dropped_for > 0.0).map(|kind| kind as u8)
    }

    /// A file that gives every number, and so means the same to a release with other rules.
    pub fn whole_text(&self) -> String {
        ron_file::text_of(self, PrettyConfig::new().depth_limit(2))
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
            let hulls: Vec<_> = rules
                .classes
                .iter()
                .map(|class| (class.name.clone(), class.shape, class.width, class.length, class.height, class.mass))
                .collect();
            let handling = &rules.handling;
            let boxes = &rules.boxes;
            (
                hulls,
                [
                    handling.max_slope,
                    handling.wall_margin,
                    handling.drop_margin,
                    boxes.size,
                    boxes.mass,
                    rules.survival.storm_delay,
                    rules.survival.storm_time,
                    rules.zone.radius,
                    rules.missions.easy,
                    rules.missions.hard,
                ],
            )
        };
        let looks = |rules: &Self| {
            let weapons: Vec<_> = rules.weapons.iter().map(|weapon| (weapon.name.clone(), weapon.kind)).collect();
            (
                weapons,
                rules.bonuses.iter().map(|bonus| (bonus.name.clone(), bonus.colour, bonus.sign)).collect::<Vec<_>>(),
            )
        };
        let remains = |rules: &Self| (rules.dropped_bonus(), rules.props.wreck_lasts > 0.0);
        built(self) == built(other)
            && looks(self) == looks(other)
            && remains(self) == remains(other)
            && self.surfaces == other.surfaces
    }

    /// The index of the class of a tank that names none.
    pub fn usual_class(&self) -> usize {
        self.class_names().position(|name| same_name(name, "medium")).unwrap_or(0)
    }

    pub fn widest_class(&self) -> usize {
        let widths = self.classes.iter().map(|class| class.width).enumerate();
        widths.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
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
        at.version(Some(self.version))?;
        ranges!(at.field("handling"), self.handling, {
            gravity: 1.0..=60.0, max_slope: 5.0..=60.0, braking: 1.0..=200.0, side_grip: 1.0..=200.0,
            reverse: 0.1..=1.0, suspension_rate: 1.0..=4.0, suspension_damping: 0.1..=1.0, skid_grip: 0.0..=1.0,
            skid_time: 0.0..=10.0, ram_bounce: 0.0..=1.0, righting_delay: 0.0..=60.0,
            wall_margin: 0.0..=5.0, drop_margin: 0.0..=10.0,
        });
        ranges!(at.field("combat"), self.combat, {
            self_damage: 0.0..=10.0, friendly_damage: 0.0..=10.0, min_pitch: -80.0..=0.0, max_pitch: 0.0..=80.0,
            braced_below: 0.0..=100.0,
        });
        ranges!(at.field("sides"), self.sides, {
            front: 0.0..=10.0, side: 0.0..=10.0, rear: 0.0..=10.0, top: 0.0..=10.0,
        });
        ranges!(at.field("dash"), self.dash, {
            speed: 1.0..=3.0, acceleration: 1.0..=10.0, lasts: 0.0..=10.0, wait: 0.0..=3600.0,
        });
        ranges!(at.field("stars"), self.stars, {
            most: 0..=9, armour: 0.0..=1e6, damage: 0.5..=2.0, reload: 0.5..=2.0, damage_taken: 0.5..=2.0,
        });
        ranges!(at.field("props"), self.props, {
            crate_life: 1.0..=1e6, barrel_life: 1.0..=1e6, wall_life: 1.0..=1e6, wreck_life: 1.0..=1e6,
            wreck_lasts: 0.0..=3600.0, return_after: 1.0..=1e6, crash_damage: 0.0..=1000.0,
        });
        ranges!(at.field("barrels"), self.barrels, {
            fuse: 0.0..=60.0, damage: 0.0..=1e6, splash: 0.5..=100.0, push: 0.0..=1e6,
        });
        ranges!(at.field("missions"), self.missions, { easy: 0.1..=100.0, hard: 0.1..=100.0 });
        ranges!(at.field("zone"), self.zone, {
            radius: 2.0..=200.0, point_every: 0.1..=3600.0, moves_after: 5.0..=1e6,
        });
        ranges!(at.field("scoring"), self.scoring, {
            kill: -100..=100, push: -100..=100, own_death: -100..=100, capture: -100..=100, outlast: -100..=100,
            push_window: 0.0..=600.0, assist: -100..=100, assist_share: 0.01..=1.0,
        });
        ranges!(at.field("spawning"), self.spawning, {
            toward_middle: 0.0..=1000.0, drop_distance: 0.0..=200.0,
            delay: 0.0..=3600.0, shield: 0.0..=3600.0, safe_distance: 0.0..=1000.0,
        });
        ranges!(at.field("boxes"), self.boxes, {
            size: 0.2..=5.0, mass: 1.0..=1e5, reach: 0.0..=10.0, max_speed: 0.0..=40.0, return_after: 1.0..=3600.0,
        });
        ranges!(at.field("senses"), self.senses, {
            sight: 0.0..=1e4, radar: 0.0..=1e4, hearing: 0.0..=1e4, shot_sight: 0.0..=1e4, memory: 0.0..=3600.0,
            attention: 1..=2000,
        });
        for (name, level) in [("easy", self.skills.easy), ("normal", self.skills.normal), ("hard", self.skills.hard)] {
            ranges!(at.field("skills").field(name), level, { aim_error: 0.0..=45.0, reaction: 0.0..=5.0 });
        }
        ranges!(at.field("flags"), self.flags, {
            reach: 0.5..=20.0, return_after: 0.0..=3600.0, longest_carry: 1.0..=1e6, carrier_speed: 0.25..=2.0,
        });
        ranges!(at.field("survival"), self.survival, {
            lives: 1..=100, storm_delay: 0.0..=1e6, storm_time: 1.0..=1e6, storm_damage: 0.0..=1e6,
            kills_for_a_life: 0..=100,
        });
        at.field("classes").each(&self.classes, 1..=MOST_OF_A_KIND, |at, class| class.check(at))?;
        at.field("weapons").each(&self.weapons, 1..=MOST_OF_A_KIND, |at, weapon| weapon.check(at))?;
        at.field("bonuses").each(&self.bonuses, 0..=MOST_OF_A_KIND, |at, bonus| bonus.check(at))?;
        at.field("surfaces").each(&self.surfaces, 1..=MOST_OF_A_KIND, |at, surface| surface.check(at))?;
        at.field("classes").distinct(self.class_names())?;
        at.field("weapons").distinct(self.weapon_names())?;
        at.field("bonuses").distinct(self.bonus_names())?;
        at.field("surfaces").distinct(self.surface_names())
    }
}
