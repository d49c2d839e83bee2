//! A local player, and their part of the window.

use bevy::prelude::*;

pub const MOST_PLAYERS: usize = 4;

#[derive(Component)]
pub struct LocalPlayer {
    /// From 0.
    pub number: usize,
    /// The first has none of their own, but any that are left over.
    pub pad: Option<Entity>,
}

/// Marks the one who has the keyboard and the mouse, and whom the menus and the inspector serve.
#[derive(Component)]
pub struct FirstPlayer;

/// A part of the window, in shares of that.
#[derive(Component, Clone, Copy)]
pub struct Pane(pub Rect);

#[derive(Component, Default)]
pub struct MouseHold {
    /// Whether the mouse is held by the game, so that it and the stick aim.
    pub captured: bool,
    /// Whether the player left for another window, and has not clicked on this one since.
    pub away: bool,
}

impl LocalPlayer {
    pub fn has_keyboard(&self) -> bool {
        self.number == 0
    }
}

impl Pane {
    pub const WHOLE: Self = Self(Rect { min: Vec2::ZERO, max: Vec2::ONE });

    /// That of one player among `count`. The upper half is split last.
    pub fn of(number: usize, count: usize) -> Self {
        match (count, number) {
            (1, _) => Self::WHOLE,
            (2 | 3, 0) => Self(Rect::new(0.0, 0.0, 1.0, 0.5)),
            (2, _) => Self(Rect::new(0.0, 0.5, 1.0, 1.0)),
            _ => {
                let quarter = number + MOST_PLAYERS - count;
                let corner = Vec2::new((quarter % 2) as f32, (quarter / 2) as f32) / 2.0;
                Self(Rect::from_corners(corner, corner + 0.5))
            }
        }
    }

    pub fn is_split(self) -> bool {
        self.0 != Self::WHOLE.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn panes_cover_the_window_and_do_not_overlap() {
        for count in 1..=MOST_PLAYERS {
            for point in [(0.2, 0.2), (0.8, 0.2), (0.2, 0.8), (0.8, 0.8)] {
                assert_eq!((0..count).filter(|&number| Pane::of(number, count).0.contains(point.into())).count(), 1);
            }
        }
    }
}
