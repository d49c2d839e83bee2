//! The standard library, cut down to what is safe, bounded and the same in every process.
//!
//! No interrupt fires inside a library call, so each whose cost grows with its arguments is wrapped
//! to pay first. The wrappers are C functions: errors then name the script's line, as they would unwrapped.

use std::ffi::{CStr, c_int};

use mlua::{Lua, Table, Value, ffi, lua_State};

use super::meter;

/// Functions that the compiler would otherwise inline, round their wrappers.
pub const NOT_INLINED: [&str; 5] = ["string.sub", "string.byte", "tonumber", "table.unpack", "unpack"];

/// The name of the function that every `for ... in` passes its values through.
pub const CHECK_LOOP: &str = "__check_loop";

const REMOVED: [(&CStr, &[&str]); 3] = [
    (c"_G", &["loadstring", "getfenv", "setfenv", "collectgarbage", "gcinfo", "newproxy"]),
    (c"table", &["foreach", "foreachi"]),
    (c"string", &["pack", "packsize", "unpack"]),
];

/// What a call costs before it runs, in steps. What it returns is charged afterwards.
type Price = fn(&Arguments) -> f64;

const FREE: Price = |_| 0.0;
const TEXT: Price = |args| args.size(1) / 8.0;
const LIST: Price = |args| args.size(1) / 4.0;
/// A pattern can rescan its subject from every position without an interrupt.
const PATTERN: Price = |args| args.size(1) * ((args.size(2) + args.size(3)) / 16.0 + args.size(1) / 1024.0);

const PRICES: [(&CStr, &CStr, Price); 28] = [
    (c"_G", c"tonumber", TEXT),
    (c"_G", c"unpack", FREE),
    (c"_G", c"tostring", |args| args.hide_addresses()),
    (c"string", c"format", |args| args.hide_addresses() + args.size(1) / 2.0),
    (c"string", c"byte", FREE),
    (c"string", c"sub", FREE),
    (c"string", c"lower", FREE),
    (c"string", c"upper", FREE),
    (c"string", c"reverse", FREE),
    (c"string", c"rep", |args| args.size(1).max(1.0) * args.number(2) / 8.0),
    (c"string", c"find", PATTERN),
    (c"string", c"match", PATTERN),
    (c"string", c"gmatch", PATTERN),
    (c"string", c"gsub", PATTERN),
    (c"string", c"split", |args| args.size(1) * args.size(2).max(4.0) / 4.0),
    (c"utf8", c"len", TEXT),
    (c"utf8", c"offset", TEXT),
    (c"utf8", c"codepoint", FREE),
    (c"table", c"unpack", FREE),
    (c"table", c"insert", |args| if args.count() > 2 { (args.size(1) - args.number(2)) / 4.0 } else { 0.0 }),
    (c"table", c"remove", |args| if args.count() > 1 { (args.size(1) - args.number(2)) / 4.0 } else { 0.0 }),
    (c"table", c"concat", |args| args.size(1) * (1.0 + args.size(2) / 8.0)),
    (c"table", c"sort", |args| args.size(1) * args.size(1).max(2.0).log2()),
    (c"table", c"move", |args| args.number(3) - args.number(2)),
    (c"table", c"create", |args| args.number(1)),
    (c"table", c"find", LIST),
    (c"table", c"maxn", |args| args.entries(false)),
    (c"table", c"clear", |args| args.entries(false)),
];

/// The arguments of the C function that is running.
struct Arguments(*mut lua_State);

// SAFETY, for every method: one is made only inside a C function, from the state that Luau passed it.
impl Arguments {
    fn count(&self) -> c_int {
        unsafe { ffi::lua_gettop(self.0) }
    }

    fn kind(&self, index: c_int) -> c_int {
        unsafe { ffi::lua_type(self.0, index) }
    }

    /// The length of a string or a list, and 0 for anything else.
    fn size(&self, index: c_int) -> f64 {
        let has_size = matches!(self.kind(index), ffi::LUA_TSTRING | ffi::LUA_TTABLE);
        if has_size { unsafe { ffi::lua_objlen(self.0, index) as f64 } } else { 0.0 }
    }

    /// A count or a position. One too large for the library to read raises an error, and is never wrapped round.
    fn number(&self, index: c_int) -> f64 {
        let number = unsafe { ffi::lua_tonumber(self.0, index) };
        if number.is_nan() || number.abs() > f64::from(i32::MAX) {
            unsafe { ffi::luaL_argerror(self.0, index, c"the number is out of range".as_ptr()) };
        }
        number
    }

