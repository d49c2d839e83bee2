//! Noticing that the tank is getting nowhere, and backing out.

use glam::Vec2;

use super::Scene;
use super::give_way::GiveWay;
use crate::sim::{Tick, direction, turn_between};

/// A tank is blocked if, in this many seconds, it neither moves this many metres nor turns this many radians.
const PATIENCE: f32 = 0.7;
const MOVED: f32 = 0.8;
const TURNED: f32 = 0.7;

/// It backs out for this many seconds, and longer each time it is blocked at one place.
const BACKING_TIME: f32 = 0.55;

/// How near, in metres, two blockages must be to count as one place.
const SAME_PLACE: f32 = 5.0;

#[derive(Default)]
pub struct Unblock {
    /// Where the tank last made progress, its heading then, and when.
    mark: Option<(Vec2, f32, Tick)>,
    /// Where it was last blocked, and how many times running.
    blocked: Option<(Vec2, u8)>,
    escape: Option<Escape>,
}

enum Escape {
    Back { until: Tick, throttle: f32, steer: f32 },
    GiveWay(GiveWay),
}

impl Unblock {
    /// Throttle and steer while it is getting out of something. `None` when the course may be followed.
    pub(super) fn levers(&mut self, scene: Scene) -> Option<(f32, f32)> {
        let (me, now) = (scene.me, scene.snapshot.tick);
        let levers = match &mut self.escape {
            Some(Escape::Back { until, throttle, steer }) => {
                (now < *until && !drop_toward(*throttle, scene)).then_some((*throttle, *steer))
            }
            Some(Escape::GiveWay(give_way)) => give_way.levers(scene),
            None => None,
        };
        if levers.is_some() {
            self.mark = None;
            return levers;
        }
        let stalled = |&(at, heading, _): &(Vec2, f32, Tick)| {
            at.distance(me.at()) < MOVED && turn_between(heading, me.heading()).abs() < TURNED
        };
        let (.., since) = *self.mark.insert(self.mark.filter(stalled).unwrap_or((me.at(), me.heading(), now)));
        self.escape = (now.since(since) >= PATIENCE).then(|| self.choose_escape(scene));
        None
    }

    fn choose_escape(&mut self, scene: Scene) -> Escape {
        let me = scene.me;
        let times =
            self.blocked.filter(|(at, _)| at.distance(me.at()) < SAME_PLACE).map_or(0, |(_, times)| times % 4) + 1;
        (self.blocked, self.mark) = (Some((me.at(), times)), None);
        if let Some(give_way) = GiveWay::begin(scene) {
            return Escape::GiveWay(give_way);
        }
        // If backing out has not worked, what blocks it may be behind.
        let throttle = if times == 3 || drop_toward(-1.0, scene) { 1.0 } else { -1.0 };
        let steer = if (u32::from(times) + u32::from(me.id.0)).is_multiple_of(2) { 0.6 } else { -0.6 };
        Escape::Back {
            until: scene.snapshot.tick.after(BACKING_TIME * (1.0 + f32::from(times - 1) / 2.0)),
            throttle,
            steer,
        }
    }
}

/// Whether driving with `throttle` would soon put the tank over a drop.
fn drop_toward(throttle: f32, Scene { me, field, .. }: Scene) -> bool {
    let reach = me.class(&field.rules).length + me.speed().abs() * 0.3;
    [-0.5, 0.0, 0.5]
        .into_iter()
        .any(|turn| field.arena.terrain().ground(me.at() + direction(me.heading() + turn) * throttle * reach).is_none())
}
