//! The driver's reticle: where you aim, where the shot would land and how far it may stray, the reload, and hits given and taken.

use std::f32::consts::TAU;

use bevy::prelude::{Component, Query, Res, Result, Time, Vec3, Vec3Swizzles};
use bevy_egui::egui::{Align2, Color32, Vec2, vec2};

use super::panes::{HudPane, HudPanes};
use crate::client::players::PlayerView;
use crate::client::ui::theme::{ACCENT, BAD, TEXT, bold};
use crate::sim::{Event, heading_of, predict_impact};

/// How long the mark of a hit given, and of one taken, stays, in seconds.
const HIT_TIME: f32 = 0.25;
const HURT_TIME: f32 = 1.0;

#[derive(Component, Default)]
pub struct HitMarks {
    /// Seconds left.
    hit: f32,
    /// Where each shot that hit came from, and the seconds left.
    hurts: Vec<(Vec3, f32)>,
}

impl HitMarks {
    fn update(&mut self, view: PlayerView, seconds: f32) {
        self.hit -= seconds;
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
    let Some((point, middle)) = rig
        .aim_point
        .and_then(|point| Some((point, canvas.project(point)?)))
        .filter(|_| me.alive() && !view.now.is_over())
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
        canvas.painter.circle(landing, 3.5, ACCENT, (1.0, Color32::from_black_alpha(170)));
        let scatter = weapon.scatter(me.velocity.length() / me.class(rules).speed).to_radians();
        let radius = scatter / rig.field_of_view * canvas.area.height();
        if radius > 5.0 {
            canvas.painter.circle_stroke(landing, radius, (1.5, ACCENT.gamma_multiply(0.55)));
        }
    }
    let ink = if on_a_tank(point) { BAD } else { TEXT };
    for stroke in [(4.0, Color32::from_black_alpha(110)), (2.0, ink)] {
        for way in [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT] {
            canvas.painter.line_segment([middle + way * 7.0, middle + way * 15.0], stroke);
        }
    }
    if view.now.tick < me.ready_at && weapon.reload > 0.2 {
        canvas.arc(
            middle,
            22.0,
            [0.0, TAU * view.now.tick.since(me.fired_at) / me.ready_at.since(me.fired_at)],
            (3.0, ACCENT),
        );
    } else if me.ammo[usize::from(me.weapon)] == 0 {
        canvas.text(middle + vec2(0.0, 30.0), Align2::CENTER_CENTER, "NO AMMO", bold(12.0), BAD);
    }
    if on_a_tank(point)
        && let Some((near, far)) = weapon.best
    {
        let metres = point.distance(me.position);
        if !(near..=far).contains(&metres) {
            let advice = if metres < near { "TOO CLOSE" } else { "TOO FAR" };
            canvas.text(middle + vec2(0.0, 44.0), Align2::CENTER_CENTER, advice, bold(11.0), TEXT);
        }
    }
    if weapon.braced > 0.0 && me.velocity.length() < rules.combat.braced_below {
        canvas.text(middle - vec2(0.0, 36.0), Align2::CENTER_CENTER, "BRACED", bold(11.0), ACCENT);
    }
    if marks.hit > 0.0 {
        for way in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
            canvas.painter.line_segment([middle + way * 9.0, middle + way * 17.0], (3.0, BAD));
        }
    }
    for &(from, left) in &marks.hurts {
        let bearing = heading_of((from - me.position).xz()) - heading_of((point - canvas.eye).xz());
        canvas.arc(
            canvas.area.center(),
            170.0,
            [bearing - 0.25, bearing + 0.25],
            (7.0, BAD.gamma_multiply(left / HURT_TIME * 0.8)),
        );
    }
}
