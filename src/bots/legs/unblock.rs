//! Noticing that the tank is getting nowhere, and backing out.

use glam::Vec2;

use super::chassis::Chassis;
use super::follow::is_drop;
use super::give_way::GiveWay;
use super::surroundings::Surroundings;
use crate::sim::{Tick, direction, turn_between};

/// A tank is blocked if, for this many seconds, it does not move this many metres, turn this many
/// radians, or gather this many metres a second.
const PATIENCE: f32 = 0.5;
const MOVED: f32 = 0.5;
const TURNED: f32 = 0.25;
const GATHERED: f32 = 0.7;

/// It backs out this many metres, or for this many seconds, and more each time it is blocked at one place.
const BACKING: f32 = 1.5;
const BACKING_TIME: f32 = 0.6;

/// How near, in metres, two blockages must be to count as one place.
const SAME_PLACE: f32 = 5.0;

#[derive(Default)]
pub struct Unblock {
    mark: Option<Mark>,
    /// Where it was last blocked, and how many times running.
    blocked: Option<(Vec2, u8)>,
    escape: Option<Escape>,
}

/// How the tank was when it last made progress.
#[derive(Clone, Copy)]
struct Mark {
    at: Vec2,
    heading: f32,
    speed: f32,
    when: Tick,
}

enum Escape {
    Back { from: Vec2, metres: f32, until: Tick, throttle: f32, steer: f32 },
    GiveWay(GiveWay),
}

impl Unblock {
    /// Throttle and steer while it is getting out of something. `None` when the course may be followed.
    pub(super) fn levers(&mut self, around: Surroundings) -> Option<(f32, f32)> {
        let me = around.me;
        let now = around.snapshot.tick;
        let levers = match self.escape {
            Some(Escape::Back { from, metres, until, throttle, steer }) => {
                let more = now < until && from.distance(me.at()) < metres && !drop_toward(throttle, around);
                more.then_some((throttle, steer))
            }
            Some(Escape::GiveWay(ref mut give_way)) => give_way.levers(around),
            None => None,
        };
        if levers.is_some() {
            self.mark = None;
            return levers;
        }
        let here = Mark { at: me.at(), heading: me.heading(), speed: me.speed(), when: now };
        let stalled = |mark: &Mark| {
            mark.at.distance(here.at) < MOVED
                && turn_between(mark.heading, here.heading).abs() < TURNED
                && (mark.speed - here.speed).abs() < GATHERED
        };
        let since = self.mark.insert(self.mark.filter(stalled).unwrap_or(here)).when;
        self.escape = (now.since(since) >= PATIENCE).then(|| self.choose_escape(around));
        None
    }

    fn choose_escape(&mut self, around: Surroundings) -> Escape {
        let me = around.me;
        let times =
            self.blocked.filter(|(at, _)| at.distance(me.at()) < SAME_PLACE).map_or(0, |(_, times)| times % 4) + 1;
        self.blocked = Some((me.at(), times));
        self.mark = None;
        if let Some(give_way) = GiveWay::begin(around) {
            return Escape::GiveWay(give_way);
        }
        let room = |way: f32| {
            around.nav.room(me.at(), direction(me.heading()) * way, BACKING, me.class(&around.context.rules).length)
        };
        // If backing out has not worked, what blocks it may be behind.
        let forward = (room(-1.0) < room(1.0)) != (times == 3) || drop_toward(-1.0, around);
        let steer = if (u32::from(times) + u32::from(me.id.0)).is_multiple_of(2) { 0.6 } else { -0.6 };
        let more = f32::from(times + 1) / 2.0;
        Escape::Back {
            from: me.at(),
            metres: BACKING * more,
            until: around.snapshot.tick.after(BACKING_TIME * more),
            throttle: if forward { 1.0 } else { -1.0 },
            steer,
        }
    }
}

/// Whether driving with `throttle` would soon put the tank over a drop.
fn drop_toward(throttle: f32, around: Surroundings) -> bool {
    let me = around.me;
    let reach = me.class(&around.context.rules).length + Chassis::at(me.at(), around).stopping_distance(me.speed());
    [-0.5, 0.0, 0.5]
        .into_iter()
        .any(|turn| is_drop(me.at() + direction(me.heading() + turn) * throttle * reach, around))
}
