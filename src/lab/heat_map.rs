//! Where tanks were destroyed on one map, as an SVG picture over the map's chart.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec2;

use super::record::LeagueMatch;
use crate::chart::Chart;
use crate::content::{MapFile, Rules};
use crate::files::{Kind, Library, encode_png};
use crate::sim::Arena;

/// The chart's longer side in pixels, and the squares along it that deaths are counted in.
const PIXELS: u32 = 420;
const SQUARES: f32 = 36.0;

/// From the fewest deaths to the most.
const HEAT: [&str; 5] = ["#a03fb0", "#e8445a", "#ff8a2a", "#ffd23a", "#fffbd0"];

pub struct HeatMap {
    id: usize,
    /// The metres that it covers, about the middle of the map.
    span: Vec2,
    /// A PNG in Base64. There is none if the map is not on this machine.
    chart: Option<String>,
}

impl HeatMap {
    /// `id` tells it from the page's other maps.
    pub fn new(id: usize, league_match: &LeagueMatch) -> Self {
        let chart = chart(league_match);
        let span = chart.as_ref().map_or(Vec2::from(league_match.map_size).max(Vec2::ONE), |chart| chart.span);
        let png = chart.and_then(|chart| encode_png(chart.size.x, &chart.rgb()).ok());
        Self { id, span, chart: png.map(|png| BASE64_STANDARD.encode(png)) }
    }

    /// What all its pictures share. It goes into the page once.
    pub fn definitions(&self) -> String {
        let id = self.id;
        let size = self.size();
        let blur = self.square() * 0.55;
        let ground = match &self.chart {
            Some(png) => format!(r#"<image id="ground{id}" {size} opacity="0.5" href="data:image/png;base64,{png}"/>"#),
            None => format!(r##"<rect id="ground{id}" {size} fill="#2a344b"/>"##),
        };
        let filter = format!(
            r#"<filter id="blur{id}" filterUnits="userSpaceOnUse" x="0" y="0" {size}><feGaussianBlur stdDeviation="{blur:.2}"/></filter>"#
        );
        format!(r#"<svg class="unseen"><defs>{ground}{filter}</defs></svg>"#)
    }

    /// The hottest colour is the square with the most of these deaths.
    pub fn picture(&self, deaths: &[[i32; 2]]) -> String {
        let id = self.id;
        let square = self.square();
        let mut counts = BTreeMap::<_, usize>::new();
        for death in deaths {
            let at = (glam::IVec2::from(*death).as_vec2() + self.span / 2.0).min(self.span - 0.1).max(Vec2::ZERO);
            *counts.entry((at / square).as_ivec2().to_array()).or_default() += 1;
        }
        let mut squares: Vec<_> = counts.into_iter().collect();
        squares.sort_by_key(|&(_, count)| count);
        let most = squares.last().map_or(1, |&(_, count)| count).max(3);
        let blot = |&([x, z], count): &([i32; 2], usize)| {
            let [x, z] = [x, z].map(|index| (index as f32 + 0.5) * square);
            let colour = HEAT[(count * HEAT.len() - 1) / most];
            format!(r#"<circle cx="{x:.1}" cy="{z:.1}" r="{:.1}" fill="{colour}"/>"#, square * 0.8)
        };
        let blots: String = squares.iter().map(blot).collect();
        format!(
            r##"<svg viewBox="0 0 {} {}" role="img"><use href="#ground{id}"/><g filter="url(#blur{id})">{blots}</g></svg>"##,
            self.span.x, self.span.y
        )
    }

    /// The colours, as a key.
    pub fn key() -> String {
        format!(r#"few <span class="key" style="background:linear-gradient(90deg,{})"></span> many"#, HEAT.join(","))
    }

    fn square(&self) -> f32 {
        self.span.max_element() / SQUARES
    }

    fn size(&self) -> String {
        format!(r#"width="{}" height="{}""#, self.span.x, self.span.y)
    }
}

fn chart(league_match: &LeagueMatch) -> Option<Chart> {
    let library = Library::standard();
    let read = |library: &Library, kind, name| library.find(kind, name).ok()?.read().ok();
    let source = read(&library, Kind::Map, &league_match.map_file)?;
    let rules = Rules::parse(&read(&library.beside(&source.origin), Kind::Rules, "rules")?).ok()?;
    let map = MapFile::parse(&source, &rules, 2).ok()?;
    let arena = Arena::build(&map, &source, &rules)
        .ok()
        .filter(|arena| arena.terrain().size() == Vec2::from(league_match.map_size))?;
    Some(Chart::new(&arena, &rules, &map, PIXELS))
}
