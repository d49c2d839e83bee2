//! Merging walls drawn as tiles into few solids.

use glam::Vec2;

use super::solid::rectangle;
use super::{Solid, SolidKind, Terrain};
use crate::content::Tiles;

/// Covers the walls with rectangles: each takes the longest run in its row, then all the rows below
/// that have the same run.
pub fn merge(tiles: &Tiles, terrain: &Terrain) -> Vec<Solid> {
    let mut walls: Vec<Vec<bool>> =
        tiles.rows.iter().map(|row| row.bytes().map(|tile| tile == b'#').collect()).collect();
    let (width, height) = (walls[0].len(), walls.len());
    let corner = Vec2::from(tiles.at) - Vec2::new(width as f32, height as f32) * tiles.size / 2.0;
    let mut solids = Vec::new();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let across = walls[y][x..].iter().take_while(|&&wall| wall).count();
        if across == 0 {
            continue;
        }
        let down = walls[y..].iter().take_while(|row| row[x..x + across].iter().all(|&wall| wall)).count();
        walls[y..y + down].iter_mut().for_each(|row| row[x..x + across].fill(false));
        let size = Vec2::new(across as f32, down as f32) * tiles.size;
        let outline = rectangle(corner + Vec2::new(x as f32, y as f32) * tiles.size + size / 2.0, size, Vec2::X);
        solids.push(Solid::raise(SolidKind::Wall, tiles.colour, &outline, tiles.height, 1.0, terrain));
    }
    solids
}
