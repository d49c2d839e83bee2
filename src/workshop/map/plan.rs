//! A map's text, as the pieces that it lists.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::piece::{Piece, PieceId};
use crate::content::Area;
use crate::files::locate::{items, top_fields};

pub(super) const LISTS: [&str; 9] =
    ["terrain", "surfaces", "obstacles", "tiles", "props", "spawns", "bases", "zones", "bonuses"];

/// The fields of the map itself that are edited as pieces.
const SINGLES: [&str; 2] = ["size", "outline"];

#[derive(Clone, Default)]
pub struct MapPlan {
    pub text: Arc<str>,
    pub pieces: Vec<Piece>,
    /// The bytes of each of those.
    pub(super) spans: Vec<Range<usize>>,
}

impl MapPlan {
    /// `text` must be a map that can be read.
    pub fn of(text: Arc<str>) -> Self {
        let mut plan = Self { text: text.clone(), ..Self::default() };
        for list in SINGLES.into_iter().chain(LISTS) {
            let Some(whole) = field(&text, list) else { continue };
            let entries = items(&text, whole.clone()).into_iter().map(|entry| entry.span);
            let spans: Vec<_> = if SINGLES.contains(&list) { vec![whole] } else { entries.collect() };
            for (index, span) in spans.into_iter().enumerate() {
                plan.pieces.push(Piece::read(&text, PieceId { list, index }, span.clone()));
                plan.spans.push(span);
            }
        }
        plan
    }

    pub fn piece(&self, id: PieceId) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.id == id)
    }

    pub(super) fn span(&self, id: PieceId) -> Option<Range<usize>> {
        Some(self.spans[self.pieces.iter().position(|piece| piece.id == id)?].clone())
    }

    pub fn count(&self, list: &str) -> usize {
        self.pieces.iter().filter(|piece| piece.id.list == list).count()
    }

    /// Those that are within `reach` of covering a point, smallest first. The outline counts only at its rim.
    pub fn pieces_at(&self, point: Vec2, reach: f32) -> Vec<PieceId> {
        let size_of = |piece: &Piece| {
            let area = piece.footprint()?;
            let out = area.distance(point);
            (if piece.id.list == "outline" { out.abs() } else { out } <= reach).then(|| extent(&area))
        };
        let mut found: Vec<_> =
            self.pieces.iter().rev().filter_map(|piece| Some((piece.id, size_of(piece)?))).collect();
        found.sort_by(|a, b| a.1.total_cmp(&b.1));
        found.into_iter().map(|(id, _)| id).collect()
    }
}

/// The bytes of the value of one of the map's own fields.
pub(super) fn field(text: &str, name: &str) -> Option<Range<usize>> {
    let is_named = |key: &str| key.eq_ignore_ascii_case(name);
    top_fields(text).into_iter().find(|field| field.key.is_some_and(is_named)).map(|field| field.span)
}

/// About how many square metres.
fn extent(area: &Area) -> f32 {
    match area {
        Area::Circle { radius, .. } => std::f32::consts::PI * radius * radius,
        Area::Rect { size, .. } => size.0 * size.1,
        Area::Path { points, width } => {
            points.windows(2).map(|leg| Vec2::from(leg[0]).distance(leg[1].into()) * width).sum()
        }
    }
}
