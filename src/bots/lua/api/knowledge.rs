//! The methods that tell a script what its tank senses.

use glam::Vec3Swizzles;

use super::method::{Methods, PLACE_WORK, RAY_STEPS};
use crate::bots::facts::FIXED_IN_A_CONTACT;
use crate::bots::lua::bot_state::BotState;
use crate::bots::lua::meter;
use crate::bots::lua::record;
use crate::sim::{BonusState, intercept};

pub fn add(methods: &Methods) -> mlua::Result<()> {
    for (name, enemy) in [("enemies", true), ("allies", false)] {
        methods.add(name, ["reuse"], move |lua, bot, [reuse]| {
            let known = bot.senses.contacts.iter().filter(|known| known.enemy == enemy);
            let records = known.map(|known| bot.facts().contact(known));
            match reuse.given() {
                None => record::list(lua, records),
                Some(reuse) => record::refill(lua, reuse.table()?, FIXED_IN_A_CONTACT, records),
            }
        })?;
    }
    methods.add("contact", ["id"], |lua, bot, [id]| {
        bot.senses.contact(id.tank()?).map(|known| record::one(lua, &bot.facts().contact(known))).transpose()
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
        record::list(lua, boxes.map(|found| bot.facts().bonus(found.spot, found.kind, found.position)))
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
        nearest.map(|found| record::one(lua, &bot.facts().bonus(found.spot, found.kind, found.position))).transpose()
    })?;
    methods.add("bonus_spots", [], |lua, bot, []| {
        record::list(
            lua,
            (0..).zip(bot.context.arena.bonus_spots()).map(|(spot, &(kind, at))| bot.facts().bonus(spot, kind, at)),
        )
    })?;
    methods.add("announced", [], |lua, bot, []| {
        let spots = (0..).zip(bot.context.arena.bonus_spots());
        meter::spend(bot.context.arena.bonus_spots().len() as u64 / 4);
        let announced = spots.filter(|(_, (kind, _))| bot.context.rules.bonuses[usize::from(*kind)].announced);
        record::list(lua, announced.map(|(spot, &(kind, at))| bot.facts().bonus(spot, kind, at)))
    })?;
    methods.add("shots", [], |lua, bot, []| {
        let shots = bot.senses.shots(&bot.context);
        meter::spend(shots.len() as u64 * RAY_STEPS + RAY_STEPS);
        let in_sight = shots.into_iter().filter(|shot| bot.context.observe(&bot.senses.me).has_line_to_shot(shot));
        record::list(lua, in_sight.map(|seen| bot.facts().shot(seen)))
    })?;
    methods.add("own_mines", [], |lua, bot, []| {
        meter::spend(RAY_STEPS);
        record::list(lua, bot.senses.own_mines(&bot.context.rules).map(|mine| bot.facts().shot(mine)))
    })?;
    methods.add("distance_to", ["x", "z"], |_, bot, [x, z]| Ok(bot.senses.me.at().distance(x.point(z)?)))?;
    methods.add("bearing_to", ["x", "z"], |_, bot, [x, z]| Ok(bot.facts().bearing(x.point(z)?)))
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
}
