//! Merging walls drawn as tiles into few solids.

use glam::Vec2;

use super::solid::rectangle;
use super::{Solid, SolidKind, Terrain};
use crate::content::{MapFile, Tiles};
use crate::files::{Diagnostic, Source};

/// The most solids that a map's tiles may come to.
const MOST_WALLS: usize = 200_000;

/// The walls of all a map's tiles.
pub fn walls(map: &MapFile, source: &Source, terrain: &Terrain) -> Result<Vec<Solid>, Diagnostic> {
    let outlines = map.tiles.iter().flat_map(|tiles| merge(tiles).map(move |outline| (tiles, outline)));
    let outlines: Vec<_> = outlines.take(MOST_WALLS + 1).collect();
    if outlines.len() > MOST_WALLS {
        let message = format!("the map's tiles make over {MOST_WALLS} separate walls, which is the limit");
        return Err(Diagnostic::new(message).in_file(&source.origin));
    }
    let raise = |(tiles, outline): &(&Tiles, Vec<Vec2>)| {
        Solid::raise(SolidKind::Wall, tiles.colour, outline, tiles.height, 1.0, terrain)
    };
    Ok(outlines.iter().map(raise).collect())
}

/// Covers the walls with rectangles: each takes the longest run in its row, then all the rows below
/// that have the same run.
fn merge(tiles: &Tiles) -> impl Iterator<Item = Vec<Vec2>> {
    let mut walls: Vec<Vec<bool>> =
        tiles.rows.iter().map(|row| row.bytes().map(|tile| tile == b'#').collect()).collect();
    let width = walls[0].len();
    let height = walls.len();
    let corner = Vec2::from(tiles.at) - Vec2::new(width as f32, height as f32) * tiles.size / 2.0;
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y))).filter_map(move |(x, y)| {
        let across = walls[y][x..].iter().take_while(|&&wall| wall).count();
        if across == 0 {
            return None;
        }
        let down = walls[y..].iter().take_while(|row| row[x..x + across].iter().all(|&wall| wall)).count();
        for row in walls[y..y + down].iter_mut() {
            row[x..x + across].fill(false);
        }
        let size = Vec2::new(across as f32, down as f32) * tiles.size;
        Some(rectangle(corner + Vec2::new(x as f32, y as f32) * tiles.size + size / 2.0, size, Vec2::X))
    })
}
