//! Making heaps, with the API installed, and sharing them out among the tanks of a match.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use super::heap::{Heap, Hooks};
use super::{api, callback, luau, meter, modules, slips, stdlib};
use crate::sync::lock;

/// Clones share their heaps.
#[derive(Clone, Default)]
pub struct HeapPool {
    open: Arc<Mutex<OpenHeaps>>,
}

/// The heap that is being filled, for each script and turn.
type OpenHeaps = HashMap<(String, u32), Weak<Heap>>;

impl HeapPool {
    /// A heap with room for one more tank that runs `script` in this `turn`.
    pub(super) fn heap(&self, script: &str, turn: u32) -> mlua::Result<Arc<Heap>> {
        let mut open = lock(&self.open);
        let latest = open.entry((script.to_owned(), turn)).or_default();
        if let Some(heap) = latest.upgrade()
            && heap.has_room()
        {
            return Ok(heap);
        }
        let heap = Arc::new(new_heap()?);
        *latest = Arc::downgrade(&heap);
        Ok(heap)
    }
}

fn new_heap() -> mlua::Result<Heap> {
    let lua = stdlib::new_state()?;
    // Luau paces its collector by the clock, which a script could observe. We run it between thinks instead.
    lua.gc_stop();
    api::install_globals(&lua)?;
    lua.globals().set("require", callback::function(&lua, modules::require)?)?;
    luau::trust(&lua, &lua.globals())?;
    meter::install(&lua)?;
    let methods = api::methods(&lua)?;
    Heap::new(lua, methods, Hooks { on_write: slips::on_write, globals_metatable: slips::globals_metatable })
}
