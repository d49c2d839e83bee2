//! Ctrl-C, or a request to terminate. It ends the program at once, unless a [`ShutdownGuard`] is held. Then it ends it when
//! the last of those is dropped, or when it comes a second time.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::sync::lock;

static HOLDERS: Mutex<usize> = Mutex::new(0);
static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// The signal that has come, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Holds off the end of the program, to finish a file or to say goodbye.
pub struct ShutdownGuard(());

impl ShutdownGuard {
    /// Until this is called, a `ShutdownGuard` holds nothing up. Where it fails, signals act as they did.
    pub fn catch_signals() {
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_conditional_default(signal, ENDS_AT_ONCE.clone())
                .and_then(|_| flag::register(signal, ENDS_AT_ONCE.clone()))
                .and_then(|_| flag::register_usize(signal, SIGNAL.clone(), signal as usize));
        }
    }

    pub fn hold() -> Self {
        let mut holders = lock(&HOLDERS);
        *holders += 1;
        ENDS_AT_ONCE.store(Self::is_stopping(), SeqCst);
        Self(())
    }

    /// Whether the program is waiting only for those that are held.
    pub fn is_stopping() -> bool {
        SIGNAL.load(SeqCst) != 0
    }
}

impl Drop for ShutdownGuard {
    fn drop(&mut self) {
        let mut holders = lock(&HOLDERS);
        *holders -= 1;
        if *holders == 0 {
            ENDS_AT_ONCE.store(true, SeqCst);
            if Self::is_stopping() {
                // Ending by the signal itself stops a shell's loop too.
                let _ = low_level::emulate_default_handler(SIGNAL.load(SeqCst) as i32);
            }
        }
    }
}
