//! A map drawn from above, with no graphics card: for `bjs map`, the menu's previews and the radar.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use crate::content::{MapFile, Rules};
use crate::sim::{Arena, PropKind};

/// The sea shows for this share of the map's size beyond it.
const BORDER: f32 = 0.04;

/// A ray from this far up, in metres, starts above any map.
const SKY: f32 = 1000.0;

/// North is up.
pub struct Chart {
    pub size: UVec2,
    /// The metres that it covers, about the middle of the map.
    pub span: Vec2,
    /// Row by row.
    pub pixels: Vec<Pixel>,
}

#[derive(Clone, Copy)]
pub struct Pixel {
    pub colour: [u8; 3],
    pub is_land: bool,
}

fn mix(from: [u8; 3], to: [u8; 3], share: f32) -> [u8; 3] {
    std::array::from_fn(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
}

impl Chart {
    /// The ground and its obstacles in sunlight, `longest` pixels along its longer side.
    pub fn new(arena: &Arena, rules: &Rules, map: &MapFile, longest: u32) -> Self {
        let look = &map.look;
        let patches = map.patches(rules);
        let span = arena.terrain().size() * (1.0 + BORDER);
        let size = (span / span.max_element() * longest as f32).as_uvec2().max(UVec2::ONE);
        let sunward = look.sunward().with_y(look.sunward().y.max(0.75)).normalize();
        let firm = rules.handling.max_slope.to_radians().cos();
        let mut chart = Self { size, span, pixels: Vec::new() };
        let pixel = |point: Vec2| {
            let Some(hit) = arena.cast(Vec3::new(point.x, SKY, point.y), Vec3::NEG_Y, 2.0 * SKY) else {
                return Pixel { colour: look.sea.0, is_land: false };
            };
            let colour = match arena.solids_near(hit.point, 0.1).into_iter().find(|solid| solid.covers(point, 0.0)) {
                Some(solid) => solid.paint(),
                None if hit.normal.y < firm => look.rock.0,
                None => {
                    patches
                        .near(point, 0.0)
                        .find(|(area, _)| area.distance(point) <= 0.0)
                        .map_or(patches.beneath, |(_, surface)| surface)
                        .colour
                        .0
                }
            };
            let shaded = arena.cast(hit.point + hit.normal * 0.1, sunward, 30.0).is_some();
            let light = if shaded { 0.0 } else { hit.normal.dot(sunward).max(0.0) / sunward.y };
            Pixel { colour: mix(colour, [0x18, 0x20, 0x40], (0.45 - light * 0.42).max(0.0)), is_land: true }
        };
        chart.pixels = (0..size.element_product()).map(|index| pixel(chart.point(index))).collect();
        chart
    }

    /// The place on the map of a pixel.
    fn point(&self, index: u32) -> Vec2 {
        ((Vec2::new((index % self.size.x) as f32, (index / self.size.x) as f32) + 0.5) / self.size.as_vec2() - 0.5)
            * self.span
    }

    /// Draws the cells of one class's grid: red where it cannot drive, and purple where it could but cannot get to.
    pub fn mark_grid(&mut self, arena: &Arena, class: u8) {
        let nav = arena.nav(class);
        let pixel_width = self.span.x / self.size.x as f32;
        for index in 0..self.size.element_product() {
            let point = self.point(index);
            let pixel = self.pixels[index as usize];
            let colour = match nav.is_open(point) {
                _ if !pixel.is_land => continue,
                false => mix(pixel.colour, [0xe0, 0x20, 0x20], 0.4),
                true if !arena.reaches(class, point) => mix(pixel.colour, [0x90, 0x30, 0xe0], 0.5),
                true => pixel.colour,
            };
            let on_a_line = nav.side() > pixel_width * 4.0 && nav.cell(point) != nav.cell(point - pixel_width);
            self.pixels[index as usize].colour = mix(colour, [0; 3], if on_a_line { 0.14 } else { 0.0 });
        }
    }

    /// Draws spawn points as white discs, and bases as black ones.
    pub fn mark_starts(&mut self, arena: &Arena) {
        for &point in arena.spawn_points().iter() {
            self.mark(point, Vec2::length, [255; 3], [0; 3]);
        }
        for &point in arena.bases().iter() {
            self.mark(point, Vec2::length, [0; 3], [255; 3]);
        }
    }

    /// Draws what can break: barrels in red, and crates and walls in orange.
    pub fn mark_props(&mut self, arena: &Arena) {
        let pixel_width = self.span.x / self.size.x as f32;
        for home in arena.prop_homes() {
            let colour = if home.kind == PropKind::Barrel { [0xdc, 0x2f, 0x28] } else { [0xff, 0xa8, 0x1e] };
            let middle = (home.position.xz() / self.span + 0.5) * self.size.as_vec2();
            let reach = home.half.length() / pixel_width;
            let min = (middle - reach).as_uvec2();
            let max = (middle + reach + 1.0).as_uvec2().min(self.size);
            for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
                let index = y * self.size.x + x;
                let offset = self.point(index) - home.position.xz();
                let local = home.rotation.inverse() * Vec3::new(offset.x, 0.0, offset.y);
                if local.abs().cmple(home.half).all() {
                    self.pixels[index as usize].colour = colour;
                }
            }
        }
    }

    /// Draws bonuses as squares of their colour.
    pub fn mark_bonuses(&mut self, arena: &Arena, rules: &Rules) {
        for &(kind, point) in arena.bonus_spots() {
            self.mark(
                point.xz(),
                |offset| offset.abs().max_element(),
                rules.bonuses[usize::from(kind)].colour.0,
                [0; 3],
            );
        }
    }

    fn mark(&mut self, point: Vec2, distance: fn(Vec2) -> f32, fill: [u8; 3], rim: [u8; 3]) {
        let middle = (point / self.span + 0.5) * self.size.as_vec2();
        let radius = self.size.max_element() as f32 / 110.0;
        let min = (middle - radius).as_uvec2();
        let max = (middle + radius + 1.0).as_uvec2().min(self.size);
        for at in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| UVec2::new(x, y))) {
            let out = distance(at.as_vec2() - middle) / radius;
            if out <= 1.0 {
                self.pixels[(at.y * self.size.x + at.x) as usize].colour = if out < 0.75 { fill } else { rim };
            }
        }
    }

    /// Its rows of red, green and blue bytes.
    pub fn rgb(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| pixel.colour).collect()
    }
}
