//! Name tags with life bars, over the tanks that are in plain view. In a crowd, only a few have their whole tag.

use bevy::prelude::{Query, Res, Result, Vec3};
use bevy_egui::egui::{Align2, Pos2, Rect, vec2};

use super::allegiance;
use super::panes::{HudPane, HudPanes};
use super::signs::{self, SignAges};
use super::status::{life_colour, stars};
use crate::client::Game;
use crate::client::players::PlayerView;
use crate::client::state::ShowRoutes;
use crate::client::ui::Canvas;
use crate::client::ui::theme::{ACCENT, ARMOUR, TEXT, bold, rgb};
use crate::files::text::short_name;
use crate::sim::TankState;

/// No tag is shown further than this from the camera, in metres.
const RANGE: f32 = 190.0;

/// The most tags that have a name and a sign.
const MOST_WHOLE: usize = 6;

/// The room that a whole tag and a bare bar need, in points.
const WHOLE_SIZE: bevy_egui::egui::Vec2 = vec2(122.0, 48.0);
const BAR_SIZE: bevy_egui::egui::Vec2 = vec2(36.0, 10.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Detail {
    Whole,
    Bar,
    None,
}

pub fn draw(game: Res<Game>, routes: Res<ShowRoutes>, mut panes: HudPanes, mut ages: Query<&mut SignAges>) -> Result {
    for pane in panes.all()? {
        let mut ages = ages.get_mut(pane.player)?;
        ages.update(pane.view);
        draw_pane(pane, &game, &ages, routes.0);
    }
    Ok(())
}

/// How much each tag shows, given their places with the most important first. None covers one that comes before it.
fn thin_out(places: impl Iterator<Item = Pos2>) -> Vec<Detail> {
    let mut taken: Vec<Rect> = Vec::new();
    let mut details = Vec::new();
    for at in places {
        let room = |size| Align2::CENTER_BOTTOM.anchor_size(at + vec2(0.0, 5.0), size);
        let is_free = |size| taken.iter().all(|other| !other.intersects(room(size)));
        let wholes = details.iter().filter(|&&detail| detail == Detail::Whole).count();
        if wholes < MOST_WHOLE && is_free(WHOLE_SIZE) {
            taken.push(room(WHOLE_SIZE));
            details.push(Detail::Whole);
        } else if is_free(BAR_SIZE) {
            taken.push(room(BAR_SIZE));
            details.push(Detail::Bar);
        } else {
            details.push(Detail::None);
        }
    }
    details
}

fn draw_pane(HudPane { canvas, view, rig, .. }: HudPane, game: &Game, ages: &SignAges, shows_routes: bool) {
    let rules = &view.context.rules;
    let me = view.focused();
    let is_in_sight = |tank: &TankState| match view.is_driving() && me.alive() {
        true => view.context.observe(me).sees(tank),
        false => view.context.is_clear(canvas.eye, tank.eye(rules)),
    };
    let mut tagged: Vec<(&TankState, Pos2, bool)> = Vec::new();
    for tank in view.now.tanks_near(canvas.eye, RANGE).filter(|tank| view.shows(tank)) {
        let over = tank.position + Vec3::Y * (tank.class(rules).height + 1.0);
        let Some(at) = canvas.project(over).filter(|&at| canvas.area.contains(at)) else { continue };
        let is_in_sight = is_in_sight(tank);
        let is_known = is_in_sight || shows_routes || (view.is_driving() && !tank.is_enemy_of(me));
        if is_known && !(view.is_driving() && tank.id == me.id) {
            tagged.push((tank, at, is_in_sight));
        }
    }
    // What is aimed at comes first, and a foe before a friend who is half as far.
    tagged.sort_by_key(|(tank, ..)| {
        let is_aimed_at = rig.aim_point.is_some_and(|point| point.distance(tank.position) < 4.0);
        let weight = if tank.is_enemy_of(me) || tank.id == me.id { 1.0 } else { 2.0 };
        (!is_aimed_at, (tank.position.distance(me.position) * weight) as u32)
    });
    for (&(tank, at, is_in_sight), detail) in tagged.iter().zip(thin_out(tagged.iter().map(|&(_, at, _)| at))) {
        let mut top = match detail {
            Detail::Whole => draw_name(&canvas, view, tank, at),
            Detail::Bar => at - vec2(0.0, 4.0),
            Detail::None => continue,
        };
        draw_bars(
            &canvas,
            view,
            tank,
            Rect::from_center_size(at, vec2(if detail == Detail::Whole { 46.0 } else { 24.0 }, 5.0)),
        );
        if let Some(route) =
            shows_routes.then(|| game.feed.route(tank.id)).flatten().filter(|route| !route.doing.is_empty())
        {
            top = canvas.pill(top, Align2::CENTER_BOTTOM, &[(&route.doing, ACCENT)], 11.5).center_top();
        }
        if detail == Detail::Whole && is_in_sight {
            signs::draw(&canvas, view, tank, ages, top);
        }
    }
}

/// Returns the middle of its top.
fn draw_name(canvas: &Canvas, view: PlayerView, tank: &TankState, at: Pos2) -> Pos2 {
    let seat = view.seat(tank.id);
    let ink = if tank.team.is_some() { rgb(seat.colour).lerp_to_gamma(TEXT, 0.55) } else { TEXT };
    let name = canvas.text(at - vec2(0.0, 5.0), Align2::CENTER_BOTTOM, short_name(&seat.name, 16), bold(12.0), ink);
    canvas.text(at + vec2(26.0, 1.0), Align2::LEFT_CENTER, stars(tank), bold(11.0), ACCENT);
    name.center_top() - vec2(0.0, 2.0)
}

fn draw_bars(canvas: &Canvas, view: PlayerView, tank: &TankState, bar: Rect) {
    let class = tank.class(&view.context.rules);
    canvas.bar(bar, tank.life / class.life, life_colour(tank, view));
    if tank.armour > 0.0 {
        let under = Rect::from_min_size(bar.left_bottom() + vec2(0.0, 1.0), vec2(bar.width(), 3.0));
        canvas.bar(under, tank.armour / class.max_armour, ARMOUR);
    }
    allegiance::mark_tank(&canvas.painter, bar.left_center() + vec2(-7.0, 1.0), 5.0, view, tank);
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    #[test]
    fn tags_that_are_apart_are_whole_and_in_a_crowd_they_shrink_and_then_go() {
        let apart = (0..5).map(|index| pos2(index as f32 * 150.0, 0.0));
        assert_eq!(thin_out(apart), [Detail::Whole; 5]);
        let crowd = [pos2(0.0, 0.0), pos2(5.0, 3.0), pos2(90.0, 0.0)];
        assert_eq!(thin_out(crowd.into_iter()), [Detail::Whole, Detail::None, Detail::Bar]);
        let army = thin_out((0..64).map(|index| pos2((index % 8) as f32 * 150.0, (index / 8) as f32 * 80.0)));
        assert_eq!(army.iter().filter(|&&detail| detail == Detail::Whole).count(), MOST_WHOLE);
    }
}
