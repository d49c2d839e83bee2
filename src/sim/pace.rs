//! How fast a tank's tracks are driven: its boosts, a flag that it carries, and a dash.

use super::{TankCommand, Tick};
use crate::content::Rules;

#[derive(Clone, Copy)]
pub struct Pace {
    /// What its top speed is multiplied by.
    pub speed: f32,
    pub is_dashing: bool,
}

/// The state of a tank that its pace depends on.
pub struct Runner<'a> {
    pub dashed_at: &'a mut Option<Tick>,
    /// What its boosts multiply its speed by.
    pub boost: f32,
    pub is_grounded: bool,
    pub has_flag: bool,
}

impl Runner<'_> {
    /// Starts a dash if one is asked for and can be made, and gives this tick's pace.
    pub fn pace(self, command: TankCommand, now: Tick, rules: &Rules) -> Pace {
        let dash = &rules.dash;
        let is_rested = self.dashed_at.is_none_or(|at| at.after(dash.wait) <= now && at.after(dash.lasts) <= now);
        if command.dash && is_rested && self.is_grounded && !self.has_flag && dash.lasts > 0.0 {
            *self.dashed_at = Some(now);
        }
        let is_dashing = self.dashed_at.is_some_and(|at| now < at.after(dash.lasts));
        let speed = if is_dashing {
            // It does not multiply a boost, or physics would not hold.
            dash.speed.max(self.boost)
        } else if self.has_flag {
            self.boost * rules.flags.carrier_speed
        } else {
            self.boost
        };
        Pace { speed, is_dashing }
    }
}