    /// Replaces each value that would print as an address with the name of its type.
    fn hide_addresses(&self) -> f64 {
        for index in (1..=self.count()).filter(|&index| has_address(self.kind(index))) {
            unsafe {
                if ffi::luaL_getmetafield(self.0, index, c"__tostring".as_ptr()) == ffi::LUA_TNIL {
                    ffi::lua_pushstring(self.0, ffi::lua_typename(self.0, self.kind(index)));
                    ffi::lua_replace(self.0, index);
                } else {
                    ffi::lua_pop(self.0, 1);
                }
            }
        }
        0.0
    }

    /// The number of entries in the first argument. With `ordered`, raises an error if their order
    /// would depend on addresses.
    fn entries(&self, ordered: bool) -> f64 {
        let (mut count, mut cursor) = (0.0, 0);
        while self.kind(1) == ffi::LUA_TTABLE {
            cursor = unsafe { ffi::lua_rawiter(self.0, 1, cursor) };
            if cursor < 0 {
                break;
            }
            if ordered && has_address(self.kind(-2)) {
                let message = c"cannot loop over a table with tables or functions as keys, because their order differs from run to run: use ids or names as keys";
                unsafe { ffi::luaL_error(self.0, message.as_ptr()) }
            }
            unsafe { ffi::lua_pop(self.0, 2) };
            count += 1.0;
        }
        count
    }
}

fn has_address(kind: c_int) -> bool {
    !matches!(
        kind,
        ffi::LUA_TNONE | ffi::LUA_TNIL | ffi::LUA_TBOOLEAN | ffi::LUA_TNUMBER | ffi::LUA_TSTRING | ffi::LUA_TVECTOR
    )
}

/// Its upvalues are the real function and an index into `PRICES`.
unsafe extern "C-unwind" fn priced(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this with a live state. None of the real functions has upvalues of its own.
    unsafe {
        let (arguments, entry) = (Arguments(state), ffi::lua_tonumber(state, ffi::lua_upvalueindex(2)) as usize);
        meter::charge(state, PRICES[entry].2(&arguments) as u64);
        let results = ffi::lua_tocfunction(state, ffi::lua_upvalueindex(1)).map_or(0, |real| real(state));
        let text = if results > 0 && arguments.kind(-1) == ffi::LUA_TSTRING { arguments.size(-1) } else { 0.0 };
        meter::charge(state, (f64::from(results) + text / 8.0) as u64);
        results
    }
}

/// Hands back its arguments, once it has checked the keys of a table among them.
unsafe extern "C-unwind" fn check_loop(state: *mut lua_State) -> c_int {
    let arguments = Arguments(state);
    // SAFETY: Luau calls this with a live state.
    unsafe { meter::charge(state, arguments.entries(true) as u64) };
    arguments.count()
}

unsafe extern "C-unwind" fn next(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this with a live state, and the arguments are checked first.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_settop(state, 2);
        if ffi::lua_isnil(state, 2) != 0 {
            check_loop(state);
        }
        if ffi::lua_next(state, 1) == 0 {
            ffi::lua_pushnil(state);
            return 1;
        }
        2
    }
}

/// Its upvalue is our `next`.
unsafe extern "C-unwind" fn pairs(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this with a live state, and room for a few values.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        ffi::lua_pushvalue(state, 1);
        ffi::lua_pushnil(state);
    }
    3
}

/// Cuts down the library of a fresh state.
pub fn restrict(lua: &Lua) -> mlua::Result<()> {
    for (library, names) in REMOVED {
        let library: Table = lua.globals().get(library)?;
        names.iter().try_for_each(|&name| library.set(name, Value::Nil))?;
    }
    // SAFETY: each step leaves the stack as it found it, and every name is a function of that library.
    let check: mlua::Function = unsafe {
        lua.exec_raw((), |state| {
            for (entry, (library, name, _)) in PRICES.iter().enumerate() {
                ffi::lua_getglobal(state, library.as_ptr());
                ffi::lua_rawgetfield(state, -1, name.as_ptr());
                ffi::lua_pushnumber(state, entry as f64);
                ffi::lua_pushcclosured(state, priced, name.as_ptr(), 2);
                ffi::lua_rawsetfield(state, -2, name.as_ptr());
                ffi::lua_pop(state, 1);
            }
            ffi::lua_pushcclosured(state, next, c"next".as_ptr(), 0);
            ffi::lua_pushvalue(state, -1);
            ffi::lua_setglobal(state, c"next".as_ptr());
            ffi::lua_pushcclosured(state, pairs, c"pairs".as_ptr(), 1);
            ffi::lua_setglobal(state, c"pairs".as_ptr());
            ffi::lua_pushcclosured(state, check_loop, c"for".as_ptr(), 0);
        })?
    };
    lua.globals().set(CHECK_LOOP, check)
}
