//! How much work a map is to build. Each list has its own limit, but thousands of things that each
//! cover the whole of a large map would still take hours.

use glam::Vec2;

use super::check::{At, Checked};
use super::{Area, MapFile, Obstacle, Shape, Tiles};

/// The most squares that a map's parts may cover, with a square counted once for each part over it.
const MOST_COVERED: f64 = 500e6;

impl MapFile {
    pub(super) fn check_overlap(&self, at: &At) -> Checked {
        let mut total =
            self.outline.as_ref().map_or(0.0, |area| legs(area) * self.squares((Vec2::MIN, Vec2::MAX), self.facet));
        let mut add = |at: At, covered: f64| {
            total += covered;
            if total <= MOST_COVERED {
                return Ok(());
            }
            let message = format!("with this, the map's parts cover over {MOST_COVERED} squares between them");
            Err(at.fault(message).with_help("make `cell` and `facet` larger, or use fewer or smaller parts"))
        };
        add(at.field("outline"), 0.0)?;
        for (index, shape) in self.terrain.iter().enumerate() {
            let legs = match shape {
                Shape::Plateau { area, .. } | Shape::Pit { area, .. } | Shape::Hole { area } => legs(area),
                Shape::Hill { .. } | Shape::Ramp { .. } | Shape::Bumps { .. } => 1.0,
            };
            add(at.field("terrain").index(index), legs * self.squares(shape.bounds(), self.facet))?;
        }
        for (index, patch) in self.surfaces.iter().enumerate() {
            add(at.field("surfaces").index(index), legs(&patch.area) * self.squares(patch.area.bounds(), self.facet))?;
        }
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            let (min, max) = bounds(obstacle);
            add(at.field("obstacles").index(index), self.squares((min, max), self.cell) + self.rim(max - min))?;
        }
        for (index, Tiles { at: middle, size, rows, .. }) in self.tiles.iter().enumerate() {
            let half = Vec2::new(rows[0].len() as f32, rows.len() as f32) * *size / 2.0;
            let walls = rows.iter().flat_map(|row| row.matches('#')).count() as f64;
            let under = self.squares((Vec2::from(*middle) - half, Vec2::from(*middle) + half), self.cell);
            add(at.field("tiles").index(index), under + walls * self.rim(Vec2::splat(*size)))?;
        }
        Ok(())
    }

    /// How many of the map's squares with this `side` a box covers.
    fn squares(&self, (min, max): (Vec2, Vec2), side: f32) -> f64 {
        let half = Vec2::from(self.size) / 2.0;
        f64::from(((max.min(half) - min.max(-half)).max(Vec2::ZERO) / side).element_product())
    }

    /// A solid is stood on the ground by looking at each facet round it, on the map or off.
    fn rim(&self, size: Vec2) -> f64 {
        f64::from(2.0 * size.element_sum() / self.facet)
    }
}

/// A path is measured to each of its legs.
fn legs(area: &Area) -> f64 {
    if let Area::Path { points, .. } = area { (points.len() - 1) as f64 } else { 1.0 }
}

fn bounds(obstacle: &Obstacle) -> (Vec2, Vec2) {
    match *obstacle {
        Obstacle::Block { at, size, .. } | Obstacle::House { at, size, .. } => {
            Area::Rect { at, size, turn: 0.0, round: 0.0 }
        }
        Obstacle::Wall { from, to, thickness, .. } => Area::Path { points: vec![from, to], width: thickness },
        Obstacle::Pillar { at, radius, .. }
        | Obstacle::Rock { at, radius, .. }
        | Obstacle::Crystal { at, radius, .. } => Area::Circle { at, radius },
        // No trunk is thicker than this.
        Obstacle::Tree { at, height, .. } | Obstacle::Oak { at, height, .. } | Obstacle::Cactus { at, height, .. } => {
            Area::Circle { at, radius: height / 8.0 }
        }
    }
    .bounds()
}
