//! Two tanks meet in a lane too narrow to pass in. The one later in the match file reverses to a
//! place off the lane, and waits for the other to go by.

use std::collections::{HashMap, VecDeque};

use glam::{Vec2, Vec3Swizzles};

use super::course::Course;
use super::follow::{Gear, levers};
use super::surroundings::Surroundings;
use crate::nav::{Cell, pull_string};
use crate::sim::{TankId, Tick, direction};

/// How far ahead, in hull lengths, a tank is in the way.
const IN_THE_WAY: f32 = 2.6;

/// The gap to leave for the other tank, in metres.
const BERTH: f32 = 2.5;

/// The most cells searched for a place to wait.
const MOST_CELLS: usize = 3000;

/// It waits this many seconds at most once it is aside, and gives up getting there after this many.
const LONGEST_WAIT: f32 = 4.0;
const LONGEST_RETREAT: f32 = 20.0;

pub struct GiveWay {
    to: TankId,
    retreat: Course,
    /// The way the other tank is going.
    flow: Vec2,
    until: Tick,
}

impl GiveWay {
    /// `None` unless it is this tank's turn to give way.
    pub(super) fn begin(around: Surroundings) -> Option<Self> {
        let Surroundings { me, snapshot, context, nav } = around;
        let class = me.class(&context.rules);
        let ahead = direction(me.heading());
        let other = snapshot.tanks_near(me.position, class.length * IN_THE_WAY).find(|other| {
            other.id < me.id
                && (other.at() - me.at()).normalize_or_zero().dot(ahead) > 0.7
                && other.forward().xz().dot(ahead) < 0.0
        })?;
        let flow = (me.at() - other.at()).normalize_or_zero();
        let aside = (class.width + other.class(&context.rules).width) / 2.0 + BERTH;
        // Where there is room to go round, there is no need to give way.
        if [1.0, -1.0].into_iter().any(|side| {
            nav.is_open(me.at() + flow.perp() * aside * side) && nav.is_open(other.at() + flow.perp() * aside * side)
        }) {
            return None;
        }
        let cells = path_aside(around, flow, aside)?;
        let corners: Vec<Vec2> =
            pull_string(nav.grid(), &cells, nav.margin()).into_iter().map(|cell| nav.middle(cell)).collect();
        let retreat = Course::new(&corners, around);
        Some(Self { to: other.id, retreat, flow, until: snapshot.tick.after(LONGEST_RETREAT) })
    }

    /// `None` once the way is clear.
    pub(super) fn levers(&mut self, around: Surroundings) -> Option<(f32, f32)> {
        let other = around.snapshot.tank(self.to);
        let now = around.snapshot.tick;
        if now >= self.until || !other.alive() || (other.at() - around.me.at()).dot(self.flow) > 0.0 {
            return None;
        }
        let Some(wish) = self.retreat.wish(around) else {
            self.until = self.until.min(now.after(LONGEST_WAIT));
            return Some((0.0, 0.0));
        };
        Some(levers(wish, around, Gear::Reverse))
    }
}

/// The cells to the nearest place, downstream of the tank, that is `aside` metres off the line of `flow`.
fn path_aside(Surroundings { me, nav, .. }: Surroundings, flow: Vec2, aside: f32) -> Option<Vec<Cell>> {
    let start = nav.way_out(me.at())?;
    let mut came_from = HashMap::from([(start, start)]);
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front().filter(|_| came_from.len() < MOST_CELLS) {
        if (nav.middle(cell) - me.at()).perp_dot(flow).abs() >= aside {
            let mut cells: Vec<Cell> =
                std::iter::successors(Some(cell), |cell| (*cell != start).then(|| came_from[cell])).collect();
            cells.reverse();
            return Some(cells);
        }
        for next in cell.beside() {
            if nav.grid().is_open(next)
                && (nav.middle(next) - me.at()).dot(flow) > -nav.side()
                && !came_from.contains_key(&next)
            {
                came_from.insert(next, cell);
                queue.push_back(next);
            }
        }
    }
    None
}
