//! The methods that tell a script what its tank senses.

use glam::{Vec2, Vec3, Vec3Swizzles};
use mlua::{Lua, Table};

use super::{Context, Methods};
use crate::bots::lua::meter;
use crate::bots::lua::record::{self, Record, record};
use crate::bots::senses::{Contact, Percept};
use crate::sim::{BonusState, TankId, heading_of, intercept, turn_between};

/// The steps charged for a ray.
pub const RAY_STEPS: u64 = 100;

pub fn add(methods: &Methods) -> mlua::Result<()> {
    for (name, enemy) in [("enemies", true), ("allies", false)] {
        methods.add(name, [], move |lua, context, []| {
            record::list(
                lua,
                context
                    .senses
                    .contacts
                    .iter()
                    .filter(|known| known.enemy == enemy)
                    .map(|known| contact(known, context)),
            )
        })?;
    }
    methods.add("contact", ["id"], |lua, context, [id]| {
        context.senses.contact(id.tank()?).map(|known| record::one(lua, &contact(known, context))).transpose()
    })?;
    methods.add("lead", ["id", "weapon"], |_, context, [id, weapon]| {
        let (me, rules) = (&context.senses.me, &context.field.rules);
        let weapon = &me.class(rules).weapons
            [weapon.given().map_or(Ok(me.weapon.into()), |name| name.one_of(rules.weapon_names()))?];
        let point = context
            .senses
            .contact(id.tank()?)
            .map(|known| intercept(me.eye(rules), known.position, known.velocity, weapon));
        Ok((point.map(|p| p.x), point.map(|p| p.z), point.map(|p| p.y)))
    })?;
    methods.add("bonuses", ["kind"], |lua, context, [kind]| {
        let kind = kind.given().map(|kind| kind.one_of(context.field.rules.bonus_names())).transpose()?;
        let mut boxes: Vec<&BonusState> = context
            .senses
            .bonuses
            .iter()
            .filter(|found| kind.is_none_or(|kind| kind == usize::from(found.kind)))
            .collect();
        boxes.sort_by(|a, b| context.distance(a.position).total_cmp(&context.distance(b.position)));
        record::list(lua, boxes.into_iter().map(|found| bonus(found.spot, found.kind, found.position, context)))
    })?;
    methods.add("nearest_bonus", ["kind"], |lua, context, [kind]| {
        let kind = kind.one_of(context.field.rules.bonus_names())?;
        meter::spend(context.senses.bonuses.len() as u64);
        let in_reach = |found: &&BonusState| {
            kind == usize::from(found.kind) && context.nav().ends(context.senses.me.at(), found.position.xz()).is_some()
        };
        let nearest = context
            .senses
            .bonuses
            .iter()
            .filter(in_reach)
            .min_by(|a, b| context.distance(a.position).total_cmp(&context.distance(b.position)));
        nearest.map(|found| record::one(lua, &bonus(found.spot, found.kind, found.position, context))).transpose()
    })?;
    methods.add("bonus_spots", [], |lua, context, []| {
        record::list(
            lua,
            (0..).zip(context.field.arena.bonus_spots()).map(|(spot, &(kind, at))| bonus(spot, kind, at, context)),
        )
    })?;
    methods.add("shots", [], |lua, context, []| {
        let eye = context.senses.me.eye(&context.field.rules);
        meter::spend(context.senses.shots.len() as u64 * RAY_STEPS);
        let in_sight =
            context.senses.shots.iter().filter(|shot| context.field.arena.is_clear(eye, shot.position + Vec3::Y * 0.2));
        record::list(
            lua,
            in_sight.map(|shot| {
                record![
                    c"weapon" => context.weapon_name(shot.weapon), c"distance" => context.distance(shot.position),
                    c"x" => shot.position.x, c"y" => shot.position.y, c"z" => shot.position.z,
                    c"vx" => shot.velocity.x, c"vy" => shot.velocity.y, c"vz" => shot.velocity.z,
                ]
            }),
        )
    })?;
    methods.add("events", [], |lua, context, []| {
        let events: Vec<Table> =
            context.senses.percepts.iter().map(|percept| event(lua, percept, context)).collect::<Result<_, _>>()?;
        lua.create_sequence_from(events)
    })?;
    methods.add("distance_to", ["x", "z"], |_, context, [x, z]| Ok(context.senses.me.at().distance(x.point(z)?)))?;
    methods.add("bearing_to", ["x", "z"], |_, context, [x, z]| Ok(context.bearing(x.point(z)?)))
}

