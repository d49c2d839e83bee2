//! The methods that tell a script what its mode is played for.

use super::Methods;
use super::knowledge::number;
use crate::bots::lua::record::{self, record};

pub fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("flags", [], |lua, context, []| {
        let flag = |ours: bool| {
            let (_, flag) = (0..)
                .zip(&context.senses.things.flags)
                .find(|&(team, _)| (context.senses.me.team == Some(team)) == ours)?;
            Some(record::one(
                lua,
                &record![
                    c"x" => flag.position.x, c"z" => flag.position.z, c"distance" => context.distance(flag.position),
                    c"home_x" => flag.home.x, c"home_z" => flag.home.z, c"at_home" => flag.is_home(),
                    c"carrier" => flag.carrier.map(number),
                ],
            ))
        };
        Ok((flag(true).transpose()?, flag(false).transpose()?))
    })?;
    methods.add("storm", [], |lua, context, []| {
        let Some(storm) = context.senses.storm else { return Ok(None) };
        let (distance, closes_in) =
            (context.senses.me.at().distance(storm.eye), storm.closes.since(context.senses.now));
        let fields = record![
            c"x" => storm.eye.x, c"z" => storm.eye.y, c"radius" => storm.radius, c"distance" => distance,
            c"closes_in" => closes_in,
        ];
        record::one(lua, &fields).map(Some)
    })
}
