//! The driver's reticle: where you aim, where the shot would land and how far it may stray, the reload, and hits given and taken.

use std::f32::consts::TAU;

use bevy::prelude::{Component, Query, Res, Result, Time, Vec3, Vec3Swizzles};
use bevy_egui::egui::{Align2, Color32, Vec2, vec2};

use super::panes::{HudPane, HudPanes};
use crate::client::players::PlayerView;
use crate::client::ui::theme::{ACCENT, BAD, TEXT};
use crate::sim::{Event, heading_of, predict_impact};

/// How long the mark of a hit given, and of one taken, stays, in seconds.
const HIT_TIME: f32 = 0.3;
const HURT_TIME: f32 = 1.0;

/// And that of a kill.
const KILL_TIME: f32 = 0.7;

#[derive(Component, Default)]
pub struct HitMarks {
    /// Seconds left.
    hit: f32,
    kill: f32,
    /// Where each shot that hit came from, and the seconds left.
    hurts: Vec<(Vec3, f32)>,
}

impl HitMarks {
    fn update(&mut self, view: PlayerView, seconds: f32) {
        self.hit -= seconds;
        self.kill -= seconds;
        for (_, left) in &mut self.hurts {
            *left -= seconds;
        }
        self.hurts.retain(|&(_, left)| left > 0.0);
        for event in &view.events {
            match *event {
                Event::Damaged { tank, from, by: Some(_), .. } if tank == view.focus => {
                    self.hurts.push((from, HURT_TIME))
                }
                Event::Damaged { by, .. } if by == Some(view.focus) => self.hit = HIT_TIME,
                Event::Died { tank, killer, .. } if killer == Some(view.focus) && tank != view.focus => {
                    self.kill = KILL_TIME
                }
                _ => {}
            }
        }
    }
}

pub fn draw(time: Res<Time>, mut panes: HudPanes, mut marks: Query<&mut HitMarks>) -> Result {
    for pane in panes.on_a_tank()? {
        let mut marks = marks.get_mut(pane.player)?;
        marks.update(pane.view, time.delta_secs());
        draw_pane(pane, &marks);
    }
    Ok(())
}

fn draw_pane(HudPane { canvas, view, rig, .. }: HudPane, marks: &HitMarks) {
    let me = view.focused();
    let rules = &view.context.rules;
    let Some((point, middle)) =
        rig.aim_point.and_then(|point| Some((point, canvas.project(point)?))).filter(|_| me.alive())
    else {
        return;
    };

    let weapon = me.weapon(me.weapon, rules);
    let on_a_tank = |point: Vec3| {
        view.now
            .tanks_near(point, 6.0)
            .any(|tank| tank.id != me.id && view.shows(tank) && tank.nearest_point(point, rules).distance(point) < 0.5)
    };
    if !weapon.is_laid()
        && let Some(landing) = canvas.project(predict_impact(&view.context, me.eye(rules), me.aim, weapon, on_a_tank))
    {
        canvas.painter.circle(landing, 3.5, ACCENT, (1.4, Color32::BLACK));
        let scatter = weapon.scatter(me.velocity.length() / me.class(rules).speed).to_radians();
        let radius = scatter / rig.field_of_view * canvas.area.height();
        if radius > 5.0 {
            for stroke in [(3.2, Color32::from_black_alpha(150)), (1.4, ACCENT)] {
                canvas.painter.circle_stroke(landing, radius, stroke);
            }
        }
    }
    let ink = if on_a_tank(point) { BAD } else { TEXT };
    for way in [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT] {
        canvas.edged_line([middle + way * 7.0, middle + way * 15.0], 2.2, ink);
    }
    if view.now.tick < me.ready_at && weapon.reload > 0.2 {
        let loaded = TAU * view.now.tick.since(me.fired_at) / me.ready_at.since(me.fired_at);
        for stroke in [(5.4, Color32::BLACK), (2.8, ACCENT)] {
            canvas.arc(middle, 24.0, [0.0, loaded], stroke);
        }
    } else if me.ammo[usize::from(me.weapon)] == 0 {
        canvas.pill(middle + vec2(0.0, 34.0), Align2::CENTER_CENTER, &[("NO AMMO", BAD)], 11.0);
    }
    if on_a_tank(point)
        && let Some((near, far)) = weapon.best
    {
        let metres = point.distance(me.position);
        if !(near..=far).contains(&metres) {
            let advice = if metres < near { "TOO CLOSE" } else { "TOO FAR" };
            canvas.pill(middle + vec2(0.0, 56.0), Align2::CENTER_CENTER, &[(advice, TEXT)], 10.0);
        }
    }
    if weapon.braced > 0.0 && me.velocity.length() < rules.combat.braced_below {
        canvas.pill(middle - vec2(34.0, 0.0), Align2::RIGHT_CENTER, &[("BRACED", ACCENT)], 9.5);
    }
    // A hit is a small white cross, and a kill a large red one that opens out.
    let opened = 1.0 - marks.kill / KILL_TIME;
    for way in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        if marks.kill > 0.0 {
            canvas.edged_line([middle + way * (9.0 + opened * 9.0), middle + way * (24.0 + opened * 9.0)], 5.0, BAD);
        } else if marks.hit > 0.0 {
            canvas.edged_line([middle + way * 8.0, middle + way * 17.0], 3.0, TEXT);
        }
    }
    for &(from, left) in &marks.hurts {
        let bearing = heading_of((from - me.position).xz()) - heading_of((point - canvas.eye).xz());
        for (width, colour) in [(10.0, Color32::BLACK), (7.0, BAD)] {
            let stroke = (width, colour.gamma_multiply(left / HURT_TIME));
            canvas.arc(canvas.area.center(), canvas.area.height() * 0.24, [bearing - 0.25, bearing + 0.25], stroke);
        }
    }
}
