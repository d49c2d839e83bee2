//! What a bot thinks with.

use super::senses::Senses;
use super::{Orders, Script};
use crate::sim::MatchContext;

pub enum Mind {
    Idle,
    Native(Box<dyn NativeAi>),
    Script(Box<Script>),
}

/// A mind that is written in Rust.
pub trait NativeAi: Send + Sync {
    /// What the inspector says that it is doing.
    fn name(&self) -> &'static str;

    fn think(&mut self, senses: &Senses, orders: &mut Orders, context: &MatchContext);
}

impl Mind {
    pub(super) fn thinks(&self) -> bool {
        matches!(self, Self::Native(_) | Self::Script(_))
    }
}
