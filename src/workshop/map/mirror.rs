//! Keeping the two halves of a map alike.

use glam::Vec2;

use super::piece::Piece;

/// Two places are the same within this many metres.
const NEAR: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mirror {
    #[default]
    Off,
    WestEast,
    NorthSouth,
    HalfTurn,
}

impl Mirror {
    pub const ALL: [Self; 4] = [Self::Off, Self::WestEast, Self::NorthSouth, Self::HalfTurn];

    pub fn title(self) -> &'static str {
        match self {
            Self::Off => "Off",
            Self::WestEast => "West and east",
            Self::NorthSouth => "North and south",
            Self::HalfTurn => "Half a turn",
        }
    }

    /// What `piece` is like on the other side. `None` if it would lie on itself.
    pub fn image(self, piece: &Piece) -> Option<Piece> {
        let scale = match self {
            Self::Off => return None,
            Self::WestEast => Vec2::new(-1.0, 1.0),
            Self::NorthSouth => Vec2::new(1.0, -1.0),
            Self::HalfTurn => Vec2::NEG_ONE,
        };
        let image = piece.mapped(|at| at * scale, |turn| turn * scale.element_product());
        (!lie_together(piece, &image)).then_some(image)
    }

    /// The one of `pieces` that is the image of `piece`.
    pub fn twin<'a>(self, piece: &Piece, pieces: &'a [Piece]) -> Option<&'a Piece> {
        let image = self.image(piece)?;
        let is_alike = |other: &Piece| other.title() == piece.title() || ["bases", "zones"].contains(&piece.id.list);
        let is_twin = |other: &&Piece| other.id.list == piece.id.list && other.id != piece.id && is_alike(other);
        pieces.iter().filter(is_twin).find(|other| lie_together(other, &image))
    }
}

/// Whether both have the same places, in any order.
fn lie_together(a: &Piece, b: &Piece) -> bool {
    let (own, others) = (a.points(), b.points());
    own.len() == others.len() && own.iter().all(|(_, at)| others.iter().any(|(_, other)| at.distance(*other) < NEAR))
}
