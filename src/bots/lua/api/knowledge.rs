//! The methods that tell a script what its tank senses.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::method::{Methods, PLACE_WORK, RAY_STEPS};
use crate::bots::contacts::{Contact, Looks};
use crate::bots::lua::bot_state::BotState;
use crate::bots::lua::meter;
use crate::bots::lua::record::{self, Record, record};
use crate::sim::{Announcement, BonusState, ShotState, Side, TankId, heading_of, intercept, turn_between};

pub fn add(methods: &Methods) -> mlua::Result<()> {
    for (name, enemy) in [("enemies", true), ("allies", false)] {
        methods.add(name, ["reuse"], move |lua, bot, [reuse]| {
            let known = bot.senses.contacts.iter().filter(|known| known.enemy == enemy);
            let records = known.map(|known| contact(known, bot));
            match reuse.given() {
                None => record::list(lua, records),
                Some(reuse) => record::refill(lua, reuse.table()?, FIXED_IN_A_CONTACT, records),
            }
        })?;
    }
    methods.add("contact", ["id"], |lua, bot, [id]| {
        bot.senses.contact(id.tank()?).map(|known| record::one(lua, &contact(known, bot))).transpose()
    })?;
    methods.add("lead", ["id", "weapon"], |_, bot, [id, weapon]| {
        let me = &bot.senses.me;
        let rules = &bot.context.rules;
        let weapon = &me.class(rules).weapons
            [weapon.given().map_or(Ok(me.weapon.into()), |name| name.one_of(rules.weapon_names()))?];
        let point = bot
            .senses
            .contact(id.tank()?)
            .map(|known| intercept(me.eye(rules), known.position, known.velocity, weapon));
        Ok((point.map(|p| p.x), point.map(|p| p.z), point.map(|p| p.y)))
    })?;
    methods.add("bonuses", ["kind", "most"], |lua, bot, [kind, most]| {
        let kind = kind.given().map(|kind| kind.one_of(bot.context.rules.bonus_names())).transpose()?;
        let most = most.given().map_or(Ok(usize::MAX), |most| most.within(0.0..=1e5).map(|most| most as usize))?;
        let mut boxes: Vec<(u32, usize)> = bot.boxes(kind).collect();
        if most < boxes.len() {
            boxes.select_nth_unstable(most);
            boxes.truncate(most);
        }
        boxes.sort_unstable();
        let boxes = boxes.into_iter().map(|(_, index)| &bot.senses.things.bonuses[index]);
        record::list(lua, boxes.map(|found| bonus(found.spot, found.kind, found.position, bot)))
    })?;
    methods.add("nearest_bonus", ["kind"], |lua, bot, [kind]| {
        let kind = kind.one_of(bot.context.rules.bonus_names())?;
        let boxes = &bot.senses.things.bonuses;
        let in_reach = |index: usize| {
            meter::spend_work(PLACE_WORK);
            bot.nav().ends(bot.senses.me.at(), boxes[index].position.xz()).is_some()
        };
        let nearer = |best: Option<_>, next: (u32, usize)| {
            if best.is_none_or(|best| next < best) && in_reach(next.1) { Some(next) } else { best }
        };
        let nearest = bot.boxes(Some(kind)).fold(None, nearer).map(|(_, index)| &boxes[index]);
        nearest.map(|found| record::one(lua, &bonus(found.spot, found.kind, found.position, bot))).transpose()
    })?;
    methods.add("bonus_spots", [], |lua, bot, []| {
        record::list(
            lua,
            (0..).zip(bot.context.arena.bonus_spots()).map(|(spot, &(kind, at))| bonus(spot, kind, at, bot)),
        )
    })?;
    methods.add("announced", [], |lua, bot, []| {
        let spots = (0..).zip(bot.context.arena.bonus_spots());
        meter::spend(bot.context.arena.bonus_spots().len() as u64 / 4);
        let announced = spots.filter(|(_, (kind, _))| bot.context.rules.bonuses[usize::from(*kind)].announced);
        record::list(lua, announced.map(|(spot, &(kind, at))| bonus(spot, kind, at, bot)))
    })?;
    methods.add("shots", [], |lua, bot, []| {
        let shots = bot.senses.shots(&bot.context);
        meter::spend(shots.len() as u64 * RAY_STEPS + RAY_STEPS);
        let in_sight = shots.into_iter().filter(|shot| bot.context.observe(&bot.senses.me).has_line_to_shot(shot));
        record::list(lua, in_sight.map(|seen| shot(seen, bot)))
    })?;
    methods.add("own_mines", [], |lua, bot, []| {
        meter::spend(RAY_STEPS);
        record::list(lua, bot.senses.own_mines(&bot.context.rules).map(|mine| shot(mine, bot)))
    })?;
    methods.add("distance_to", ["x", "z"], |_, bot, [x, z]| Ok(bot.senses.me.at().distance(x.point(z)?)))?;
    methods.add("bearing_to", ["x", "z"], |_, bot, [x, z]| Ok(bot.bearing(x.point(z)?)))
}

