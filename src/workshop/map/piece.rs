//! One entry of a map's lists, as its numbers and words. Its shape follows from the names of its fields, so every kind is
//! moved, turned and sized alike.

use std::ops::Range;

use glam::Vec2;

use crate::content::Area;
use crate::files::locate::items;

/// The radius that is given to a piece with no size of its own, in metres.
const MARKER: f32 = 1.4;

/// How far beyond a piece the handle that turns it is, in metres.
const TURN_REACH: f32 = 3.0;

const SMALLEST: f32 = 0.5;

/// The fields that hold a place. An entry that is only a point has an empty name.
const PLACES: [&str; 5] = ["at", "from", "to", "points", ""];

/// The kinds whose `turn` may be left out.
const TURNING: [&str; 4] = ["block", "house", "crate", "rect"];

/// The list that a piece is in, and its index there. A field of the map that is no list is its own first entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceId {
    pub list: &'static str,
    pub index: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub id: PieceId,
    /// Such as `Block`. It is empty in a list whose entries are all of one kind.
    pub kind: String,
    /// Those of its area are among them.
    pub fields: Vec<Field>,
    /// The bytes of the value that a `turn` is, or would be, a field of.
    pub(super) turning: Option<Range<usize>>,
    /// A drawing's tiles across and down.
    tiles: Option<Vec2>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// In small letters.
    pub name: String,
    pub value: Scalar,
    /// That of each number, or of the word. A field that the text lacks has none.
    pub(super) spans: Vec<Range<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Scalar {
    Number(f32),
    Pair(Vec2),
    Word(String),
}

/// What can be dragged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Whole,
    /// One of several, by its index in the fields.
    Point(usize),
    Size,
    Turn,
}

impl Field {
    fn is_a_place(&self) -> bool {
        PLACES.contains(&self.name.as_str()) && matches!(self.value, Scalar::Pair(_))
    }
}

impl Piece {
    pub(super) fn read(text: &str, id: PieceId, span: Range<usize>) -> Self {
        let kind = kind_at(text, &span).to_owned();
        let mut piece = Self { id, kind, fields: Vec::new(), turning: None, tiles: None };
        piece.read_value(text, if id.list == "size" { "size" } else { "" }, span);
        let lacking = |name: &str, value| Field { name: name.to_owned(), value, spans: Vec::new() };
        if piece.turning.is_some() && piece.value("turn").is_none() {
            piece.fields.push(lacking("turn", Scalar::Number(0.0)));
        }
        if piece.tiles.is_some() && piece.value("at").is_none() {
            piece.fields.push(lacking("at", Scalar::Pair(Vec2::ZERO)));
        }
        piece
    }

