//! The changes that the map editor makes to a map's text.

use std::ops::Range;

use glam::Vec2;

use super::mirror::Mirror;
use super::piece::{Field, Piece, PieceId, Scalar};
use super::plan::{LISTS, MapPlan, field};
use crate::files::list_edit::{List, Splice, spliced};
use crate::files::locate::{list, top};

#[derive(Clone, Debug)]
pub enum Edit {
    /// An entry for a list, as it is written, whose middle is then moved to a place.
    Place {
        list: &'static str,
        entry: String,
        at: Vec2,
    },
    /// Gives a piece the values that this one has.
    Change(Piece),
    Remove(PieceId),
    /// To another index in its list.
    Reorder(PieceId, usize),
}

impl MapPlan {
    /// Its text with a change, which is made to a piece's twin too.
    pub fn edited(&self, edit: &Edit, mirror: Mirror) -> String {
        let twin_of = |id: PieceId| mirror.twin(self.piece(id)?, &self.pieces);
        let splices = match edit {
            Edit::Place { list, entry, at } => return self.with_new(list, entry, *at, mirror),
            Edit::Change(piece) => {
                let image =
                    mirror.image(piece).zip(self.piece(piece.id)).map(|(image, old)| image.part_changed(old, piece));
                let twin = twin_of(piece.id).zip(image);
                let both = self.piece(piece.id).map(|old| (old, piece.clone())).into_iter().chain(twin);
                both.flat_map(|(old, new)| changes(&self.text, old, &new, self.span(old.id).unwrap_or_default()))
                    .collect()
            }
            Edit::Remove(id) => {
                // A map has two bases, or none.
                let twin = twin_of(*id).map(|twin| twin.id.index);
                let indexes =
                    if id.list == "bases" { vec![0, 1] } else { twin.into_iter().chain([id.index]).collect() };
                self.with_list(id.list, |list| {
                    indexes.iter().flat_map(|&index| list.remove(&self.text, index)).collect()
                })
            }
            Edit::Reorder(id, to) if *to < self.count(id.list) => {
                self.with_list(id.list, |list| list.shift(&self.text, id.index, *to))
            }
            Edit::Reorder(..) => Vec::new(),
        };
        spliced(&self.text, splices)
    }

    /// What `entry` would be, at a place.
    pub fn placed(list: &'static str, entry: &str, at: Vec2) -> Piece {
        let piece = Piece::read(entry, PieceId { list, index: usize::MAX }, 0..entry.len());
        piece.moved(at - piece.middle().unwrap_or_default())
    }

    /// A piece as it is written.
    pub fn entry(&self, id: PieceId) -> Option<&str> {
        self.span(id).filter(|_| LISTS.contains(&id.list)).map(|span| &self.text[span])
    }

    fn with_list(&self, name: &str, edit: impl FnOnce(List) -> Vec<Splice>) -> Vec<Splice> {
        let span = field(&self.text, name).filter(|_| LISTS.contains(&name));
        span.and_then(|span| list(&self.text, span)).map(edit).unwrap_or_default()
    }

    fn with_new(&self, name: &'static str, entry: &str, at: Vec2, mirror: Mirror) -> String {
        let piece = Self::placed(name, entry, at);
        let mirror = if name == "bases" && mirror.image(&piece).is_none() { Mirror::HalfTurn } else { mirror };
        let original = Piece::read(entry, piece.id, 0..entry.len());
        let written = |piece: &Piece| spliced(entry, changes(entry, &original, piece, 0..entry.len()));
        let entries: Vec<String> = [Some(piece.clone()), mirror.image(&piece)].iter().flatten().map(written).collect();
        if name == "bases" && self.count(name) == entries.len() {
            let spans = (0..2).filter_map(|index| self.span(PieceId { list: name, index }));
            return spliced(&self.text, spans.zip(entries).map(|(span, entry)| Splice::new(span, entry)).collect());
        }

        let mut text = self.text.to_string();
        if field(&text, name).is_none()
            && let Some(fields) = list(&text, top(&text))
        {
            text = spliced(&text, fields.insert_after(&text, None, &format!("{name}: []")));
        }
        for entry in entries {
            let Some(list) = field(&text, name).and_then(|span| list(&text, span)) else { break };
            text = spliced(&text, list.insert_after(&text, None, &entry));
        }
        text
    }
}

/// To two places, which is a centimetre.
fn written(number: f32) -> String {
    ((f64::from(number) * 100.0).round() / 100.0 + 0.0).to_string()
}

fn words(value: &Scalar) -> Vec<String> {
    match value {
        Scalar::Number(number) => vec![written(*number)],
        Scalar::Pair(pair) => vec![written(pair.x), written(pair.y)],
        Scalar::Word(word) => vec![format!("{word:?}")],
    }
}

/// What gives `old`, which is at `span`, the values of `new`. A number that stays is left as it is written.
fn changes(text: &str, old: &Piece, new: &Piece, span: Range<usize>) -> Vec<Splice> {
    let mut splices = Vec::new();
    let mut unused: Vec<&Field> = new.fields.iter().collect();
    for field in &old.fields {
        let Some(index) = unused.iter().position(|other| other.name == field.name) else { continue };
        let (before, after) = (words(&field.value), words(&unused.remove(index).value));
        if field.spans.is_empty() && before != after {
            let value = if let [number] = &after[..] { number.clone() } else { format!("({})", after.join(", ")) };
            let owner = list(text, old.turning.clone().unwrap_or(span.clone()));
            splices.extend(
                owner.iter().flat_map(|owner| owner.insert_after(text, None, &format!("{}: {value}", field.name))),
            );
        }
        for ((span, before), after) in field.spans.iter().zip(before).zip(after) {
            splices.extend((before != after).then(|| Splice::new(span.clone(), after)));
        }
    }
    splices
}
