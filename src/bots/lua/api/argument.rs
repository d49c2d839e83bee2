//! Checking what a script passes. An error names the function and the argument.

use std::ops::RangeInclusive;

use glam::Vec2;
use mlua::{Table, Value};

use crate::bots::Oversight;
use crate::bots::lua::meter;
use crate::files::text::{same_name, suggestion};
use crate::sim::TankId;

/// A coordinate beyond this, in metres, is brought in to it. It is far off any map.
const FAR: f64 = 1e5;

/// The work of holding a name against another in any spelling, and of weighing that as a suggestion.
const LOOSE_MATCH_WORK: u64 = 500;

#[derive(Clone, Copy)]
pub struct Argument<'a> {
    function: &'static str,
    name: &'static str,
    pub value: &'a Value,
}

impl<'a> Argument<'a> {
    pub fn new(function: &'static str, name: &'static str, value: &'a Value) -> Self {
        Self { function, name, value }
    }

    pub fn error(self, complaint: &str) -> mlua::Error {
        mlua::Error::runtime(format!("{}: `{}` {complaint}", self.function, self.name))
    }

    fn wrong(self, wanted: &str) -> mlua::Error {
        let given = match self.value {
            Value::Nil => "nil".to_owned(),
            Value::Number(number) if number.is_nan() => "not-a-number".to_owned(),
            Value::Number(number) if number.is_infinite() => "infinity".to_owned(),
            Value::Number(number) => number.to_string(),
            Value::Integer(number) => number.to_string(),
            other => format!("a {}", other.type_name()),
        };
        self.error(&format!("must be {wanted}, but it is {given}"))
    }

    /// `None` if it was left out.
    pub fn given(self) -> Option<Self> {
        (!self.value.is_nil()).then_some(self)
    }

    pub fn double(self) -> mlua::Result<f64> {
        match *self.value {
            Value::Integer(number) => Ok(number as f64),
            Value::Number(number) if number.is_finite() => Ok(number),
            _ => Err(self.wrong("a finite number")),
        }
    }

    pub fn number(self) -> mlua::Result<f32> {
        Ok(self.double()?.clamp(-FAR, FAR) as f32)
    }

    pub fn within(self, range: RangeInclusive<f32>) -> mlua::Result<f32> {
        let wrong = || self.wrong(&format!("from {} to {}", range.start(), range.end()));
        Some(self.number()?).filter(|number| range.contains(number)).ok_or_else(wrong)
    }

    /// This as `x`, and `z` with it.
    pub fn point(self, z: Self) -> mlua::Result<Vec2> {
        Ok(Vec2::new(self.number()?, z.number()?))
    }

    pub fn table(self) -> mlua::Result<&'a Table> {
        self.value
            .as_table()
            .filter(|table| !table.is_readonly())
            .ok_or_else(|| self.wrong("a table that can be changed"))
    }

    pub fn flag(self) -> mlua::Result<bool> {
        self.value.as_boolean().ok_or_else(|| self.wrong("true or false"))
    }

    /// A string, cut to `most` characters.
    pub fn text(self, most: usize) -> mlua::Result<String> {
        let bytes = self.value.as_string().ok_or_else(|| self.wrong("a string"))?.as_bytes();
        Ok(crate::bots::data::text(&bytes, most))
    }

    /// The index of this name among `valid`.
    pub fn one_of<'n>(self, valid: impl Iterator<Item = &'n str> + Clone) -> mlua::Result<usize> {
        if let Some(exact) = self.value.as_string().and_then(|name| {
            let bytes = name.as_bytes();
            valid.clone().position(|valid| valid.as_bytes() == &*bytes)
        }) {
            return Ok(exact);
        }
        meter::spend_work(LOOSE_MATCH_WORK * valid.clone().count() as u64);
        let name = self.text(80)?;
        let found = valid.clone().position(|valid| same_name(valid, &name));
        found.ok_or_else(|| self.error(&format!("cannot be `{name}`: {}", suggestion(&name, valid))))
    }

    /// The tanks that a referee means by this id or name. An id gives one, and `"players"` may give none.
    pub fn who(self, oversight: &Oversight) -> mlua::Result<Vec<TankId>> {
        meter::spend(oversight.seats.len() as u64);
        if self.value.is_string() {
            let name = self.text(80)?;
            return oversight.called(&name).map_err(|advice| self.error(&format!("cannot be `{name}`: {advice}")));
        }
        let tank = self.tank().ok().filter(|tank| tank.index() < oversight.seats.len());
        tank.map(|tank| vec![tank]).ok_or_else(|| self.wrong("the id or name of a tank, a team's name, or \"players\""))
    }

    /// Scripts count tanks from 1.
    pub fn tank(self) -> mlua::Result<TankId> {
        let number =
            self.double().ok().filter(|number| number.fract() == 0.0 && (1.0..=f64::from(u16::MAX)).contains(number));
        number.map(|number| TankId(number as u16 - 1)).ok_or_else(|| self.wrong("a tank's id, such as `enemy.id`"))
    }
}