    fn read_value(&mut self, text: &str, name: &str, span: Range<usize>) {
        let number = |span: &Range<usize>| text[span.clone()].replace('_', "").parse::<f32>().ok();
        let inside = items(text, span.clone());
        let mut add = |value, spans| self.fields.push(Field { name: name.to_owned(), value, spans });
        if let Some(number) = number(&span) {
            add(Scalar::Number(number), vec![span]);
        } else if let Some(word) = text[span.clone()].strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            add(Scalar::Word(word.to_owned()), vec![span]);
        } else if name == "rows" {
            let across = inside.first().map_or(0, |row| row.span.len().saturating_sub(2));
            self.tiles = Some(Vec2::new(across as f32, inside.len() as f32));
        } else if let [x, z] = &inside[..]
            && let (None, Some(first), Some(second)) = (x.key, number(&x.span), number(&z.span))
        {
            add(Scalar::Pair(Vec2::new(first, second)), vec![x.span.clone(), z.span.clone()]);
        } else {
            if TURNING.contains(&kind_at(text, &span).to_lowercase().as_str()) {
                self.turning = Some(span);
            }
            for item in inside {
                self.read_value(text, &item.key.unwrap_or(name).to_lowercase(), item.span);
            }
        }
    }

    /// What to call it.
    pub fn title(&self) -> String {
        let word = |name| if let Some(Scalar::Word(word)) = self.value(name) { word.as_str() } else { "" };
        match self.id.list {
            "bonuses" => format!("Bonus: {}", word("kind")),
            "surfaces" => format!("Surface: {}", word("surface")),
            "props" if self.kind.eq_ignore_ascii_case("wall") => "Wall that breaks".to_owned(),
            "spawns" => "Spawn point".to_owned(),
            "bases" => format!("Base {}", self.id.index + 1),
            "zones" => format!("Zone {}", self.id.index + 1),
            "tiles" => "Tiles".to_owned(),
            "outline" => "Outline".to_owned(),
            "size" => "Size".to_owned(),
            _ => self.kind.clone(),
        }
    }

    fn value(&self, name: &str) -> Option<&Scalar> {
        self.fields.iter().find(|field| field.name == name).map(|field| &field.value)
    }

    fn number(&self, name: &str) -> Option<f32> {
        if let Scalar::Number(number) = self.value(name)? { Some(*number) } else { None }
    }

    fn set(&mut self, name: &str, value: Scalar) {
        if let Some(field) = self.fields.iter_mut().find(|field| field.name == name) {
            field.value = value;
        }
    }

    /// Its places, each with its index in the fields.
    pub fn points(&self) -> Vec<(usize, Vec2)> {
        let places = self.fields.iter().enumerate().filter(|(_, field)| field.is_a_place());
        places
            .filter_map(|(index, field)| if let Scalar::Pair(at) = field.value { Some((index, at)) } else { None })
            .collect()
    }

    /// This with only the fields that differ between `old` and `new`. Its places go together, because a twin may list
    /// them in another order.
    pub(super) fn part_changed(mut self, old: &Self, new: &Self) -> Self {
        let values = |piece: &Self, name: &str| -> Vec<Scalar> {
            piece.fields.iter().filter(|field| field.name == name).map(|field| field.value.clone()).collect()
        };
        let has_moved = old.points() != new.points();
        self.fields
            .retain(|field| (field.is_a_place() && has_moved) || values(old, &field.name) != values(new, &field.name));
        self
    }

    pub fn middle(&self) -> Option<Vec2> {
        let points = self.points();
        (!points.is_empty()).then(|| points.iter().map(|(_, at)| at).sum::<Vec2>() / points.len() as f32)
    }

    /// The ground that it covers. `None` for what is everywhere.
    pub fn footprint(&self) -> Option<Area> {
        let points: Vec<_> = self.points().into_iter().map(|(_, at)| at.into()).collect();
        let at = *points.first()?;
        let rect = |size: Vec2| {
            let [turn, round] = ["turn", "round"].map(|name| self.number(name).unwrap_or(0.0));
            Area::Rect { at, size: size.into(), turn, round }
        };
        Some(match (self.value("size"), self.tiles) {
            _ if points.len() > 1 => Area::Path { points, width: self.breadth().map_or(1.0, |(_, width)| width) },
            (Some(Scalar::Pair(size)), _) => rect(*size),
            (Some(Scalar::Number(side)), Some(tiles)) => rect(tiles * side),
            _ => Area::Circle { at, radius: self.number("radius").unwrap_or(MARKER) },
        })
    }

    fn breadth(&self) -> Option<(&'static str, f32)> {
        ["width", "thickness"].into_iter().find_map(|name| Some((name, self.number(name)?)))
    }

    /// Its handles beside `Whole`, and where each is.
    pub fn handles(&self) -> Vec<(Handle, Vec2)> {
        let mut handles = Vec::new();
        let Some(middle) = self.middle() else { return handles };
        let facing = Vec2::from_angle(self.number("turn").unwrap_or(0.0).to_radians());
        let mut reach = MARKER;
        match self.footprint() {
            Some(Area::Path { points, width }) => {
                handles.extend(self.points().into_iter().map(|(index, at)| (Handle::Point(index), at)));
                let [from, to] = [points[0], points[1]].map(Vec2::from);
                let side = from.midpoint(to) + (to - from).normalize_or(Vec2::X).perp() * (width / 2.0 + MARKER);
                handles.extend(self.breadth().map(|_| (Handle::Size, side)));
            }
            Some(Area::Rect { size, .. }) => {
                handles.push((Handle::Size, middle + facing.rotate(Vec2::from(size) / 2.0)));
                reach = size.1 / 2.0;
            }
            _ => handles.extend(self.number("radius").map(|radius| (Handle::Size, middle + Vec2::X * radius))),
        }
        handles.extend(
            self.number("turn").map(|_| (Handle::Turn, middle + facing.rotate(Vec2::NEG_Y * (reach + TURN_REACH)))),
        );
        handles
    }

    /// This piece once a handle has been dragged `from` one place `to` another. Lengths are multiples of `grid`.
    pub fn dragged(&self, handle: Handle, from: Vec2, to: Vec2, grid: f32) -> Self {
        let mut piece = self.clone();
        let (Some(middle), Some(&(_, first))) = (self.middle(), self.points().first()) else { return piece };
        let snap = |metres: f32| (metres / grid).round() * grid;
        let length = |metres: f32| snap(metres).max(SMALLEST);
        match (handle, self.footprint()) {
            (Handle::Whole, _) => return self.moved((first + to - from).map(snap) - first),
            (Handle::Point(index), _) => piece.fields[index].value = Scalar::Pair(to.map(snap)),
            (Handle::Turn, _) => {
                let step = if grid < SMALLEST { 1.0 } else { 15.0 };
                let degrees = Vec2::NEG_Y.angle_to((to - middle).normalize_or(Vec2::NEG_Y)).to_degrees();
                piece.set("turn", Scalar::Number((degrees / step).round() * step));
            }
            (Handle::Size, Some(Area::Path { points, .. })) => {
                let [start, end] = [points[0], points[1]].map(Vec2::from);
                let out = (to - start).perp_dot((end - start).normalize_or(Vec2::X)).abs() - MARKER;
                piece.set(self.breadth().map_or("width", |(name, _)| name), Scalar::Number(length(2.0 * out)));
            }
            (Handle::Size, Some(Area::Rect { turn, .. })) => {
                let size = Vec2::from_angle(-turn.to_radians()).rotate(to - middle).abs() * 2.0;
                let side = self.tiles.map(|tiles| Scalar::Number(length((size / tiles).max_element())));
                piece.set("size", side.unwrap_or(Scalar::Pair(size.map(length))));
            }
            (Handle::Size, _) => piece.set("radius", Scalar::Number(length(to.distance(middle)))),
        }
        piece
    }

    pub fn moved(&self, by: Vec2) -> Self {
        self.mapped(|at| at + by, |turn| turn)
    }

    /// Clockwise, about its middle.
    pub fn turned(&self, degrees: f32) -> Self {
        let middle = self.middle().unwrap_or_default();
        let round = |at: Vec2| middle + Vec2::from_angle(degrees.to_radians()).rotate(at - middle);
        self.mapped(round, |turn| (turn + degrees) % 360.0)
    }

    pub(super) fn mapped(&self, place: impl Fn(Vec2) -> Vec2, turn: impl Fn(f32) -> f32) -> Self {
        let mut piece = self.clone();
        for (index, at) in self.points() {
            piece.fields[index].value = Scalar::Pair(place(at));
        }
        if let Some(degrees) = self.number("turn") {
            piece.set("turn", Scalar::Number(turn(degrees)));
        }
        piece
    }
}

/// The name before a value's bracket.
fn kind_at<'t>(text: &'t str, span: &Range<usize>) -> &'t str {
    text[span.clone()].split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default()
}
