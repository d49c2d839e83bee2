//! What a script owes for time that it has cost the match. While it owes too much, it sits its turns out.

use super::meter::{THINK_STEPS, WORK_PER_STEP};
use super::sandbox::{Outcome, Sandbox};

/// A think that fails leaves a debt of the steps it used, and each later turn pays off this many.
const REPAYMENT: u64 = 1000;

/// The most budgets that a script may owe, for failing and for collections each, and still think.
const CREDIT: u64 = 3;

/// A collection costs a step for each of this many bytes that a script holds.
const BYTES_PER_STEP: u64 = 32;

pub struct Debt {
    /// In steps. Collections cost the same in a match with a small budget, so this is never under the usual.
    budget: u64,
    for_failing: u64,
    /// A collection cannot be cut off, so it is paid for with the budget that later thinks leave unused.
    for_collections: u64,
    /// How many of its heap's collections it has been charged for.
    collections: u64,
}

impl Debt {
    pub fn new(sandbox: &Sandbox) -> Self {
        Self {
            budget: sandbox.loader.budget.max(THINK_STEPS),
            for_failing: 0,
            for_collections: 0,
            collections: sandbox.heap.collections(),
        }
    }

    /// Begins a turn.
    pub fn may_think(&mut self, sandbox: &Sandbox) -> bool {
        let charged = std::mem::replace(&mut self.collections, sandbox.heap.collections());
        let price = (self.collections - charged) * sandbox.bytes() as u64 / BYTES_PER_STEP;
        self.for_collections = (self.for_collections + price).saturating_sub(self.budget);
        self.for_failing = self.for_failing.saturating_sub(REPAYMENT);
        self.for_failing.max(self.for_collections) <= CREDIT * self.budget
    }

    pub fn note(&mut self, think: &Outcome<()>) {
        // Each turn pays off a whole budget, so what the think used of it is owed again.
        self.for_collections += think.spent.work / WORK_PER_STEP;
        if think.result.is_err() {
            self.for_failing += if think.cut_off { self.budget } else { think.spent.most() };
        }
    }
}
