//! Finding what is near a point without looking at everything: a grid with about one thing in a square.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

/// No square is smaller than this, in metres.
const LEAST_SIDE: f32 = 8.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spatial {
    corner: Vec2,
    squares_a_metre: f32,
    count: UVec2,
    /// Where each square's entries start, row by row, and then where the last one's end.
    starts: Vec<u32>,
    /// Each thing's place and number, square by square.
    entries: Vec<(Vec3, u32)>,
}

impl Spatial {
    /// Forgets what it held, and holds these numbered places.
    pub fn fill(&mut self, things: impl Iterator<Item = (usize, Vec3)> + Clone) {
        let mut min = Vec2::MAX;
        let mut max = Vec2::MIN;
        let mut total = 0;
        for (_, at) in things.clone() {
            min = min.min(at.xz());
            max = max.max(at.xz());
            total += 1;
        }
        let size = if total == 0 { Vec2::ZERO } else { max - min };
        let side = (size.max_element() / (total.max(1) as f32).sqrt()).max(LEAST_SIDE);
        self.corner = min;
        self.squares_a_metre = side.recip();
        self.count = (size / side).as_uvec2() + 1;

        // A counting sort: each start first counts up to its square's end, and then back down.
        self.starts.clear();
        self.starts.resize(self.count.element_product() as usize + 1, 0);
        for (_, at) in things.clone() {
            let square = self.index(self.square(at.xz()));
            self.starts[square] += 1;
        }
        self.starts.iter_mut().fold(0, |sum, start| {
            *start += sum;
            *start
        });
        self.entries.resize(total, (Vec3::ZERO, 0));
        for (number, at) in things {
            let square = self.index(self.square(at.xz()));
            self.starts[square] -= 1;
            self.entries[self.starts[square] as usize] = (at, number as u32);
        }
    }

    /// The number of each thing within `radius` of `point`. Their order depends only on what it holds.
    pub fn near(&self, point: Vec3, radius: f32) -> impl Iterator<Item = usize> {
        let first = self.square(point.xz() - radius);
        let last = self.square(point.xz() + radius);
        let row = move |y: u32| {
            let from = self.index(first.with_y(y));
            let to = self.index(last.with_y(y)) + 1;
            &self.entries[self.starts[from] as usize..self.starts[to] as usize]
        };
        (first.y..self.count.y.min(last.y + 1))
            .flat_map(row)
            .filter(move |(at, _)| at.distance_squared(point) <= radius * radius)
            .map(|&(_, number)| number as usize)
    }

    fn square(&self, point: Vec2) -> UVec2 {
        ((point - self.corner) * self.squares_a_metre).as_uvec2().min(self.count.saturating_sub(UVec2::ONE))
    }

    fn index(&self, square: UVec2) -> usize {
        (square.y * self.count.x + square.x) as usize
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sim::Stream;

    #[test]
    fn it_finds_what_looking_at_everything_does() {
        let mut rng = Stream::Spawning.rng(1);
        let mut index = Spatial::default();
        assert_eq!(index.near(Vec3::ZERO, 9.0).count(), 0);
        for count in [300, 0, 1, 2, 40, 1000] {
            let spread = Vec3::new(rng.random_range(1.0..900.0), 9.0, rng.random_range(1.0..900.0));
            let mut place = || (Vec3::from_array(rng.random()) - 0.5) * spread;
            let things: Vec<Vec3> = (0..count).map(|_| place()).collect();
            index.fill(things.iter().copied().enumerate());
            for radius in (0..200).map(|step| step as f32 * 1.7) {
                let point = place() * 1.3;
                let mut found: Vec<usize> = index.near(point, radius).collect();
                found.sort_unstable();
                let near = |&number: &usize| things[number].distance_squared(point) <= radius * radius;
                assert_eq!(found, (0..count).filter(near).collect::<Vec<_>>());
            }
        }
    }
}
