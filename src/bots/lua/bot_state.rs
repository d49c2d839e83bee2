//! What the API's functions work on: one bot's senses and orders, lent to them for a think.

use std::sync::{Arc, Mutex};

use mlua::Lua;

use super::meter;
use crate::bots::facts::{Facts, Names};
use crate::bots::senses::{Percept, Senses};
use crate::bots::{Data, Drawing, Journal, Orders, Oversight};
use crate::sim::{MatchContext, NavMap, Rng};

/// It outlives a reload. No function holds its lock while a script's code runs.
pub type Shared = Arc<Mutex<BotState>>;

pub struct BotState {
    pub context: MatchContext,
    pub(in crate::bots::lua) names: Arc<Names>,
    pub senses: Senses,
    pub orders: Orders,
    pub rng: Rng,
    pub journal: Journal,
    pub drawings: Vec<Drawing>,
    pub outbox: Vec<Percept>,
    /// What a referee is lent in place of senses and orders.
    pub oversight: Option<Box<Oversight>>,
    pub link: AgentLink,
    /// False while the script is loading.
    pub is_thinking: bool,
    /// How much of each quota is left in this think.
    left: [u32; Quota::ALL.len()],
}

/// What passes between a script and an agent in another program that plays through it.
#[derive(Default)]
pub struct AgentLink {
    pub action: Data,
    pub report: serde_json::Value,
}

/// Something that a think may do only so many times.
#[derive(Clone, Copy)]
pub enum Quota {
    Prints,
    Drawings,
    Messages,
    PathCosts,
    Risks,
    Switches,
}

impl Quota {
    const ALL: [Self; 6] = [Self::Prints, Self::Drawings, Self::Messages, Self::PathCosts, Self::Risks, Self::Switches];

    fn limit(self) -> (u32, &'static str) {
        match self {
            Self::Prints => (20, "lines of output"),
            Self::Drawings => (200, "drawings"),
            Self::Messages => (8, "messages"),
            Self::PathCosts => (16, "path costs"),
            Self::Risks => (32, "places to avoid"),
            Self::Switches => (200, "switches"),
        }
    }
}

/// Loading may use this many times a think's quotas.
const LOAD_QUOTAS: u32 = 10;

impl BotState {
    pub(in crate::bots::lua) fn new(context: MatchContext, names: Arc<Names>, rng: Rng) -> Self {
        let (senses, orders, journal) = Default::default();
        Self {
            context,
            names,
            senses,
            orders,
            rng,
            journal,
            drawings: Vec::new(),
            outbox: Vec::new(),
            oversight: None,
            link: AgentLink::default(),
            is_thinking: false,
            left: Default::default(),
        }
    }

    pub fn begin_load(&mut self) {
        self.left = Quota::ALL.map(|quota| quota.limit().0 * LOAD_QUOTAS);
    }

    pub fn begin_think(&mut self, senses: &mut Senses, orders: &Orders, context: &MatchContext) {
        std::mem::swap(&mut self.senses, senses);
        self.orders = Orders { risks: Vec::new(), signs: orders.signs.clone(), ..*orders };
        self.context.clone_from(context);
        self.drawings.clear();
        self.is_thinking = true;
        self.left = Quota::ALL.map(|quota| quota.limit().0);
    }

    /// Hands back the senses and the new orders, and returns the messages sent.
    pub fn end_think(&mut self, senses: &mut Senses, orders: &mut Orders) -> Vec<Percept> {
        std::mem::swap(&mut self.senses, senses);
        // What a reload prints is stamped with this time.
        self.senses.now = senses.now;
        senses.percepts.clear();
        self.is_thinking = false;
        *orders = std::mem::take(&mut self.orders);
        std::mem::take(&mut self.outbox)
    }

    /// Uses one of `quota`, or cuts the think off if there is none left.
    pub fn use_one(&mut self, lua: &Lua, quota: Quota) -> mlua::Result<()> {
        let left = &mut self.left[quota as usize];
        let (limit, what) = quota.limit();
        *left = left
            .checked_sub(1)
            .ok_or_else(|| meter::stop(lua, format!("a think is allowed {limit} {what}, and this one was cut off")))?;
        Ok(())
    }

    pub fn facts(&self) -> Facts<'_> {
        Facts { senses: &self.senses, context: &self.context, names: &self.names }
    }

    /// The navigation grid of this tank's class.
    pub fn nav(&self) -> &NavMap {
        self.context.arena.nav(self.senses.me.class)
    }
}
