//! Rounding a path's corners into arcs.
//!
//! A shortest path already touches whatever it bends round, so there is no room to cut a corner.
//! Each arc passes outside its corner instead, and swings wide before and after, as a racing line does.

use glam::Vec2;

use crate::sim::NavMap;

/// An arc is drawn as chords that each turn through this many radians at most. A gentler bend is left as it is.
const CHORD: f32 = 0.35;

/// No arc is tighter than this, in metres. The tank slows for such a corner instead.
const TIGHTEST: f32 = 2.0;

/// It starts to swing wide this many radii before a bend.
const RUN_IN: f32 = 2.5;

/// Corners within this many metres of each other are tried as one bend.
const ONE_BEND: f32 = 5.0;

/// An arc passes this many metres outside its corners.
const CLEARANCE: f32 = 0.2;

/// `corners`, with each bend that has room replaced by an arc of up to `radius(corner)` metres.
pub(super) fn round(corners: &[Vec2], nav: &NavMap, radius: impl Fn(Vec2) -> f32) -> Vec<Vec2> {
    let Some((&start, mut rest)) = corners.split_first() else { return Vec::new() };
    let mut points = vec![start];
    while let [corner, .., _] = *rest {
        let close = rest[..rest.len() - 1].iter().take_while(|other| other.distance(corner) < ONE_BEND).count();
        let before = points[points.len() - 1];
        let rounded = [close, 1].into_iter().take(close.min(2)).find_map(|count| {
            // The second half of the leg after it is left for the next bend.
            let bend = Bend { before, corners: &rest[..count], after: rest[count - 1].midpoint(rest[count]) };
            Some((count, bend.widest_arc(radius(corner), nav)?))
        });
        let (count, arc) = rounded.unwrap_or((1, vec![corner]));
        points.extend(arc.into_iter().filter(|point| point.distance(before) > 0.1));
        rest = &rest[count..];
    }
    points.extend(rest);
    points
}

struct Bend<'a> {
    before: Vec2,
    corners: &'a [Vec2],
    after: Vec2,
}

impl Bend<'_> {
    fn widest_arc(&self, radius: f32, nav: &NavMap) -> Option<Vec<Vec2>> {
        let first = self.corners[0];
        let last = self.corners[self.corners.len() - 1];
        let (inward, run_in) = (first - self.before).normalize_and_length();
        let (outward, run_out) = (self.after - last).normalize_and_length();
        let turn = inward.angle_to(outward);
        // An arc needs `2 * radius * sin(turn / 2)` of each leg, and a quarter more is kept to spare.
        let fits = run_in.min(run_out) / (2.5 * (turn.abs() / 2.0).sin());
        let inside = (inward + outward).normalize_or(inward).perp() * turn.signum();
        let radii = std::iter::successors(Some(radius.min(fits)), |radius| Some(radius * 0.6));
        let arcs = radii.take_while(|&radius| turn.abs() > CHORD && radius >= TIGHTEST).map(|radius| {
            let centre = first.midpoint(last) + inside * radius;
            let outside = self.corners.iter().map(|corner| corner.distance(centre) - radius).fold(0.0, f32::max);
            let ends =
                [first.move_towards(self.before, RUN_IN * radius), last.move_towards(self.after, RUN_IN * radius)];
            arc(ends, centre - inside * (outside + CLEARANCE), -inside * radius, turn.signum())
        });
        arcs.into_iter().find(|arc| arc.windows(2).all(|leg| nav.has_room_along(leg[0], leg[1])))
    }
}

/// From one end to the other, round a circle by way of `centre + apex`. `side` is 1 for a turn to the right, or -1.
fn arc([from, to]: [Vec2; 2], centre: Vec2, apex: Vec2, side: f32) -> Vec<Vec2> {
    // Where a line from `end` touches the circle, as an angle round it from the apex.
    let touch = |end: Vec2, side: f32| {
        apex.angle_to(end - centre) + side * (apex.length() / end.distance(centre)).min(1.0).acos()
    };
    let first = touch(from, side);
    let last = touch(to, -side);
    let chords = ((last - first).abs() / CHORD).ceil().max(1.0);
    let point = |index: u32| centre + Vec2::from_angle(first + (last - first) * index as f32 / chords).rotate(apex);
    [from].into_iter().chain((0..=chords as u32).map(point)).chain([to]).collect()
}