impl BotState {
    /// For each box of a kind, or of any: a number that sorts by its distance, and its index.
    fn boxes(&self, kind: Option<usize>) -> impl Iterator<Item = (u32, usize)> {
        let boxes = &self.senses.things.bonuses;
        let at = self.senses.me.at();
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
        &self.context.rules.weapons[usize::from(weapon)].name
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

fn contact<'a>(known: &'a Contact, bot: &'a BotState) -> Record<'a, 22> {
    let looks = known.looks;
    let shown = |looks: Looks| {
        let class = &bot.context.rules.classes[usize::from(known.class)];
        let offset = looks.rotation.inverse() * (bot.senses.me.position - known.position);
        Side::toward(offset, Vec3::new(class.width, class.height, class.length)).name()
    };
    record![
        c"id" => number(known.id), c"name" => bot.names.tanks[known.id.index()].0.as_str(),
        c"class" => bot.context.rules.classes[usize::from(known.class)].name.as_str(),
        c"x" => known.position.x, c"y" => known.position.y, c"z" => known.position.z,
        c"vx" => known.velocity.x, c"vz" => known.velocity.z,
        c"distance" => bot.distance(known.position), c"bearing" => bot.bearing(known.position.xz()),
        c"visible" => known.visible, c"age" => bot.senses.now.since(known.sensed_at),
        c"heading" => looks.map(|looks| compass(looks.heading)), c"turret" => looks.map(|looks| compass(looks.turret)),
        c"life" => looks.map(|looks| looks.life), c"armour" => looks.map(|looks| looks.armour),
        c"armor" => looks.map(|looks| looks.armour), c"side" => looks.map(shown),
        c"stars" => looks.map(|looks| looks.stars), c"sign" => known.sign.text(),
        c"shielded" => looks.is_some_and(|looks| looks.shielded),
        c"boost" => looks.and_then(|looks| looks.boost).map(|kind| bot.context.rules.bonuses[usize::from(kind)].name.as_str()),
    ]
}

fn bonus(spot: u16, kind: u8, at: Vec3, bot: &BotState) -> Record<'_, 7> {
    let kind = &bot.context.rules.bonuses[usize::from(kind)];
    let wait = || Announcement::wait_for(&bot.senses.things.announcements, spot, bot.senses.now);
    record![
        c"id" => spot + 1, c"kind" => kind.name.as_str(), c"lasts" => kind.lasts,
        c"due_in" => kind.announced.then(wait), c"x" => at.x, c"z" => at.z,
        c"distance" => bot.distance(at),
    ]
}

fn shot<'a>(shot: &ShotState, bot: &'a BotState) -> Record<'a, 8> {
    record![
        c"weapon" => bot.weapon_name(shot.weapon),
        c"distance" => bot.distance(shot.position),
        c"x" => shot.position.x,
        c"y" => shot.position.y,
        c"z" => shot.position.z,
        c"vx" => shot.velocity.x,
        c"vy" => shot.velocity.y,
        c"vz" => shot.velocity.z,
    ]
}
