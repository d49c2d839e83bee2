//! Noticing saved files, by looking at exactly the paths that loading looked at.
//!
//! Polling a few dozen paths is cheap, and it cannot be confused by how an editor saves, by links or
//! network drives, or by a folder that does not exist yet.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::{Probe, Stamp};

const POLL_PERIOD: Duration = Duration::from_millis(20);

/// A file is read once it has not changed for this long, so that a save in progress can finish.
const SETTLE: Duration = Duration::from_millis(30);

/// A file counts as gone after this long. Some editors move the old one away before they write.
const SETTLE_GONE: Duration = Duration::from_millis(500);

#[derive(Clone, Default)]
pub struct Watcher {
    polled: Option<Instant>,
    seen: HashMap<PathBuf, Seen>,
}

#[derive(Clone)]
struct Seen {
    stamp: Stamp,
    since: Instant,
    checked: Instant,
}

impl Watcher {
    /// Whether it is time to look again.
    pub fn due(&mut self, now: Instant) -> bool {
        let due = self.polled.is_none_or(|polled| now.duration_since(polled) >= POLL_PERIOD);
        if due {
            self.polled = Some(now);
        }
        due
    }

    /// A path that differs from its probe, once all that differ have settled.
    pub fn saved(&mut self, probes: Vec<Probe>, now: Instant) -> Option<PathBuf> {
        let mut saved = None;
        let mut settled = true;
        for Probe { path, stamp: loaded } in probes {
            let seen = self.seen.entry(path.clone()).or_insert_with(|| Seen {
                stamp: Stamp::of(&path),
                since: now,
                checked: now,
            });
            if std::mem::replace(&mut seen.checked, now) != now {
                let stamp = Stamp::of(&path);
                if std::mem::replace(&mut seen.stamp, stamp) != stamp {
                    seen.since = now;
                }
            }
            if seen.stamp != loaded {
                settled &= now.duration_since(seen.since) >= if seen.stamp.exists() { SETTLE } else { SETTLE_GONE };
                saved.get_or_insert(path);
            }
        }
        saved.filter(|_| settled)
    }
}
