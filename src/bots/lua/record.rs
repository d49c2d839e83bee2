//! Building the tables that the API returns.
//!
//! Under a memory limit mlua guards each field that it sets with a protected call of its own, which
//! would be most of the cost of a think. Here one protected call fills a whole list.

use std::ffi::c_int;

use mlua::{Lua, Table, ffi, lua_State};

use super::meter;
use crate::bots::record::{Field, Plain, Record};

/// The work of setting a field, beyond what Luau counts.
const FIELD_WORK: u64 = 36;

/// The most tables of an old list that are used again.
const MOST_REUSED: usize = 64;

/// Sets fields of the table on top of the stack, which must have room for one more value.
unsafe fn set_all(state: *mut lua_State, fields: &[Field]) {
    meter::spend_work(FIELD_WORK * fields.len() as u64);
    for &(name, value) in fields {
        // SAFETY: as promised by the caller. Each value pushed is popped by the set.
        unsafe {
            push(state, value);
            ffi::lua_rawsetfield(state, -2, name.as_ptr());
        }
    }
}

/// The same, for names that lie on the stack from `first_name` on, and so need not be hashed. It needs room for two.
unsafe fn set_all_named(state: *mut lua_State, first_name: c_int, fields: &[Field]) {
    meter::spend_work(FIELD_WORK * fields.len() as u64);
    for (name, &(_, value)) in (first_name..).zip(fields) {
        // SAFETY: as promised by the caller. Both values pushed are popped by the set.
        unsafe {
            ffi::lua_pushvalue(state, name);
            push(state, value);
            ffi::lua_rawset(state, -3);
        }
    }
}

/// The stack must have room for it.
unsafe fn push(state: *mut lua_State, value: Plain) {
    // SAFETY: as promised by the caller.
    unsafe {
        match value {
            Plain::Nil => ffi::lua_pushnil(state),
            Plain::Bool(value) => ffi::lua_pushboolean(state, value.into()),
            Plain::Number(number) => ffi::lua_pushnumber(state, number),
            Plain::Text(text) => ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len()),
        }
    }
}

/// Sets fields of `table`.
pub fn fill(lua: &Lua, table: &Table, fields: &[Field]) -> mlua::Result<()> {
    // SAFETY: the table is the one value on the stack, and `exec_raw` leaves room for three more.
    unsafe { lua.exec_raw(table, |state| set_all(state, fields)) }
}

pub fn one(lua: &Lua, fields: &[Field]) -> mlua::Result<Table> {
    // SAFETY: `exec_raw` leaves room for three values.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_createtable(state, 0, fields.len() as i32);
            set_all(state, fields);
        })
    }
}

pub fn list<'a, const N: usize>(lua: &Lua, records: impl Iterator<Item = Record<'a, N>>) -> mlua::Result<Table> {
    // SAFETY: `exec_raw` leaves room for three values: the list, a record and a field.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_createtable(state, records.size_hint().1.unwrap_or(0).min(16) as i32, 0);
            for (index, fields) in (1..).zip(records) {
                ffi::lua_createtable(state, 0, N as i32);
                set_all(state, &fields);
                ffi::lua_rawseti_(state, -2, index);
            }
        })
    }
}

/// Makes `list` hold `records`, whose first field is an id. Where it held a record with that id
/// before, that table is used again, so that a think need make no garbage. Its first `fixed` fields are left as they are.
pub fn refill<'a, const N: usize>(
    lua: &Lua,
    list: &Table,
    fixed: usize,
    records: impl Iterator<Item = Record<'a, N>>,
) -> mlua::Result<Table> {
    const LIST: c_int = 1;
    // SAFETY: the list is the one value on the stack. Room is made for the old records, the names and four more.
    unsafe {
        lua.exec_raw(list, |state| {
            let length = ffi::lua_objlen(state, LIST) as c_int;
            let mut ids = [f64::NAN; MOST_REUSED];
            ffi::luaL_checkstack(state, (MOST_REUSED + N) as c_int + 4, c"records".as_ptr());
            let old = &mut ids[..MOST_REUSED.min(length as usize)];
            for (index, id) in (1..).zip(&mut *old) {
                if ffi::lua_rawgeti_(state, LIST, index) == ffi::LUA_TTABLE {
                    ffi::lua_rawgetfield(state, -1, c"id".as_ptr());
                    *id = ffi::lua_tonumber(state, -1);
                    ffi::lua_pop(state, 1);
                }
            }
            let first_name = ffi::lua_gettop(state) + 1;
            let mut count = 0;
            for fields in records {
                if count == 0 {
                    for (name, _) in fields {
                        ffi::lua_pushlstring_(state, name.as_ptr(), name.count_bytes());
                    }
                }
                let reused = old.iter().position(|&id| matches!(fields[0].1, Plain::Number(wanted) if wanted == id));
                match reused {
                    Some(position) => ffi::lua_pushvalue(state, LIST + 1 + position as c_int),
                    None => ffi::lua_createtable(state, 0, N as c_int),
                }
                let kept = reused.map_or(0, |_| fixed);
                set_all_named(state, first_name + kept as c_int, &fields[kept..]);
                count += 1;
                ffi::lua_rawseti_(state, LIST, count);
            }
            for index in (count + 1..=length).rev() {
                ffi::lua_pushnil(state);
                ffi::lua_rawseti_(state, LIST, index);
            }
            ffi::lua_settop(state, LIST);
        })
    }
}
