//! The methods that tell a script what its tank senses.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::terrain::PLACE_WORK;
use super::{Context, Methods};
use crate::bots::contacts::Contact;
use crate::bots::lua::meter;
use crate::bots::lua::record::{self, Record, record};
use crate::sim::{BonusState, TankId, heading_of, intercept, turn_between};

/// The steps charged for a ray.
pub const RAY_STEPS: u64 = 100;

pub fn add(methods: &Methods) -> mlua::Result<()> {
    for (name, enemy) in [("enemies", true), ("allies", false)] {
        methods.add(name, ["reuse"], move |lua, context, [reuse]| {
            let known = context.senses.contacts.iter().filter(|known| known.enemy == enemy);
            let records = known.map(|known| contact(known, context));
            match reuse.given() {
                None => record::list(lua, records),
                Some(reuse) => record::refill(lua, reuse.table()?, FIXED_IN_A_CONTACT, records),
            }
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
    methods.add("bonuses", ["kind", "most"], |lua, context, [kind, most]| {
        let kind = kind.given().map(|kind| kind.one_of(context.field.rules.bonus_names())).transpose()?;
        let most = most.given().map_or(Ok(usize::MAX), |most| most.within(0.0..=1e5).map(|most| most as usize))?;
        let mut boxes: Vec<(u32, usize)> = context.boxes(kind).collect();
        if most < boxes.len() {
            boxes.select_nth_unstable(most);
            boxes.truncate(most);
        }
        boxes.sort_unstable();
        let boxes = boxes.into_iter().map(|(_, index)| &context.senses.things.bonuses[index]);
        record::list(lua, boxes.map(|found| bonus(found.spot, found.kind, found.position, context)))
    })?;
    methods.add("nearest_bonus", ["kind"], |lua, context, [kind]| {
        let (kind, boxes) = (kind.one_of(context.field.rules.bonus_names())?, &context.senses.things.bonuses);
        let in_reach = |index: usize| {
            meter::spend_work(PLACE_WORK);
            context.nav().ends(context.senses.me.at(), boxes[index].position.xz()).is_some()
        };
        let nearer = |best: Option<_>, next: (u32, usize)| {
            if best.is_none_or(|best| next < best) && in_reach(next.1) { Some(next) } else { best }
        };
        let nearest = context.boxes(Some(kind)).fold(None, nearer).map(|(_, index)| &boxes[index]);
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
        let shots = context.senses.shots(&context.field.rules);
        meter::spend(shots.len() as u64 * RAY_STEPS + RAY_STEPS);
        let in_sight =
            shots.into_iter().filter(|shot| context.field.arena.is_clear(eye, shot.position + Vec3::Y * 0.2));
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
    methods.add("distance_to", ["x", "z"], |_, context, [x, z]| Ok(context.senses.me.at().distance(x.point(z)?)))?;
    methods.add("bearing_to", ["x", "z"], |_, context, [x, z]| Ok(context.bearing(x.point(z)?)))
}

impl Context {
    /// For each box of a kind, or of any: a number that sorts by its distance, and its index.
    fn boxes(&self, kind: Option<usize>) -> impl Iterator<Item = (u32, usize)> {
        let (boxes, at) = (&self.senses.things.bonuses, self.senses.me.at());
        meter::spend(boxes.len() as u64 / 4);
        let wanted = move |(_, found): &(usize, &BonusState)| kind.is_none_or(|kind| kind == usize::from(found.kind));
        let ranked =
            move |(index, found): (usize, &BonusState)| (at.distance_squared(found.position.xz()).to_bits(), index);
        boxes.iter().enumerate().filter(wanted).map(ranked)
    }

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

/// A tank's id, name and class come first, and never change.
const FIXED_IN_A_CONTACT: usize = 3;

fn contact<'a>(known: &Contact, context: &'a Context) -> Record<'a, 19> {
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
        c"armor" => looks.map(|looks| looks.armour), c"shielded" => looks.is_some_and(|looks| looks.shielded),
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
