//! The methods that tell a script what its mode or its mission is played for.

use super::method::Methods;
use crate::bots::lua::record;
use crate::sim::MarkKind;

pub fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("flags", [], |lua, bot, []| {
        let flag = |ours: bool| bot.facts().flag(ours).map(|flag| record::one(lua, &flag)).transpose();
        Ok((flag(true)?, flag(false)?))
    })?;
    methods.add("zone", [], |lua, bot, []| bot.facts().zone().map(|zone| record::one(lua, &zone)).transpose())?;
    methods.add("marks", ["kind"], |lua, bot, [kind]| {
        let kind = kind.given().map(|kind| kind.one_of(MarkKind::ALL.map(MarkKind::name).into_iter())).transpose()?;
        record::list(lua, bot.facts().marks(kind.map(|kind| MarkKind::ALL[kind])))
    })?;
    methods.add("storm", [], |lua, bot, []| bot.facts().storm().map(|storm| record::one(lua, &storm)).transpose())
}
