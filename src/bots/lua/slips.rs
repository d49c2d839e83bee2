//! Slips that Lua lets pass in silence. Each gets one warning, with its line.

use std::ffi::{CStr, c_char, c_int};

use mlua::{Lua, Table, ffi, lua_State};

use super::chunks::Chunk;
use super::luau::{self, Watch};
use super::sandbox::{Sandbox, Slips};
use super::{meter, stdlib};
use crate::files::Source;
use crate::files::text::{nearest, printable};
use crate::sync::lock;

/// The most that a script is warned of between one load and the next.
pub const MOST_SLIPS: usize = 16;

/// The work of looking into a write or a read that may be a slip, and of finding its line.
const LOOK_WORK: u64 = 120;
const LINE_WORK: u64 = 600;

impl Slips {
    /// `advice` is given the file that is running.
    ///
    /// # Safety
    /// `state` is the running thread of `sandbox`.
    unsafe fn tell(sandbox: &Sandbox, state: *mut lua_State, name: &str, advice: impl Fn(&Chunk) -> String) {
        let slips = &mut *lock(&sandbox.slips);
        if slips.told.len() >= MOST_SLIPS || slips.told.contains(name) {
            return;
        }
        meter::spend_work(LINE_WORK);
        let files = sandbox.files();
        // SAFETY: as promised by the caller.
        let Some((chunk, line)) = unsafe { luau::callers(state) }.find(|(name, _)| files.is_authors(name)) else {
            return;
        };
        if let Some(chunk) = files.named(&chunk) {
            slips.untold.push(warning(&chunk.source, line, &advice(chunk)));
            slips.told.insert(name.to_owned());
        }
    }
}

pub fn warning(source: &Source, line: usize, advice: &str) -> String {
    printable(&format!("{}:{line}: {advice}", source.origin))
}

/// A script is assigning to a field of `tank` or of `tank.ammo`.
pub unsafe extern "C-unwind" fn on_write(state: *mut lua_State, watch: c_int, key: *const c_char) {
    // SAFETY: Luau passes the bytes of a live string.
    let key = unsafe { CStr::from_ptr(key) }.to_bytes();
    meter::spend_work(LOOK_WORK + key.len() as u64);
    let key = String::from_utf8_lossy(key);
    let _ = Sandbox::running(|sandbox| {
        let name = match watch == Watch::Ammo as c_int {
            true => "tank.ammo".to_owned(),
            false if lock(&sandbox.slips).tank_fields.contains(&*key) => format!("tank.{key}"),
            false => return Ok(()),
        };
        let advice = |_: &Chunk| {
            format!(
                "setting `{name}` changes nothing in the match: give orders with methods such as `tank:drive`, and keep your own values in `tank.memory`"
            )
        };
        // SAFETY: Luau calls this with the running thread.
        unsafe { Slips::tell(sandbox, state, &name, advice) };
        Ok(())
    });
}

/// The metatable of a script's globals.
pub fn globals_metatable(lua: &Lua) -> mlua::Result<Table> {
    // SAFETY: `exec_raw` leaves room for three values.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_createtable(state, 0, 1);
            ffi::lua_createtable(state, 0, 0);
            ffi::lua_pushcclosure(state, on_undefined, 1);
            ffi::lua_rawsetfield(state, -2, c"__index".as_ptr());
        })
    }
}

/// A script is reading a global that has no value. Its upvalue is the set of those that have been looked into.
unsafe extern "C-unwind" fn on_undefined(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this with the running thread, and room for a few values. The name stays on the stack.
    unsafe {
        if ffi::lua_type(state, 2) != ffi::LUA_TSTRING || ffi::lua_objlen(state, 2) > 80 {
            return 0;
        }
        ffi::lua_pushvalue(state, 2);
        if ffi::lua_rawget(state, ffi::lua_upvalueindex(1)) != ffi::LUA_TNIL {
            return 0;
        }
        ffi::lua_pushvalue(state, 2);
        ffi::lua_pushboolean(state, 1);
        ffi::lua_rawset(state, ffi::lua_upvalueindex(1));
        let name = CStr::from_ptr(ffi::lua_tostring(state, 2)).to_string_lossy();
        let _ = Sandbox::running(|sandbox| {
            // `count = (count or 0) + 1` is no slip.
            let is_assigned = sandbox.files().chunks.iter().any(|chunk| chunk.code.assigned.contains(&*name));
            meter::spend_work(LINE_WORK);
            if !is_assigned && !stdlib::is_tested_for(&name) {
                Slips::tell(sandbox, state, &name, |chunk| undefined(&name, chunk));
            }
            Ok(())
        });
    }
    0
}

fn undefined(name: &str, chunk: &Chunk) -> String {
    let others: Vec<String> = chunk.code.names.iter().filter(|&other| other != name).cloned().collect();
    let advice = nearest(name, &others).map_or(String::new(), |near| format!(": did you mean `{near}`?"));
    format!("`{name}` is never given a value{advice}")
}
