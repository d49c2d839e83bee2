//! The methods that give orders.

use super::method::{Methods, PLACE_WORK};
use crate::bots::lua::bot_state::Quota;
use crate::bots::lua::meter;
use crate::bots::{Journey, Movement, Risk, Target};

/// The cost of a risk that names none.
const USUAL_RISK: f32 = 10.0;

pub fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("drive", ["throttle", "steer"], |_, bot, [throttle, steer]| {
        let throttle = throttle.number()?.clamp(-1.0, 1.0);
        let steer = steer.number()?.clamp(-1.0, 1.0);
        bot.orders.movement = Movement::Tracks { throttle, steer };
        Ok(())
    })?;
    methods.add("go_to", ["x", "z"], |_, bot, [x, z]| {
        meter::spend_work(PLACE_WORK);
        let goal = x.point(z)?;
        bot.orders.movement = Movement::GoTo(goal);
        Ok(Journey::between(bot.nav(), bot.senses.me.at(), goal).name())
    })?;
    for (name, reach, in_sight) in [("avoid", "radius", false), ("avoid_sight", "range", true)] {
        methods.add(name, ["x", "z", reach, "cost"], move |lua, bot, [x, z, radius, cost]| {
            bot.use_one(lua, Quota::Risks)?;
            let at = x.point(z)?;
            let radius = radius.within(0.0..=1e5)?;
            let cost = cost.given().map_or(Ok(USUAL_RISK), |cost| cost.within(1.0..=1000.0))?;
            bot.orders.risks.push(Risk { at, radius, cost, in_sight });
            Ok(())
        })?;
    }
    methods.add("dash", [], |_, bot, []| {
        bot.orders.dash = true;
        Ok(())
    })?;
    methods.add("stop", [], |_, bot, []| {
        bot.orders.movement = Movement::Halt;
        Ok(())
    })?;
    methods.add("aim_at_tank", ["id"], |_, bot, [id]| {
        bot.orders.gun.target = Target::Tank(id.tank()?);
        Ok(())
    })?;
    methods.add("aim_at", ["x", "z", "y"], |_, bot, [x, z, y]| {
        meter::spend_work(PLACE_WORK);
        let ground = bot.context.arena.on_ground(x.point(z)?);
        bot.orders.gun.target = Target::Point(y.given().map_or(Ok(ground), |y| y.number().map(|y| ground.with_y(y)))?);
        Ok(())
    })?;
    methods.add("aim_ahead", [], |_, bot, []| {
        bot.orders.gun.target = Target::Ahead;
        Ok(())
    })?;
    methods.add("fire", [], |_, bot, []| {
        bot.orders.gun.fire = true;
        Ok(())
    })?;
    methods.add("select_weapon", ["name"], |_, bot, [name]| {
        bot.orders.gun.weapon = name.one_of(bot.context.rules.weapon_names())? as u8;
        Ok(())
    })
}
