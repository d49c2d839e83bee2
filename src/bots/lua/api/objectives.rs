//! The methods that tell a script what its mode or its mission is played for.

use super::knowledge::number;
use super::method::Methods;
use crate::bots::lua::record::{self, record};
use crate::sim::MarkKind;

pub fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("flags", [], |lua, bot, []| {
        let flag = |ours: bool| {
            let flag =
                bot.senses.things.objectives.flags().find(|flag| (bot.senses.me.team == Some(flag.team)) == ours)?;
            Some(record::one(
                lua,
                &record![
                    c"x" => flag.position.x, c"z" => flag.position.z, c"distance" => bot.distance(flag.position),
                    c"home_x" => flag.home.x, c"home_z" => flag.home.z, c"at_home" => flag.is_home(),
                    c"carrier" => flag.carrier.map(number),
                ],
            ))
        };
        Ok((flag(true).transpose()?, flag(false).transpose()?))
    })?;
    methods.add("zone", [], |lua, bot, []| {
        let Some(zone) = bot.senses.things.objectives.zone() else { return Ok(None) };
        let state = match zone.holder {
            None if zone.contested => "contested",
            None => "empty",
            ours if ours == bot.senses.me.team => "ours",
            Some(_) => "theirs",
        };
        let fields = record![
            c"x" => zone.middle.x,
            c"z" => zone.middle.z,
            c"radius" => zone.radius,
            c"distance" => bot.distance(zone.middle),
            c"state" => state,
            c"moves_in" => zone.moves_at.map(|at| at.since(bot.senses.now)),
            c"next_x" => zone.next.x,
            c"next_z" => zone.next.z,
        ];
        record::one(lua, &fields).map(Some)
    })?;
    methods.add("marks", ["kind"], |lua, bot, [kind]| {
        let kind = kind.given().map(|kind| kind.one_of(MarkKind::ALL.map(MarkKind::name).into_iter())).transpose()?;
        let me = bot.senses.me.at();
        let mut marks: Vec<_> = bot.senses.things.marks.iter().collect();
        marks.retain(|(mark, _)| kind.is_none_or(|kind| MarkKind::ALL[kind] == mark.kind));
        marks.sort_by_key(|(_, at)| me.distance(*at).to_bits());
        let records = marks.into_iter().map(|(mark, at)| {
            record![
                c"kind" => mark.kind.name(),
                c"label" => &*mark.label,
                c"x" => at.x,
                c"z" => at.y,
                c"radius" => mark.radius,
                c"distance" => me.distance(*at),
                c"tank" => mark.tank.map(number),
            ]
        });
        record::list(lua, records)
    })?;
    methods.add("storm", [], |lua, bot, []| {
        let Some(storm) = bot.senses.things.objectives.storm() else { return Ok(None) };
        let distance = bot.senses.me.at().distance(storm.eye);
        let closes_in = storm.closes.since(bot.senses.now);
        let fields = record![
            c"x" => storm.eye.x, c"z" => storm.eye.y, c"radius" => storm.radius, c"distance" => distance,
            c"closes_in" => closes_in,
        ];
        record::one(lua, &fields).map(Some)
    })
}
