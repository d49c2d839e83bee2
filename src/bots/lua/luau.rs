//! What mlua does not offer: the additions in `luau/lwork.h`, and a few of Luau's own calls.

use std::ffi::{CStr, c_char, c_int};

use mlua::{Function, Lua, Table, Value, ffi, lua_State};

/// A thread's count of work, in units of about a nanosecond.
#[repr(C)]
pub struct Work {
    pub left: i64,
    /// What it costs to reach something that is not in `cached`, a model of the processor's cache.
    pub miss: i64,
    pub cached: [u32; 2048],
}

/// What the interrupt is called with when work is refused.
pub const REFUSING: c_int = 100;

/// What a table is watched for.
#[derive(Clone, Copy)]
pub enum Watch {
    /// Luau takes short cuts to built-in functions until one of them is replaced.
    Builtins = 1,
    Tank = 2,
    Ammo = 3,
}

/// Called when a script writes to a table that is watched.
pub type OnWrite = unsafe extern "C-unwind" fn(*mut lua_State, c_int, *const c_char);

unsafe extern "C-unwind" {
    pub safe fn lua_work() -> *mut Work;
    fn lua_watch(state: *mut lua_State, index: c_int, mark: c_int, on_write: OnWrite);
}

pub fn watch(lua: &Lua, table: &Table, watch: Watch, on_write: OnWrite) -> mlua::Result<()> {
    // SAFETY: the table is the one value on the stack.
    unsafe { lua.exec_raw(table, |state| lua_watch(state, -1, watch as c_int, on_write)) }
}

/// Lets code that runs among these globals take those short cuts.
pub fn trust(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    // SAFETY: the table is the one value on the stack.
    unsafe { lua.exec_raw(globals, |state| ffi::lua_setsafeenv(state, -1, 1)) }
}

/// A script's view of a state.
#[derive(Clone)]
pub struct Environment {
    pub globals: Table,
    /// The metatable of all strings.
    pub strings: Table,
    /// What its memory is counted under. Category 0 is what all the scripts share.
    pub category: u8,
}

impl Environment {
    /// Makes the running thread see the state this way. It allocates nothing.
    pub fn enter(&self, lua: &Lua) -> mlua::Result<()> {
        // SAFETY: every frame has room for two values, and both are popped. The empty string is kept alive by the heap.
        lua.exec_raw_lua(|raw| unsafe {
            raw.push(&self.globals)?;
            ffi::lua_replace(raw.state(), ffi::LUA_GLOBALSINDEX);
            ffi::lua_pushlstring_(raw.state(), c"".as_ptr(), 0);
            raw.push(&self.strings)?;
            ffi::lua_setmetatable(raw.state(), -2);
            ffi::lua_pop(raw.state(), 1);
            ffi::lua_setmemcat(raw.state(), self.category.into());
            Ok(())
        })
    }
}

/// The bytes in a category, garbage included.
pub fn bytes_in(lua: &Lua, category: u8) -> usize {
    // SAFETY: it only reads a counter of a live state.
    lua.exec_raw_lua(|raw| unsafe { ffi::lua_totalbytes(raw.state(), category.into()) })
}

/// A function with the same code as `chunk`, among the globals of the running thread.
pub fn instance(lua: &Lua, chunk: &Function) -> mlua::Result<Function> {
    // SAFETY: the chunk is a Lua function, and the one value on the stack.
    unsafe {
        lua.exec_raw(chunk, |state| {
            ffi::lua_clonefunction(state, -1);
            ffi::lua_remove(state, -2);
        })
    }
}

/// The variables that a function has captured, by name.
pub fn upvalues(lua: &Lua, function: &Function) -> Vec<(String, Value)> {
    let upvalue = |index: c_int| {
        let mut name = None;
        // SAFETY: the function is the one value on the stack. The name lives as long as the function.
        let value: mlua::Result<Value> = unsafe {
            lua.exec_raw(function, |state| {
                let found = ffi::lua_getupvalue(state, 1, index);
                name = (!found.is_null()).then(|| CStr::from_ptr(found).to_string_lossy().into_owned());
                ffi::lua_remove(state, 1);
            })
        };
        name.zip(value.ok())
    };
    (1..).map_while(upvalue).filter(|(name, _)| !name.is_empty()).collect()
}

/// The file and line of each Lua function that is running, innermost first.
///
/// # Safety
/// `state` is the running thread, and runs nothing while the iterator is in use.
pub unsafe fn callers(state: *mut lua_State) -> impl Iterator<Item = (String, usize)> {
    // SAFETY: `lua_Debug` is plain data that Luau fills in, and its strings live as long as the function.
    let frame = move |level: c_int| unsafe {
        let mut frame: ffi::lua_Debug = std::mem::zeroed();
        (ffi::lua_getinfo(state, level, c"sl".as_ptr(), &raw mut frame) != 0).then(|| {
            let line = usize::try_from(frame.currentline).ok().filter(|&line| line > 0)?;
            Some((CStr::from_ptr(frame.source).to_string_lossy().strip_prefix('=')?.to_owned(), line))
        })
    };
    (0..DEEPEST_CALLER).map_while(frame).flatten()
}

/// How many calls back are looked at.
const DEEPEST_CALLER: c_int = 16;

/// The innermost of those for which `wanted` holds.
pub fn caller(lua: &Lua, wanted: impl Fn(&str) -> bool) -> Option<(String, usize)> {
    // SAFETY: it only reads the call stack of a live state.
    lua.exec_raw_lua(|raw| unsafe { callers(raw.state()) }.find(|(chunk, _)| wanted(chunk)))
}
