//! What a bot knows, as records. Scripts and agents are both told these, so neither senses more than the other.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::contacts::{Contact, Looks};
use super::record::{Field, Record, record};
use super::senses::{Percept, Senses};
use crate::content::{Seat, Setup, Weapon, WeaponKind};
use crate::sim::{
    Announcement, MarkKind, MatchContext, PropKind, PropState, ShotState, Side, TankId, heading_of, turn_between,
};

/// A tank's id, name and class come first, and never change.
pub const FIXED_IN_A_CONTACT: usize = 3;

/// The names that bots can ask about, which do not change during a match.
pub struct Names {
    pub map: String,
    /// Each tank's name and team, by id.
    pub tanks: Vec<(String, Option<String>)>,
}

impl Names {
    pub fn of(setup: &Setup) -> Self {
        let names = |(number, seat): (usize, &Seat)| {
            if setup.file.anonymous {
                (format!("Tank {number}"), seat.team.map(|team| format!("team {}", team + 1)))
            } else {
                (seat.name.clone(), seat.team.map(|team| setup.teams[usize::from(team)].clone()))
            }
        };
        Self { map: setup.map_source.stem(), tanks: (1..).zip(&setup.seats).map(names).collect() }
    }
}

/// A heading as scripts have it: degrees from 0 to 360.
pub fn compass(heading: f32) -> f32 {
    heading.to_degrees().rem_euclid(360.0)
}

/// Scripts count tanks from 1.
pub fn number(tank: TankId) -> u16 {
    tank.0 + 1
}

#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub senses: &'a Senses,
    pub context: &'a MatchContext,
    pub names: &'a Names,
}

impl<'a> Facts<'a> {
    pub fn distance(self, to: Vec3) -> f32 {
        self.senses.me.at().distance(to.xz())
    }

    pub fn bearing(self, to: Vec2) -> f32 {
        turn_between(self.senses.me.heading(), heading_of(to - self.senses.me.at())).to_degrees()
    }

