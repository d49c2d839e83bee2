//! Small pictures of weapons, causes of death and the like, drawn from a few shapes so that they are sharp at any size.

use bevy_egui::egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use crate::content::{Rules, WeaponKind};
use crate::sim::Cause;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Shell,
    Bullets,
    Rocket,
    Mine,
    Ram,
    Fall,
    Storm,
    Barrel,
    Cross,
    Shield,
    Dash,
    Alarm,
    Lens,
    Star,
    Flag,
    Skull,
    Cup,
    Tick,
}

impl Icon {
    pub fn of_weapon(kind: WeaponKind) -> Self {
        match kind {
            WeaponKind::Shell => Self::Shell,
            WeaponKind::Bullet => Self::Bullets,
            WeaponKind::Rocket => Self::Rocket,
            WeaponKind::Mine => Self::Mine,
        }
    }

    pub fn of_cause(cause: Cause, rules: &Rules) -> Self {
        match cause {
            Cause::Weapon(weapon) => Self::of_weapon(rules.weapons[usize::from(weapon)].kind),
            Cause::Fall => Self::Fall,
            Cause::Ram => Self::Ram,
            Cause::Storm => Self::Storm,
            Cause::Barrel => Self::Barrel,
        }
    }

    /// It is `size` points high, and up to half as wide again.
    pub fn draw(self, painter: &Painter, middle: Pos2, size: f32, colour: Color32) {
        let pen = Pen { painter, middle, scale: size / 2.0, colour };
        let cut = Pen { colour: Color32::from_rgba_unmultiplied(15, 20, 33, colour.a()), ..pen };
        match self {
            Self::Tick => {
                pen.shape(&[(-0.95, 0.1), (-0.6, -0.25), (-0.25, 0.1), (-0.25, 0.8)]);
                pen.shape(&[(-0.25, 0.1), (0.65, -0.8), (1.0, -0.45), (-0.25, 0.8)]);
            }
            Self::Shell => {
                pen.bar(-1.45, -0.6, -1.2, 0.6);
                pen.bar(-1.1, -0.48, 0.1, 0.48);
                pen.shape(&[(0.22, -0.48), (0.8, -0.4), (1.5, 0.0), (0.8, 0.4), (0.22, 0.48)]);
            }
            Self::Bullets => {
                for x in [-0.75, 0.0, 0.75] {
                    pen.shape(&[(x - 0.26, 0.9), (x - 0.26, -0.35), (x, -0.95), (x + 0.26, -0.35), (x + 0.26, 0.9)]);
                }
            }
            Self::Rocket => {
                pen.shape(&[(-0.85, -0.3), (0.8, -0.3), (1.5, 0.0), (0.8, 0.3), (-0.85, 0.3)]);
                for side in [-1.0, 1.0] {
                    pen.shape(&[(-0.85, 0.2 * side), (-1.05, 0.9 * side), (-0.1, 0.2 * side)]);
                }
                pen.shape(&[(-1.0, -0.2), (-1.0, 0.2), (-1.55, 0.0)]);
            }
            Self::Mine => {
                pen.shape(&[(-1.25, 0.8), (-0.95, 0.05), (0.95, 0.05), (1.25, 0.8)]);
                pen.bar(-0.35, -0.35, 0.35, -0.05);
                for x in [-1.0, 0.0, 1.0] {
                    pen.line(&[(x * 0.6, -0.55 + x * x * 0.15), (x * 0.95, -1.0 + x * x * 0.25)], 0.2);
                }
            }
            Self::Ram => {
                pen.bar(-1.3, -0.3, -0.2, 0.3);
                pen.shape(&[(-0.3, -0.8), (0.7, 0.0), (-0.3, 0.8)]);
                pen.bar(0.85, -0.95, 1.2, 0.95);
            }
            Self::Fall => {
                pen.shape(&[(-1.2, -0.5), (-0.2, -0.5), (-0.5, 1.0), (-1.2, 1.0)]);
                pen.bar(0.42, -0.95, 0.82, 0.2);
                pen.shape(&[(0.0, 0.15), (1.24, 0.15), (0.62, 1.0)]);
            }
            Self::Storm => {
                pen.shape(&[(0.4, -1.0), (0.1, 0.2), (-0.65, 0.2)]);
                pen.shape(&[(-0.4, 1.0), (-0.1, -0.2), (0.65, -0.2)]);
            }
            Self::Barrel => {
                for (top, bottom) in [(-0.95, -0.42), (-0.28, 0.28), (0.42, 0.95)] {
                    pen.bar(-0.7, top, 0.7, bottom);
                }
            }
            Self::Cross => {
                pen.bar(-0.3, -0.9, 0.3, 0.9);
                pen.bar(-0.9, -0.3, 0.9, 0.3);
            }
            Self::Shield => {
                pen.shape(&[(0.0, -1.0), (0.85, -0.7), (0.72, 0.35), (0.0, 1.0), (-0.72, 0.35), (-0.85, -0.7)])
            }
            Self::Dash => {
                for x in [-0.85, 0.1] {
                    pen.line(&[(x, -0.75), (x + 0.7, 0.0), (x, 0.75)], 0.36);
                }
            }
            Self::Alarm => {
                pen.shape(&[(-0.28, -1.0), (0.28, -1.0), (0.16, 0.3), (-0.16, 0.3)]);
                pen.disc(0.0, 0.76, 0.25);
            }
            Self::Lens => {
                painter.circle_stroke(pen.at(-0.2, -0.2), 0.55 * pen.scale, (0.25 * pen.scale, colour));
                pen.line(&[(0.25, 0.25), (0.9, 0.9)], 0.34);
            }
            Self::Star => {
                for point in 0..5 {
                    let spoke = |turns: f32, length: f32| {
                        let (sine, cosine) = ((point as f32 + turns) * std::f32::consts::TAU / 5.0).sin_cos();
                        (sine * length, 0.08 - cosine * length)
                    };
                    pen.shape(&[spoke(0.0, 1.05), spoke(1.25, 0.34), spoke(-1.25, 0.34)]);
                }
            }
            Self::Flag => {
                pen.bar(-0.75, -1.0, -0.5, 1.0);
                pen.shape(&[(-0.5, -1.0), (1.0, -0.4), (-0.5, 0.2)]);
            }
            Self::Skull => {
                pen.disc(0.0, -0.2, 0.82);
                pen.bar(-0.48, 0.3, 0.48, 0.95);
                for x in [-1.0, 1.0] {
                    cut.disc(x * 0.35, -0.1, 0.24);
                    cut.bar(x * 0.17 - 0.05, 0.62, x * 0.17 + 0.05, 0.95);
                }
            }
            Self::Cup => {
                pen.shape(&[(-0.65, -0.95), (0.65, -0.95), (0.52, -0.1), (0.0, 0.35), (-0.52, -0.1)]);
                pen.bar(-0.13, 0.2, 0.13, 0.75);
                pen.bar(-0.55, 0.7, 0.55, 0.98);
                for x in [-1.0, 1.0] {
                    pen.line(&[(x * 0.6, -0.75), (x * 1.0, -0.72), (x * 0.9, -0.3), (x * 0.5, -0.12)], 0.15);
                }
            }
        }
    }
}

/// Draws in units of half an icon's height, about its middle, with y down.
#[derive(Clone, Copy)]
struct Pen<'a> {
    painter: &'a Painter,
    middle: Pos2,
    scale: f32,
    colour: Color32,
}

impl Pen<'_> {
    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.middle + vec2(x, y) * self.scale
    }

    /// A convex one, with its corners either way round.
    fn shape(&self, corners: &[(f32, f32)]) {
        let corners = corners.iter().map(|&(x, y)| self.at(x, y)).collect();
        self.painter.add(Shape::convex_polygon(corners, self.colour, Stroke::NONE));
    }

    fn bar(&self, left: f32, top: f32, right: f32, bottom: f32) {
        self.shape(&[(left, top), (right, top), (right, bottom), (left, bottom)]);
    }

    fn disc(&self, x: f32, y: f32, radius: f32) {
        self.painter.circle_filled(self.at(x, y), radius * self.scale, self.colour);
    }

    fn line(&self, points: &[(f32, f32)], width: f32) {
        let points = points.iter().map(|&(x, y)| self.at(x, y)).collect();
        self.painter.line(points, Stroke::new(width * self.scale, self.colour));
    }
}