impl Context {
    pub(super) fn distance(&self, to: Vec3) -> f32 {
        self.senses.me.at().distance(to.xz())
    }

    fn bearing(&self, to: Vec2) -> f32 {
        turn_between(self.senses.me.heading(), heading_of(to - self.senses.me.at())).to_degrees()
    }

    pub(super) fn weapon_name(&self, weapon: u8) -> &str {
        &self.field.rules.weapons[usize::from(weapon)].name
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

fn contact<'a>(known: &Contact, context: &'a Context) -> Record<'a, 18> {
    let looks = known.looks;
    record![
        c"id" => number(known.id), c"name" => context.names.tanks[known.id.index()].0.as_str(),
        c"class" => context.field.rules.classes[usize::from(known.class)].name.as_str(),
        c"x" => known.position.x, c"y" => known.position.y, c"z" => known.position.z,
        c"vx" => known.velocity.x, c"vz" => known.velocity.z,
        c"distance" => context.distance(known.position), c"bearing" => context.bearing(known.position.xz()),
        c"visible" => known.visible, c"age" => context.senses.now.since(known.sensed_at),
        c"heading" => looks.map(|looks| compass(looks.heading)), c"turret" => looks.map(|looks| compass(looks.turret)),
        c"life" => looks.map(|looks| looks.life), c"armour" => looks.map(|looks| looks.armour),
        c"shielded" => looks.is_some_and(|looks| looks.shielded),
        c"boost" => looks.and_then(|looks| looks.boost).map(|kind| context.field.rules.bonuses[usize::from(kind)].name.as_str()),
    ]
}

fn bonus(spot: u16, kind: u8, at: Vec3, context: &Context) -> Record<'_, 6> {
    let kind = &context.field.rules.bonuses[usize::from(kind)];
    record![
        c"id" => spot + 1, c"kind" => kind.name.as_str(), c"lasts" => kind.lasts, c"x" => at.x, c"z" => at.z,
        c"distance" => context.distance(at),
    ]
}

fn event(lua: &Lua, percept: &Percept, context: &Context) -> mlua::Result<Table> {
    match *percept {
        Percept::Hit { by, weapon, damage, from } => record::one(
            lua,
            &record![
                c"kind" => "hit", c"tank" => number(by),
                c"weapon" => weapon.map(|weapon| context.weapon_name(weapon)), c"damage" => damage, c"x" => from.x,
                c"z" => from.z,
            ],
        ),
        Percept::Kill { victim } => record::one(lua, &record![c"kind" => "kill", c"tank" => number(victim)]),
        Percept::Death { killer } => record::one(lua, &record![c"kind" => "death", c"tank" => killer.map(number)]),
        Percept::Pickup { kind } => record::one(
            lua,
            &record![c"kind" => "pickup", c"bonus" => context.field.rules.bonuses[usize::from(kind)].name.as_str()],
        ),
        Percept::Heard { weapon, from } => record::one(
            lua,
            &record![c"kind" => "heard", c"weapon" => context.weapon_name(weapon), c"x" => from.x, c"z" => from.z],
        ),
        Percept::Message { from, ref topic, ref data } => {
            let event =
                record::one(lua, &record![c"kind" => "message", c"tank" => number(from), c"topic" => &**topic])?;
            event.raw_set("data", data.paste(lua)?)?;
            Ok(event)
        }
    }
}
