//! The sign over a bot that shows what is on its mind: in words when it is new, and then as a small picture.

use bevy::prelude::{Component, Vec3Swizzles};
use bevy_egui::egui::{Align2, Color32, Pos2, Shape, Stroke, vec2};

use crate::client::players::PlayerView;
use crate::client::ui::theme::{ACCENT, ARMOUR, BAD, DIM, GOOD, INK, PANEL, TEXT, bold};
use crate::client::ui::{Canvas, Icon};
use crate::sim::{MindSign, TankState, heading_of, turn_between};

/// How long a sign is spelt out, in seconds.
const SPELT_OUT_FOR: f32 = 3.0;

/// A gun that points within this many radians of a tank is on it.
const ON_TARGET: f32 = 0.3;

const HEIGHT: f32 = 20.0;

/// By tank: what it showed when it was last in sight, and the time on the view's clock at which that was new.
#[derive(Component, Default)]
pub struct SignAges(Vec<(Meaning, f32)>);

/// A sign as this player should read it.
#[derive(Clone, Default, PartialEq)]
struct Meaning {
    sign: MindSign,
    is_about_you: bool,
}

impl Meaning {
    fn of(view: PlayerView, tank: &TankState) -> Self {
        let me = view.focused();
        if !(view.is_driving() && me.alive()) {
            return Self { sign: tank.sign.clone(), is_about_you: false };
        }
        let sign = view.context.observe(me).sign_of(tank).clone();
        let off = turn_between(tank.aim.yaw, heading_of((me.position - tank.position).xz()));
        Self { is_about_you: sign == MindSign::Spotted && tank.is_enemy_of(me) && off.abs() < ON_TARGET, sign }
    }

    fn look(&self) -> Option<(Option<Icon>, &str, Color32)> {
        let (icon, words, colour) = match &self.sign {
            MindSign::None => return None,
            MindSign::Words(words) => return Some((None, words, TEXT)),
            MindSign::Spotted if self.is_about_you => (Icon::Alarm, "Spotted you", BAD),
            MindSign::Spotted => (Icon::Alarm, "Attacking", DIM),
            MindSign::Searching => (Icon::Lens, "Searching", DIM),
            MindSign::Fleeing => (Icon::Dash, "Fleeing", TEXT),
            MindSign::Life => (Icon::Cross, "Needs life", GOOD),
            MindSign::Ammo => (Icon::Bullets, "Wants ammo", ACCENT),
            MindSign::Armour => (Icon::Shield, "Wants armour", ARMOUR),
            MindSign::Bonus => (Icon::Star, "After a bonus", ACCENT),
            MindSign::Objective => (Icon::Flag, "On the objective", TEXT),
        };
        Some((Some(icon), words, colour))
    }
}

impl SignAges {
    pub fn update(&mut self, view: PlayerView) {
        self.0.resize(view.now.tanks.len(), Default::default());
        for (known, tank) in self.0.iter_mut().zip(&view.now.tanks) {
            let meaning = Meaning::of(view, tank);
            if meaning != known.0 || view.clock < known.1 {
                *known = (meaning, view.clock);
            }
        }
    }
}

/// As a bubble whose tail is at `foot`.
pub fn draw(canvas: &Canvas, view: PlayerView, tank: &TankState, ages: &SignAges, foot: Pos2) {
    let (meaning, since) = &ages.0[tank.id.index()];
    let Some((icon, words, colour)) = meaning.look() else { return };
    let is_spelt_out = icon.is_none() || view.clock - since < SPELT_OUT_FOR;

    let text = is_spelt_out.then(|| canvas.painter.layout_no_wrap(words.to_owned(), bold(11.0), INK));
    let icon_width = if icon.is_some() { HEIGHT } else { 7.0 };
    let width = icon_width + text.as_ref().map_or(0.0, |text| text.size().x + 7.0);
    let bubble = Align2::CENTER_BOTTOM.anchor_size(foot - vec2(0.0, 4.0), vec2(width, HEIGHT));

    canvas.painter.rect_filled(bubble.expand(1.2), HEIGHT / 2.0, PANEL);
    canvas.painter.rect_filled(bubble, HEIGHT / 2.0, colour);
    let tail = vec![foot + vec2(-4.0, -5.0), foot + vec2(4.0, -5.0), foot + vec2(0.0, 1.0)];
    canvas.painter.add(Shape::convex_polygon(tail, colour, Stroke::NONE));
    if let Some(icon) = icon {
        icon.draw(&canvas.painter, bubble.left_center() + vec2(HEIGHT / 2.0, 0.0), 12.0, PANEL);
    }
    if let Some(text) = text {
        canvas.painter.galley(bubble.left_center() + vec2(icon_width, -text.size().y / 2.0), text, INK);
    }
}
