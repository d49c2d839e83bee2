//! The standard library, less what would reach outside the match, and what to say to a script that wants the rest.

use mlua::{Lua, LuaOptions, StdLib, Table, Value};

use crate::files::lua_tokens::words;

const NO_FILES: &str = "keep what must last in `tank.memory`, and use `print`";
const NO_CODE: &str = "put code in a module, and `require` it";
const COLLECTED: &str = "garbage is collected between thinks";
const NO_PACKING: &str = "use `string.char` and `string.byte`";

/// What other Luas have, and what to do without it.
const ABSENT: [(&str, &str); 22] = [
    ("os", "the time is `tank.time`, and `math.random` is seeded already"),
    ("io", NO_FILES),
    ("debug", "`bjs.where` gives a caller's file and line"),
    ("package", "`require` looks beside the script and in ai_scripts"),
    ("module", "have a module return its table"),
    ("load", NO_CODE),
    ("loadstring", NO_CODE),
    ("loadfile", NO_CODE),
    ("dofile", NO_CODE),
    ("getfenv", "the globals are in `_G`"),
    ("setfenv", "the globals are in `_G`"),
    ("collectgarbage", COLLECTED),
    ("gcinfo", COLLECTED),
    ("newproxy", "use a table with a metatable"),
    ("table.foreach", "use a loop with `pairs`"),
    ("table.foreachi", "use a loop with `ipairs`"),
    ("math.mod", "use `math.fmod`"),
    ("string.gfind", "use `string.gmatch`"),
    ("string.dump", NO_CODE),
    ("string.pack", NO_PACKING),
    ("string.packsize", NO_PACKING),
    ("string.unpack", NO_PACKING),
];

/// The globals that the shipped modules rely on, and whose names an author might take for a variable.
pub const BUILT_IN: [&str; 8] = ["error", "math", "next", "pairs", "select", "string", "table", "type"];

/// Globals that libraries read only to learn where they are running.
const FEATURE_TESTS: [&str; 10] = ["_ENV", "_TEST", "arg", "bit", "ffi", "jit", "love", "ngx", "vim", "warn"];

/// A state with only the library that scripts may have.
pub fn new_state() -> mlua::Result<Lua> {
    let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::COROUTINE | StdLib::BIT | StdLib::UTF8;
    let lua = Lua::new_with(libraries, LuaOptions::new())?;
    for (name, _) in ABSENT {
        let (library, name) = name.split_once('.').unwrap_or(("_G", name));
        lua.globals().get::<Table>(library)?.set(name, Value::Nil)?;
    }
    Ok(lua)
}

/// Whether reading this global may well be a test of whether it is there.
pub fn is_tested_for(name: &str) -> bool {
    FEATURE_TESTS.contains(&name) || absence(name).is_some()
}

/// What to say of `name`, if it is one that scripts do not have.
pub fn absence(name: &str) -> Option<String> {
    let (_, instead) = ABSENT.iter().find(|(absent, _)| *absent == name)?;
    Some(format!("scripts have no `{name}`: {instead}"))
}

/// What to say of the first such name in a line that has failed for want of a value.
pub fn absence_in(line: &str) -> Option<String> {
    let words: Vec<&str> = words(line).into_iter().map(|(_, word)| word).collect();
    let is_field = |index: usize| matches!(words[..index], [.., "." | ":"]) && !words[..index].ends_with(&["_G", "."]);
    let dotted = |index: usize| absence(&words.get(index..index + 3)?.concat());
    (0..words.len()).filter(|&index| !is_field(index)).find_map(|index| absence(words[index]).or_else(|| dotted(index)))
}

/// What to say of a line that does not compile, if it is written in a later Lua.
pub fn later_syntax_in(line: &str) -> Option<&'static str> {
    let words: Vec<&str> = words(line).into_iter().map(|(_, word)| word).collect();
    (0..words.len()).find_map(|index| match words[index..] {
        ["goto", ..] | [":", ":", _, ":", ":", ..] => {
            Some("scripts have no `goto`: use `continue`, `break` or `return`")
        }
        ["<", "const" | "close", ">", ..] => Some("scripts have no `<const>` or `<close>`: take it out"),
        ["&" | "|", ..] | ["<", "<", ..] | [">", ">", ..] => Some("scripts have no bitwise operators: use `bit32`"),
        _ => None,
    })
}
