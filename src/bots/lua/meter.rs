//! The budget of a think. It counts, and never reads a clock, so a script stops at the same point everywhere.
//!
//! It has two parts. A step is a call, a return, a turn of a loop or a little memory: what an author can reckon with.
//! Work is what Luau itself counts of all that it does, and is what bounds the time. Once a think is stopped it has no
//! work left, so every further instruction raises again and `pcall` cannot hide it.

use std::cell::{Cell, RefCell};
use std::ffi::c_int;

use mlua::{Lua, ffi, lua_State};

use super::luau::{self, REFUSING, lua_work};

/// The steps in a usual think, and in loading a script with its modules.
pub const THINK_STEPS: u64 = crate::content::USUAL_BUDGET as u64;
pub const LOAD_STEPS: u64 = 2_000_000;

/// The work that is allowed for each step of a budget.
pub const WORK_PER_STEP: u64 = 20;

/// The memory that a script may hold, in bytes.
pub const MEMORY_CAP: usize = 8 << 20;

/// Allocating this many bytes is a step.
const BYTES_PER_STEP: usize = 16;

/// A script of up to this many bytes fits the processor's cache. For each time that a larger one holds as much again,
/// a miss costs more work, up to a most.
const CACHED_BYTES: usize = 512 << 10;
const MISS_WORK: usize = 30;
const DEAREST_MISS: usize = 250;

/// More than can ever be spent.
const NO_LIMIT: i64 = i64::MAX / 2;

/// Why a think was cut off, and the file and line where.
#[derive(Clone, Debug)]
pub struct Stop {
    pub place: String,
    pub reason: String,
}

#[derive(Clone, Copy, Default)]
pub struct Spent {
    pub steps: u64,
    pub work: u64,
}

impl Spent {
    /// The larger of the two, in steps.
    pub fn most(self) -> u64 {
        self.steps.max(self.work / WORK_PER_STEP)
    }
}

struct Meter {
    used: Cell<u64>,
    limit: Cell<u64>,
    /// The script's memory category, and its size at the last step. Nothing is collected during a think.
    category: Cell<c_int>,
    bytes: Cell<usize>,
}

thread_local! {
    // A think runs to its end on one thread, so one meter serves every script on that thread.
    static METER: Meter =
        const { Meter { used: Cell::new(0), limit: Cell::new(u64::MAX), category: Cell::new(0), bytes: Cell::new(0) } };
    static STOP: RefCell<Option<Stop>> = const { RefCell::new(None) };
}

pub fn install(lua: &Lua) -> mlua::Result<()> {
    // SAFETY: the state is live, and nothing else sets its interrupt.
    unsafe { lua.exec_raw((), |state| (*ffi::lua_callbacks(state)).interrupt = Some(interrupt)) }
}

fn work_left() -> i64 {
    // SAFETY: the count is this thread's own, and lives as long as the thread.
    unsafe { (*lua_work()).left }
}

fn set_work_left(left: i64) {
    // SAFETY: as above.
    unsafe { (*lua_work()).left = left }
}

fn set_miss(price: usize) {
    // SAFETY: as above, and no script is running.
    let work = unsafe { &mut *lua_work() };
    work.miss = price as i64;
    if price > 0 {
        work.cached.fill(0);
    }
}

/// Runs `script` within `limit` steps. Returns its result, what it spent, and why it was cut off if it was.
pub fn run<T>(
    lua: &Lua,
    category: u8,
    limit: u64,
    script: impl FnOnce() -> mlua::Result<T>,
) -> (mlua::Result<T>, Spent, Option<Stop>) {
    METER.with(|meter| {
        let bytes = luau::bytes_in(lua, category);
        let allowed = limit * WORK_PER_STEP;
        meter.used.set(0);
        meter.limit.set(limit);
        meter.category.set(category.into());
        meter.bytes.set(bytes);
        set_work_left(allowed as i64);
        set_miss((bytes / CACHED_BYTES * MISS_WORK).min(DEAREST_MISS));
        let result = script();
        let left = work_left();
        set_work_left(NO_LIMIT);
        set_miss(0);
        meter.limit.set(u64::MAX);
        // Work that is refused can surface as another error.
        let refused = || (left < 0 && result.is_err()).then(|| Stop { place: String::new(), reason: over_work() });
        let stop = STOP.take().or_else(refused);
        (result, Spent { steps: meter.used.replace(0).min(limit), work: allowed - left.max(0) as u64 }, stop)
    })
}

