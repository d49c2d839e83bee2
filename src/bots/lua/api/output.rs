//! The methods that send something out: team messages, signs, and drawings for the inspector.

use std::sync::Arc;

use glam::Vec2;
use mlua::Lua;

use super::Argument;
use super::method::Methods;
use crate::bots::data::Data;
use crate::bots::lua::bot_state::{BotState, Quota};
use crate::bots::lua::meter;
use crate::bots::senses::Percept;
use crate::bots::{Drawing, Figure};
use crate::files::text::printable;
use crate::sim::MindSign;

/// The most keys and values in a message. Small, so that no team-mate can use up another's budget.
const LARGEST_MESSAGE: usize = 64;

/// How long a script's sign is shown unless it says, in seconds, and the work of reading one.
const SIGN_LASTS: f32 = 2.0;
const SIGN_WORK: u64 = 600;

const COLOURS: [(&str, [u8; 3]); 8] = [
    ("white", [255, 255, 255]),
    ("red", [255, 80, 80]),
    ("orange", [255, 160, 50]),
    ("yellow", [255, 235, 70]),
    ("green", [90, 240, 110]),
    ("cyan", [70, 235, 255]),
    ("blue", [80, 130, 255]),
    ("purple", [200, 110, 255]),
];

pub fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("send", ["topic", "data"], |lua, bot, [topic, data]| {
        bot.use_one(lua, Quota::Messages)?;
        meter::spend(LARGEST_MESSAGE as u64);
        let copied = Data::copy(data.value, LARGEST_MESSAGE);
        let whole = copied.whole(LARGEST_MESSAGE).map_err(|cause| data.error(&cause))?;
        bot.outbox.push(Percept::Message {
            from: bot.senses.me.id,
            topic: topic.text(64)?.into(),
            data: Arc::new(whole.clone()),
        });
        Ok(())
    })?;
    methods.add("show_sign", ["text", "seconds"], |_, bot, [text, seconds]| {
        let sign = text.given().map_or(Ok(MindSign::None), read_sign)?;
        let seconds = seconds.given().map_or(Ok(SIGN_LASTS), |seconds| seconds.within(0.0..=1e5))?;
        bot.orders.signs.show_own(sign, bot.senses.now.after(seconds));
        Ok(())
    })?;
    methods.add(
        "draw_line",
        ["from_x", "from_z", "to_x", "to_z", "colour"],
        |lua, bot, [from_x, from_z, to_x, to_z, colour]| {
            draw(lua, bot, from_x.point(from_z)?, Figure::LineTo(to_x.point(to_z)?), colour)
        },
    )?;
    methods.add("draw_circle", ["x", "z", "radius", "colour"], |lua, bot, [x, z, radius, colour]| {
        draw(lua, bot, x.point(z)?, Figure::Circle(radius.number()?.abs()), colour)
    })?;
    methods.add("draw_label", ["x", "z", "text", "colour"], |lua, bot, [x, z, text, colour]| {
        draw(lua, bot, x.point(z)?, Figure::Label(printable(&text.text(80)?)), colour)
    })
}

pub(super) fn read_sign(text: Argument) -> mlua::Result<MindSign> {
    meter::spend_work(SIGN_WORK);
    Ok(MindSign::of(&text.text(MindSign::LONGEST)?))
}

fn draw(lua: &Lua, bot: &mut BotState, at: Vec2, figure: Figure, colour: Argument) -> mlua::Result<()> {
    bot.use_one(lua, Quota::Drawings)?;
    let colour = colour.given().map_or(Ok(0), |name| name.one_of(COLOURS.iter().map(|&(name, _)| name)))?;
    bot.drawings.push(Drawing { at, figure, colour: COLOURS[colour].1 });
    Ok(())
}
