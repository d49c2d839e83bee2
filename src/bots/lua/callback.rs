//! Rust functions for scripts to call. Their errors are strings with a file and line, as those of Lua's own are.

use std::cell::Cell;
use std::ffi::c_int;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, ffi, lua_State};

use super::{fault, meter};

/// The work of raising an error in mlua, which writes out the call stack.
const ERROR_WORK: u64 = 12_000;

thread_local! {
    /// The message of the call that is failing, and whether it came from Lua, and so says where already.
    static FAILURE: Cell<Option<(String, bool)>> = const { Cell::new(None) };
}

/// In `body`, level 2 of the call stack is its caller.
pub fn function<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    body: impl Fn(&Lua, A) -> mlua::Result<R> + Send + 'static,
) -> mlua::Result<Function> {
    let inner = lua.create_function(move |lua, arguments: A| {
        body(lua, arguments).inspect_err(|error| {
            let (message, trail) = fault::innermost(error);
            FAILURE.set(Some((message, !trail.is_empty())));
        })
    })?;
    // SAFETY: the inner function is the one value on the stack, and becomes the upvalue.
    unsafe { lua.exec_raw(inner, |state| ffi::lua_pushcclosure(state, call, 1)) }
}

unsafe extern "C-unwind" fn call(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this with a live state, and room for a few values.
    unsafe {
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        ffi::lua_insert(state, 1);
        if ffi::lua_pcall(state, ffi::lua_gettop(state) - 1, ffi::LUA_MULTRET, 0) == ffi::LUA_OK {
            return ffi::lua_gettop(state);
        }
        meter::spend_work(ERROR_WORK);
        push_failure(state);
        ffi::lua_error(state)
    }
}

unsafe fn push_failure(state: *mut lua_State) {
    let (message, is_placed) = FAILURE.take().unwrap_or_else(|| ("an argument is of the wrong type".to_owned(), false));
    // SAFETY: there is room for two values, which become one.
    unsafe {
        ffi::luaL_where(state, if is_placed { 0 } else { 1 });
        ffi::lua_pushlstring_(state, message.as_ptr().cast(), message.len());
        ffi::lua_concat(state, 2);
    }
}