/// Runs something of the game's own in the middle of a think, at no cost to it.
pub fn free_of_charge<T>(chore: impl FnOnce() -> T) -> T {
    let left = work_left();
    set_work_left(NO_LIMIT);
    let result = chore();
    set_work_left(left);
    result
}

/// The memory that has been allocated since the last step costs the think nothing.
pub fn waive_memory(lua: &Lua) {
    METER.with(|meter| meter.bytes.set(luau::bytes_in(lua, meter.category.get() as u8)));
}

/// Charges for what is done in Rust. If that was too much, the script is stopped as soon as it goes on.
pub fn spend(steps: u64) {
    METER.with(|meter| meter.used.set(meter.used.get().saturating_add(steps)));
    spend_work(steps * WORK_PER_STEP);
}

/// Charges for time that is worth more than the steps that it is documented to cost.
pub fn spend_work(work: u64) {
    set_work_left(work_left() - work as i64);
}

/// How many more times the think can afford something that costs this many `steps`, and this much `work` in all.
pub fn times_left(steps: u64, work: u64) -> u64 {
    let steps_left = METER.with(|meter| meter.limit.get().saturating_sub(meter.used.get()));
    (steps_left / steps).min(work_left().max(0) as u64 / work)
}

/// The steps that are left of the budget, and all that there were.
pub fn budget() -> (u64, u64) {
    (times_left(1, WORK_PER_STEP), METER.with(|meter| meter.limit.get()))
}

/// Cuts the think off, for a limit other than its budget.
pub fn stop(lua: &Lua, reason: String) -> mlua::Error {
    // SAFETY: the state is the running thread.
    lua.exec_raw_lua(|raw| unsafe { note_stop(raw.state(), || reason.clone()) });
    mlua::Error::runtime(reason)
}

pub fn over_memory() -> String {
    format!("the script is over its memory cap of {} MiB", MEMORY_CAP >> 20)
}

fn over_work() -> String {
    "the script ran over its budget of work, and was cut off here".to_owned()
}

/// # Safety
/// `state` is the running thread.
unsafe fn note_stop(state: *mut lua_State, reason: impl FnOnce() -> String) {
    set_work_left(-1);
    STOP.with_borrow_mut(|stop| {
        stop.get_or_insert_with(|| {
            // SAFETY: as promised by the caller.
            let caller = unsafe { luau::callers(state) }.next();
            Stop { place: caller.map_or(String::new(), |(chunk, line)| format!("{chunk}:{line}")), reason: reason() }
        });
    });
}

/// The count is kept in Luau's own interrupt: through mlua's, it would cost more than the script does.
unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, why: c_int) {
    // SAFETY: Luau calls this with the running thread. For a step, it is at a point where an error may be raised.
    unsafe {
        match why {
            ..0 => step(state),
            REFUSING => METER.with(|meter| {
                if meter.used.get() > meter.limit.get() {
                    note_stop(state, || over_steps(meter.limit.get()))
                } else {
                    note_stop(state, over_work)
                }
            }),
            _ => {}
        }
    }
}

fn over_steps(limit: u64) -> String {
    format!("the script ran over its budget of {limit} steps, and was cut off here")
}

/// Charges a step and any memory allocated since the last, and raises an error if the think is over a limit.
#[inline]
unsafe fn step(state: *mut lua_State) {
    METER.with(|meter| {
        // SAFETY: it only reads a counter of the running thread's state.
        let bytes = unsafe { ffi::lua_totalbytes(state, meter.category.get()) };
        let grown = bytes.saturating_sub(meter.bytes.replace(bytes));
        let used = meter.used.get().saturating_add(1 + (grown / BYTES_PER_STEP) as u64);
        meter.used.set(used);
        let is_over_memory = grown > 0 && bytes > MEMORY_CAP && meter.limit.get() != u64::MAX;
        if used > meter.limit.get() || is_over_memory {
            // SAFETY: as promised by the caller.
            unsafe { raise(state, meter.limit.get(), is_over_memory) }
        }
    });
}

#[cold]
unsafe fn raise(state: *mut lua_State, limit: u64, is_over_memory: bool) -> ! {
    // SAFETY: `state` is the running thread. Room is made for the message, and no Rust value is left to drop.
    unsafe {
        note_stop(state, || if is_over_memory { over_memory() } else { over_steps(limit) });
        ffi::lua_rawcheckstack(state, 1);
        ffi::lua_pushstring(state, c"the script was cut off".as_ptr());
        ffi::lua_error(state)
    }
}
