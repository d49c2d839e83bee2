//! Named plain values: what becomes a table for a script, or an object for an agent.

use std::ffi::CStr;

#[derive(Clone, Copy)]
pub enum Plain<'a> {
    Nil,
    Bool(bool),
    Number(f64),
    Text(&'a str),
}

pub type Field<'a> = (&'static CStr, Plain<'a>);

pub type Record<'a, const N: usize> = [Field<'a>; N];

/// `record![c"x" => 1.0, ...]`, from anything that a [`Plain`] can be made of.
macro_rules! record {
    ($($name:literal => $value:expr),+ $(,)?) => {
        [$(($name, $crate::bots::record::Plain::from($value))),+]
    };
}
pub(super) use record;

macro_rules! numbers {
    ($($number:ty),+) => {
        $(impl From<$number> for Plain<'_> {
            fn from(number: $number) -> Self {
                Self::Number(number.into())
            }
        })+
    };
}
numbers!(f32, f64, i32, u16, u32);

impl From<bool> for Plain<'_> {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl<'a> From<&'a str> for Plain<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a, T: Into<Plain<'a>>> From<Option<T>> for Plain<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nil, Into::into)
    }
}
