//! The sign that a bot shows: its script's own while that lasts, and otherwise that of the part of its brain that runs.

use crate::sim::{MindSign, Tick};

/// A node's sign outlasts it by this many seconds, so that one think of something else does not make it blink.
const NODE_SIGN_LASTS: f32 = 0.6;

#[derive(Clone, Debug, Default)]
pub struct Signs {
    own: Timed,
    of_node: Timed,
}

#[derive(Clone, Debug, Default)]
struct Timed {
    sign: MindSign,
    until: Tick,
}

impl Signs {
    pub fn show_own(&mut self, sign: MindSign, until: Tick) {
        self.own = Timed { sign, until };
    }

    pub fn show_of_node(&mut self, sign: MindSign, now: Tick) {
        self.of_node = Timed { sign, until: now.after(NODE_SIGN_LASTS) };
    }

    pub fn at(&self, now: Tick) -> &MindSign {
        let shown = [&self.own, &self.of_node].into_iter().find(|timed| now < timed.until);
        shown.map_or(&MindSign::None, |timed| &timed.sign)
    }
}