    fn weapon_name(self, weapon: u8) -> &'a str {
        &self.context.rules.weapons[usize::from(weapon)].name
    }

    pub fn bonus_name(self, kind: u8) -> &'a str {
        &self.context.rules.bonuses[usize::from(kind)].name
    }

    pub fn own_state(self) -> Record<'a, 20> {
        let Senses { me, now, end, lives, .. } = self.senses;
        record![
            c"x" => me.position.x, c"y" => me.position.y, c"z" => me.position.z,
            c"vx" => me.velocity.x, c"vz" => me.velocity.z, c"speed" => me.speed(),
            c"heading" => compass(me.heading()), c"turret" => compass(me.aim.yaw),
            c"life" => me.life, c"armour" => me.armour, c"armor" => me.armour, c"shielded" => me.shielded,
            c"weapon" => self.weapon_name(me.weapon), c"reloading" => me.ready_at.since(*now),
            c"dash_in" => me.dash_wait(*now, &self.context.rules),
            c"stars" => me.boosts.stars, c"score" => me.stats.score, c"lives" => *lives,
            c"time" => now.seconds(), c"time_left" => end.seconds() - now.seconds(),
        ]
    }

    /// What changes only with the rules.
    pub fn own_class(self) -> Record<'a, 11> {
        let me = &self.senses.me;
        let class = me.class(&self.context.rules);
        let (name, team) = &self.names.tanks[me.id.index()];
        record![
            c"id" => number(me.id), c"name" => name.as_str(), c"team" => team.as_deref(),
            c"class" => class.name.as_str(), c"max_speed" => class.speed, c"turn_rate" => class.turn_rate,
            c"max_life" => class.life, c"max_armour" => class.max_armour, c"max_armor" => class.max_armour,
            c"ram" => class.ram, c"mode" => self.senses.mode.name(),
        ]
    }

    pub fn weapons(self) -> impl Iterator<Item = Record<'a, 15>> {
        self.senses.me.class(&self.context.rules).weapons.iter().map(weapon)
    }

    pub fn map(self) -> Record<'a, 3> {
        let size = self.context.arena.terrain().size();
        record![c"name" => self.names.map.as_str(), c"width" => size.x, c"depth" => size.y]
    }

    pub fn contact(self, known: &'a Contact) -> Record<'a, 22> {
        let looks = known.looks;
        let class = &self.context.rules.classes[usize::from(known.class)];
        let shown = |looks: Looks| {
            let offset = looks.rotation.inverse() * (self.senses.me.position - known.position);
            Side::toward(offset, Vec3::new(class.width, class.height, class.length)).name()
        };
        record![
            c"id" => number(known.id), c"name" => self.names.tanks[known.id.index()].0.as_str(),
            c"class" => class.name.as_str(),
            c"x" => known.position.x, c"y" => known.position.y, c"z" => known.position.z,
            c"vx" => known.velocity.x, c"vz" => known.velocity.z,
            c"distance" => self.distance(known.position), c"bearing" => self.bearing(known.position.xz()),
            c"visible" => known.visible, c"age" => self.senses.now.since(known.sensed_at),
            c"heading" => looks.map(|looks| compass(looks.heading)),
            c"turret" => looks.map(|looks| compass(looks.turret)),
            c"life" => looks.map(|looks| looks.life), c"armour" => looks.map(|looks| looks.armour),
            c"armor" => looks.map(|looks| looks.armour), c"side" => looks.map(shown),
            c"stars" => looks.map(|looks| looks.stars), c"sign" => known.sign.text(),
            c"shielded" => looks.is_some_and(|looks| looks.shielded),
            c"boost" => looks.and_then(|looks| looks.boost).map(|kind| self.bonus_name(kind)),
        ]
    }

    pub fn bonus(self, spot: u16, kind: u8, at: Vec3) -> Record<'a, 7> {
        let kind = &self.context.rules.bonuses[usize::from(kind)];
        let wait = || Announcement::wait_for(&self.senses.things.announcements, spot, self.senses.now);
        record![
            c"id" => spot + 1, c"kind" => kind.name.as_str(), c"lasts" => kind.lasts,
            c"due_in" => kind.announced.then(wait), c"x" => at.x, c"z" => at.z, c"distance" => self.distance(at),
        ]
    }

    pub fn shot(self, shot: &ShotState) -> Record<'a, 8> {
        record![
            c"weapon" => self.weapon_name(shot.weapon), c"distance" => self.distance(shot.position),
            c"x" => shot.position.x, c"y" => shot.position.y, c"z" => shot.position.z,
            c"vx" => shot.velocity.x, c"vy" => shot.velocity.y, c"vz" => shot.velocity.z,
        ]
    }

    pub fn prop(self, prop: &PropState) -> Record<'a, 8> {
        let splash = if prop.kind == PropKind::Barrel { self.context.rules.barrels.splash } else { 0.0 };
        record![
            c"id" => prop.id + 1, c"kind" => prop.kind.name(),
            c"x" => prop.position.x, c"y" => prop.position.y, c"z" => prop.position.z,
            c"distance" => self.distance(prop.position), c"life" => prop.life, c"splash" => splash,
        ]
    }

    pub fn flag(self, is_ours: bool) -> Option<Record<'a, 7>> {
        let mut flags = self.senses.things.objectives.flags();
        let flag = flags.find(|flag| (self.senses.me.team == Some(flag.team)) == is_ours)?;
        Some(record![
            c"x" => flag.position.x, c"z" => flag.position.z, c"distance" => self.distance(flag.position),
            c"home_x" => flag.home.x, c"home_z" => flag.home.z, c"at_home" => flag.is_home(),
            c"carrier" => flag.carrier.map(number),
        ])
    }

    pub fn zone(self) -> Option<Record<'a, 8>> {
        let zone = self.senses.things.objectives.zone()?;
        let state = match zone.holder {
            None if zone.contested => "contested",
            None => "empty",
            ours if ours == self.senses.me.team => "ours",
            Some(_) => "theirs",
        };
        Some(record![
            c"x" => zone.middle.x, c"z" => zone.middle.z, c"radius" => zone.radius,
            c"distance" => self.distance(zone.middle), c"state" => state,
            c"moves_in" => zone.moves_at.map(|at| at.since(self.senses.now)),
            c"next_x" => zone.next.x, c"next_z" => zone.next.z,
        ])
    }

    pub fn storm(self) -> Option<Record<'a, 5>> {
        let storm = self.senses.things.objectives.storm()?;
        Some(record![
            c"x" => storm.eye.x, c"z" => storm.eye.y, c"radius" => storm.radius,
            c"distance" => self.senses.me.at().distance(storm.eye), c"closes_in" => storm.closes.since(self.senses.now),
        ])
    }

    /// Those of a kind or of any, nearest first.
    pub fn marks(self, kind: Option<MarkKind>) -> impl Iterator<Item = Record<'a, 7>> {
        let me = self.senses.me.at();
        let mut marks: Vec<_> = self.senses.things.marks.iter().collect();
        marks.retain(|(mark, _)| kind.is_none_or(|kind| kind == mark.kind));
        marks.sort_by_key(|(_, at)| me.distance(*at).to_bits());
        marks.into_iter().map(move |(mark, at)| {
            record![
                c"kind" => mark.kind.name(), c"label" => &*mark.label, c"x" => at.x, c"z" => at.y,
                c"radius" => mark.radius, c"distance" => me.distance(*at), c"tank" => mark.tank.map(number),
            ]
        })
    }

    /// Gives `build` an event's fields, which differ in number by its kind. A message's `data` is not among them.
    pub fn event<T>(self, percept: &Percept, build: impl FnOnce(&[Field]) -> T) -> T {
        let kind = percept.kind();
        let name = |weapon: u8| self.weapon_name(weapon);
        match *percept {
            Percept::Hit { by, weapon, damage, from, side } => build(&record![
                c"kind" => kind, c"tank" => number(by), c"weapon" => weapon.map(name), c"damage" => damage,
                c"side" => side.name(), c"x" => from.x, c"z" => from.z,
            ]),
            Percept::Bounce { by, weapon, side } => build(&record![
                c"kind" => kind, c"tank" => number(by), c"weapon" => name(weapon), c"side" => side.name(),
            ]),
            Percept::Struck { tank, weapon, damage, side } => build(&record![
                c"kind" => kind, c"tank" => number(tank), c"weapon" => weapon.map(name),
                c"damage" => damage.unwrap_or(0.0), c"side" => side.name(), c"bounced" => damage.is_none(),
            ]),
            Percept::Kill { victim } | Percept::Assist { victim } => {
                build(&record![c"kind" => kind, c"tank" => number(victim)])
            }
            Percept::Death { killer } => build(&record![c"kind" => kind, c"tank" => killer.map(number)]),
            Percept::Pickup { kind: bonus } => build(&record![c"kind" => kind, c"bonus" => self.bonus_name(bonus)]),
            Percept::Heard { weapon, from } => {
                build(&record![c"kind" => kind, c"weapon" => name(weapon), c"x" => from.x, c"z" => from.z])
            }
            Percept::Message { from, ref topic, .. } => {
                build(&record![c"kind" => kind, c"tank" => number(from), c"topic" => &**topic])
            }
        }
    }
}

fn weapon(weapon: &Weapon) -> Record<'_, 15> {
    let (best_from, best_to) = weapon.best.unwrap_or((0.0, weapon.range()));
    let kind = match weapon.kind {
        WeaponKind::Shell => "shell",
        WeaponKind::Bullet => "bullet",
        WeaponKind::Rocket => "rocket",
        WeaponKind::Mine => "mine",
    };
    record![
        c"name" => weapon.name.as_str(), c"kind" => kind, c"damage" => weapon.damage, c"splash" => weapon.splash,
        c"speed" => weapon.speed, c"range" => weapon.range(), c"best_from" => best_from, c"best_to" => best_to,
        c"weakest" => weapon.best.map_or(1.0, |_| weapon.weakest), c"spread" => weapon.spread, c"sway" => weapon.sway,
        c"braced" => weapon.braced, c"glance" => weapon.glance, c"reload" => weapon.reload,
        c"max_ammo" => weapon.max_ammo,
    ]
}
