//! Numbers, vectors, options and lists, as fields of a snapshot.

use glam::{Quat, Vec2, Vec3, Vec4};

use super::field::Coding;
use super::{Awareness, Coder, StateField, Table};
use crate::content::Mode;
use crate::sim::{Aim, TankId, Tick};

/// Steps in a metre, in a metre a second, in a radian, and in a point of life: all finer than can be seen.
pub const METRE: f32 = 100.0;
pub const SPEED: f32 = 8.0;
pub const RADIAN: f32 = 1000.0;
pub const POINT: f32 = 100.0;

impl StateField for i32 {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.to_le_bytes());
    }

    fn code(&mut self, coder: &mut impl Coder, coding: Coding) {
        coder.whole(self);
        let is_in_range = match coding {
            Coding::Below(bound) => self.unsigned_abs() < bound,
            Coding::Index(table) => (*self as usize) < coder.count(table),
            _ => true,
        };
        coder.require(is_in_range);
    }
}

impl StateField for u32 {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.to_le_bytes());
    }

    fn code(&mut self, coder: &mut impl Coder, coding: Coding) {
        let mut signed = self.cast_signed();
        signed.code(coder, coding);
        coder.require(signed >= 0 || matches!(coding, Coding::Exact));
        *self = signed.cast_unsigned();
    }
}

fn code_small<T: Copy + Default + Into<i32> + TryFrom<i32>>(value: &mut T, coder: &mut impl Coder, coding: Coding) {
    let mut number: i32 = (*value).into();
    number.code(coder, coding);
    let fitted = T::try_from(number).ok();
    coder.require(fitted.is_some());
    *value = fitted.unwrap_or_default();
}

impl StateField for u16 {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.to_le_bytes());
    }

    fn code(&mut self, coder: &mut impl Coder, coding: Coding) {
        code_small(self, coder, coding);
    }
}

impl StateField for u8 {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.push(*self);
    }

    fn code(&mut self, coder: &mut impl Coder, coding: Coding) {
        code_small(self, coder, coding);
    }
}

impl StateField for bool {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.push((*self).into());
    }

    fn code(&mut self, coder: &mut impl Coder, _: Coding) {
        code_choice(self, &[false, true], coder);
    }
}

/// Which of `all` it is. A new one goes at their end.
pub fn code_choice<T: Copy + PartialEq>(value: &mut T, all: &[T], coder: &mut impl Coder) {
    let mut index = all.iter().position(|choice| choice == value).unwrap_or(all.len()) as i32;
    coder.whole(&mut index);
    match all.get(index as usize) {
        Some(&choice) => *value = choice,
        None => coder.require(false),
    }
}

impl StateField for Awareness {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.push(*self as u8);
    }

    fn code(&mut self, coder: &mut impl Coder, _: Coding) {
        code_choice(self, &[Self::Full, Self::Visible, Self::Hidden], coder);
    }
}

impl StateField for Mode {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.push(*self as u8);
    }

    fn code(&mut self, coder: &mut impl Coder, _: Coding) {
        code_choice(self, &Self::ALL, coder);
    }
}

impl StateField for f32 {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.to_le_bytes());
    }

    fn code(&mut self, coder: &mut impl Coder, coding: Coding) {
        match coding {
            Coding::Rounded(steps) => coder.fraction(self, steps, false),
            Coding::Drifting(steps) => coder.fraction(self, steps, true),
            // To the last bit, it could be read as infinite.
            _ => coder.require(false),
        }
    }
}

impl StateField for f64 {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.to_le_bytes());
    }

    fn code(&mut self, coder: &mut impl Coder, coding: Coding) {
        let mut short = *self as f32;
        short.code(coder, coding);
        *self = short.into();
    }
}

fn write_all_bits<T: StateField>(items: &[T], bytes: &mut Vec<u8>) {
    for item in items {
        item.write_bits(bytes);
    }
}

fn code_all<T: StateField>(items: &mut [T], coder: &mut impl Coder, coding: Coding) {
    for item in items {
        item.code(coder, coding);
    }
}

impl StateField for Vec2 {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        write_all_bits(self.as_ref(), bytes);
    }

    fn code(&mut self, coder: &mut impl Coder, coding: Coding) {
        code_all(self.as_mut(), coder, coding);
    }
}

impl StateField for Vec3 {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        write_all_bits(self.as_ref(), bytes);
    }

    fn code(&mut self, coder: &mut impl Coder, coding: Coding) {
        code_all(self.as_mut(), coder, coding);
    }
}

impl StateField for Quat {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        write_all_bits(self.as_ref(), bytes);
    }

    fn code(&mut self, coder: &mut impl Coder, coding: Coding) {
        let mut parts = Vec4::from(*self);
        code_all(parts.as_mut(), coder, coding);
        *self = parts.try_normalize().map_or(Self::IDENTITY, Self::from_vec4);
    }
}

impl StateField for Aim {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        write_all_bits(&[self.yaw, self.pitch], bytes);
    }

    fn code(&mut self, coder: &mut impl Coder, coding: Coding) {
        self.yaw.code(coder, coding);
        self.pitch.code(coder, coding);
    }
}

impl StateField for Tick {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        self.0.write_bits(bytes);
    }

    fn code(&mut self, coder: &mut impl Coder, _: Coding) {
        self.0.code(coder, Coding::Exact);
    }
}

impl StateField for TankId {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        self.0.write_bits(bytes);
    }

    fn code(&mut self, coder: &mut impl Coder, _: Coding) {
        self.0.code(coder, Coding::Index(Table::Tanks));
    }
}

impl<T: StateField> StateField for Option<T> {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        self.is_some().write_bits(bytes);
        write_all_bits(self.as_slice(), bytes);
    }

    fn code(&mut self, coder: &mut impl Coder, coding: Coding) {
        let mut is_present = self.is_some();
        is_present.code(coder, Coding::Exact);
        if is_present {
            self.get_or_insert_default().code(coder, coding);
        }
    }
}

impl<T: StateField> StateField for Vec<T> {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        (self.len() as u32).write_bits(bytes);
        write_all_bits(self, bytes);
    }

    fn code(&mut self, coder: &mut impl Coder, coding: Coding) {
        match coding {
            Coding::Columns => T::code_columns(self, coder),
            Coding::OneForEach(table) => {
                self.resize(coder.count(table), T::default());
                code_all(self, coder, Coding::Exact);
            }
            _ => coder.list(self, |coder, item| item.code(coder, coding)),
        }
    }
}
