//! The budget of a think. It counts work, never time, so a script stops at the same point everywhere.
//!
//! A step is a call, a return or a turn of a loop. Memory allocated and library calls are charged as
//! steps too. The count is kept in Luau's own interrupt: through mlua's, it would cost more than
//! the script does. Once a think is stopped every further step raises again, so `pcall` cannot hide it.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int};

use mlua::{Lua, ffi, lua_State};

/// The steps in a think, and in loading a script with its modules.
pub const THINK_STEPS: u64 = 100_000;
pub const LOAD_STEPS: u64 = 2_000_000;

/// The memory that a script may hold, in bytes.
pub const MEMORY_CAP: usize = 8 << 20;

/// Allocating this many bytes is a step.
const BYTES_PER_STEP: usize = 16;

/// Why a think was cut off, and the file and line where.
#[derive(Clone, Debug)]
pub struct Stop {
    pub place: String,
    pub reason: String,
}

struct Meter {
    used: Cell<u64>,
    limit: Cell<u64>,
    /// The size of the heap at the last step. Nothing is collected during a think.
    bytes: Cell<usize>,
}

thread_local! {
    // A think runs to its end on one thread, so one meter serves every script on that thread.
    static METER: Meter = const { Meter { used: Cell::new(0), limit: Cell::new(u64::MAX), bytes: Cell::new(0) } };
    static STOP: RefCell<Option<Stop>> = const { RefCell::new(None) };
}

pub fn install(lua: &Lua) -> mlua::Result<()> {
    // SAFETY: the state is live, and nothing else sets its interrupt.
    unsafe { lua.exec_raw((), |state| (*ffi::lua_callbacks(state)).interrupt = Some(interrupt)) }
}

/// Runs `work` within `limit` steps. Returns its result, the steps it used, and why it was cut off if it was.
pub fn run<T>(lua: &Lua, limit: u64, work: impl FnOnce() -> T) -> (T, u64, Option<Stop>) {
    METER.with(|meter| {
        meter.used.set(0);
        meter.limit.set(limit);
        meter.bytes.set(heap_size(lua));
        let result = work();
        meter.limit.set(u64::MAX);
        let used = meter.used.replace(0);
        (result, used.min(limit), STOP.take())
    })
}

/// The bytes in a state's heap, garbage included.
pub fn heap_size(lua: &Lua) -> usize {
    // SAFETY: it only reads a counter of a live state.
    lua.exec_raw_lua(|raw| unsafe { ffi::lua_totalbytes(raw.state(), -1) })
}

/// Charges for work done in Rust. If that was too much, the script is stopped at its next step.
pub fn spend(steps: u64) {
    METER.with(|meter| meter.used.set(meter.used.get().saturating_add(steps)));
}

pub fn steps_left() -> u64 {
    METER.with(|meter| meter.limit.get().saturating_sub(meter.used.get()))
}

/// Cuts the think off, for a limit other than steps.
pub fn stop(lua: &Lua, reason: String) -> mlua::Error {
    // SAFETY: it only reads the call stack of a live state.
    let place = lua.exec_raw_lua(|raw| unsafe { script_line(raw.state()) });
    METER.with(|meter| meter.limit.set(0));
    STOP.with_borrow_mut(|stop| stop.get_or_insert(Stop { place, reason: reason.clone() }).reason.clone());
    mlua::Error::runtime(reason)
}

unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, collecting: c_int) {
    if collecting < 0 {
        // SAFETY: Luau calls this at a point where raising an error is allowed.
        unsafe { charge(state, 1) }
    }
}

/// Charges `steps` and any memory allocated since the last charge, and raises an error if the think is over a limit.
///
/// # Safety
/// `state` is the running thread, inside a protected call.
#[inline]
pub unsafe fn charge(state: *mut lua_State, steps: u64) {
    // SAFETY: as promised by the caller.
    let bytes = unsafe { ffi::lua_totalbytes(state, -1) };
    let (over_budget, over_memory) = METER.with(|meter| {
        let grown = bytes.saturating_sub(meter.bytes.replace(bytes));
        let used = meter.used.get().saturating_add(steps).saturating_add((grown / BYTES_PER_STEP) as u64);
        meter.used.set(used);
        (used > meter.limit.get(), grown > 0 && bytes > MEMORY_CAP && meter.limit.get() != u64::MAX)
    });
    if over_budget || over_memory {
        // SAFETY: as promised by the caller.
        unsafe { raise(state, over_memory) }
    }
}

#[cold]
unsafe fn raise(state: *mut lua_State, over_memory: bool) -> ! {
    let limit = METER.with(|meter| meter.limit.replace(0));
    STOP.with_borrow_mut(|stop| {
        stop.get_or_insert_with(|| Stop {
            // SAFETY: `state` is the running thread.
            place: unsafe { script_line(state) },
            reason: if over_memory {
                format!("the script is over its memory cap of {} MiB", MEMORY_CAP >> 20)
            } else {
                format!("the script ran over its budget of {limit} steps, and was cut off here")
            },
        });
    });
    // SAFETY: room is made for the message, and no Rust value is left to drop.
    unsafe {
        ffi::lua_rawcheckstack(state, 1);
        ffi::lua_pushstring(state, c"the script was cut off".as_ptr());
        ffi::lua_error(state)
    }
}

/// `file:line` of the innermost Lua function that is running.
unsafe fn script_line(state: *mut lua_State) -> String {
    // SAFETY: `lua_Debug` is plain data that Luau fills in, and its strings live as long as the function.
    unsafe {
        let mut frame: ffi::lua_Debug = std::mem::zeroed();
        let mut levels = 0..;
        while ffi::lua_getinfo(state, levels.next().unwrap_or(0), c"sl".as_ptr(), &raw mut frame) != 0 {
            if frame.currentline > 0 {
                return format!("{}:{}", CStr::from_ptr(frame.short_src).to_string_lossy(), frame.currentline);
            }
        }
    }
    String::new()
}
