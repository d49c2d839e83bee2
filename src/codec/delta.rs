//! A run of small whole numbers and texts, which is written and read by the same code.
//!
//! Each function takes its value by `&mut`, and either notes it down or replaces it with what was noted.
//! So one function describes each stored type, and the two directions cannot disagree. A number is
//! stored as its difference from the one in the same place the last time, which is mostly zero.
//!
//! Reading never panics. What is out of range marks the run as invalid, and reads as zero.

use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};

use super::{compress, decompress};
use crate::content::Setup;
use crate::files::text::printable;
use crate::sim::{Coder, Subject, Table, TankId, Tick};

/// Of all that is coded, in a replay or on the network.
pub const VERSION: u16 = 4;

/// The most bytes that one run may unpack to. Two seconds of the largest match take a quarter of it.
pub const LARGEST_TRACK: u64 = 128 << 20;

/// What is read from one run may take this many bytes of memory for each tank, and this many in all. A few bytes
/// can name a long text many times over.
const ROOM_A_TANK: usize = 64 << 20;
const MOST_ROOM: usize = 1 << 30;

/// How many there are of each thing that is known by its number.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub tanks: usize,
    pub teams: usize,
    pub weapons: usize,
    pub bonuses: usize,
}

impl Counts {
    pub fn of(setup: &Setup) -> Self {
        let weapons = setup.rules.weapons.len();
        let bonuses = setup.rules.bonuses.len();
        Self { tanks: setup.seats.len(), teams: setup.teams.len(), weapons, bonuses }
    }
}

/// For each subject, its numbers the last time, and how much each had changed.
type Earlier = foldhash::HashMap<Subject, Vec<(i32, i32)>>;

/// How a run ended. Another can go on from there, if whoever reads it has read the first.
#[derive(Clone, Default)]
pub struct Baseline(Arc<Earlier>);

#[derive(Default)]
pub struct DeltaCodec {
    pub counts: Counts,
    version: u16,
    baseline: Baseline,
    numbers: Vec<i32>,
    texts: Vec<String>,
    /// The next number, while reading.
    reading: Option<usize>,
    is_invalid: bool,
    /// The bytes of memory that have been read into.
    pub taken: usize,
    text_numbers: HashMap<String, usize>,
    earlier: Earlier,
    /// Those of the subject in hand, and how many of them have been used.
    last: Vec<(i32, i32)>,
    place: usize,
}

impl DeltaCodec {
    pub fn blank(counts: Counts) -> Self {
        Self { counts, version: VERSION, ..Self::default() }
    }

    /// One that is empty, and goes on from `baseline`.
    pub fn after(baseline: Baseline, counts: Counts) -> Self {
        Self { baseline, ..Self::blank(counts) }
    }

    /// What is known of the subjects that this run has been about. It must be about no more.
    pub fn take_baseline(&mut self) -> Baseline {
        Baseline(Arc::new(std::mem::take(&mut self.earlier)))
    }

    /// Compresses what has been written, and leaves it empty.
    pub fn pack(&mut self) -> Vec<u8> {
        let Self { numbers, texts, .. } = std::mem::replace(self, Self::blank(self.counts));
        compress(&postcard::to_stdvec(&(numbers, texts)).unwrap_or_default())
    }

    /// Reads a packed run of some `version` with `read`. `None` if it is not what `read` expects.
    pub fn unpack<T>(packed: &[u8], version: u16, counts: Counts, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        Self { version, ..Self::blank(counts) }.decode(&decompress(packed, LARGEST_TRACK)?, read)
    }

    /// The same for bytes that are unpacked already, in place of what this holds.
    pub fn decode<T>(self, bytes: &[u8], read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (numbers, rest) = postcard::take_from_bytes(bytes).ok()?;
        let mut codec = Self { numbers, reading: Some(0), ..self };
        codec.take_room(postcard::from_bytes::<usize>(rest).ok()?.saturating_mul(size_of::<String>()));
        if codec.is_invalid {
            return None;
        }
        codec.texts = postcard::from_bytes(rest).ok()?;
        let value = read(&mut codec);
        (!codec.is_invalid && !codec.has_more()).then_some(value)
    }

    fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    pub fn has_more(&self) -> bool {
        !self.is_invalid && self.reading.is_some_and(|next| next < self.numbers.len())
    }

    /// Whether all that it holds is in range.
    pub fn is_valid(&self) -> bool {
        !self.is_invalid
    }

    fn take_room(&mut self, bytes: usize) {
        self.taken = self.taken.saturating_add(bytes);
        self.require(self.taken <= MOST_ROOM.min(ROOM_A_TANK.saturating_mul(self.counts.tanks)));
    }

    /// With `drifts`, the number is expected to change as much as it did the last time.
    #[inline]
    fn code(&mut self, value: i32, drifts: bool) -> i32 {
        if self.place == self.last.len() {
            self.last.push((0, 0));
        }
        let (last, change) = self.last[self.place];
        let expected = last.wrapping_add(if drifts { change } else { 0 });
        let value = match &mut self.reading {
            None => {
                self.numbers.push(value.wrapping_sub(expected));
                value
            }
            Some(next) => {
                let difference = self.numbers.get(*next).copied();
                *next += 1;
                self.is_invalid |= difference.is_none();
                difference.map_or(0, |difference| expected.wrapping_add(difference))
            }
        };
        self.last[self.place] = (value, if last == 0 { 0 } else { value.wrapping_sub(last) });
        self.place += 1;
        value
    }

    pub fn signed<T: Copy + Default + Into<i32> + TryFrom<i32>>(&mut self, value: &mut T) {
        let number = T::try_from(self.code((*value).into(), false)).ok();
        self.require(number.is_some());
        *value = number.unwrap_or_default();
    }

    pub fn unsigned(&mut self, value: &mut u32) {
        *value = self.code(value.cast_signed(), false).cast_unsigned();
    }

    /// One of `count` things.
    pub fn index<T: Copy + Default + Into<usize> + TryFrom<usize>>(&mut self, value: &mut T, count: usize) {
        let number = self.code((*value).into() as i32, false) as usize;
        let index = T::try_from(number).ok().filter(|_| number < count);
        self.require(index.is_some());
        *value = index.unwrap_or_default();
    }

    pub fn flag(&mut self, value: &mut bool) {
        *value = self.code((*value).into(), false) != 0;
    }

    pub fn tick(&mut self, tick: &mut Tick) {
        self.unsigned(&mut tick.0);
    }

    pub fn tank(&mut self, tank: &mut TankId) {
        self.index(&mut tank.0, self.counts.tanks);
    }

    /// To the last bit.
    pub fn exact(&mut self, values: &mut [f32]) {
        for value in values {
            *value = f32::from_bits(self.code(value.to_bits().cast_signed(), false).cast_unsigned());
        }
    }

    /// Rounded, with this many `steps` to the unit.
    pub fn real(&mut self, value: &mut f32, steps: f32) {
        self.fraction(value, steps, false);
    }

    /// The same, for numbers that change steadily.
    pub fn drifting(&mut self, values: &mut [f32], steps: f32) {
        for value in values {
            self.fraction(value, steps, true);
        }
    }

    pub fn point(&mut self, point: &mut Vec2, steps: f32) {
        for value in point.as_mut() {
            self.real(value, steps);
        }
    }

    pub fn vector(&mut self, vector: &mut Vec3, steps: f32) {
        for value in vector.as_mut() {
            self.real(value, steps);
        }
    }

    pub fn rotation(&mut self, rotation: &mut Quat) {
        let mut parts = glam::Vec4::from(*rotation);
        self.drifting(parts.as_mut(), 1000.0);
        *rotation = parts.try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4);
    }

    /// Text exactly as it is.
    pub fn raw_text(&mut self, text: &mut String) {
        if !self.is_reading() {
            let mut number = self.text_numbers.get(text).copied().unwrap_or(self.texts.len());
            if number == self.texts.len() {
                self.text_numbers.insert(text.clone(), number);
                self.texts.push(text.clone());
            }
            return self.index(&mut number, self.texts.len());
        }
        let mut number = 0usize;
        self.index(&mut number, self.texts.len());
        text.clear();
        text.extend(self.texts.get(number).filter(|_| !self.is_invalid).map(String::as_str));
        self.take_room(text.len());
    }

    /// Text that is safe to show, whoever wrote the file.
    pub fn text(&mut self, text: &mut String) {
        self.raw_text(text);
        if self.is_reading() && !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            *text = printable(text);
        }
    }

    pub fn maybe<T: Default>(&mut self, value: &mut Option<T>, describe: impl FnOnce(&mut Self, &mut T)) {
        let mut present = value.is_some();
        self.flag(&mut present);
        if present {
            describe(self, value.get_or_insert_default());
        } else {
            *value = None;
        }
    }

    /// Each item is read into the one that is there, which saves its allocations, or else into `blank`.
    pub fn list_of<T: Clone>(&mut self, items: &mut Vec<T>, blank: T, mut describe: impl FnMut(&mut Self, &mut T)) {
        let mut length = items.len();
        self.index(&mut length, self.reading.map_or(usize::MAX, |next| self.numbers.len().saturating_sub(next)));
        items.truncate(length);
        for index in 0..length {
            if self.is_reading() {
                if self.is_invalid {
                    break;
                }
                if index == items.len() {
                    items.push(blank.clone());
                }
                self.take_room(size_of::<T>());
            }
            describe(self, &mut items[index]);
        }
    }

    /// Which variant of an enum it is, by its place among `blanks`. Its fields come next.
    pub fn variant<T: Clone>(&mut self, value: &mut T, blanks: &[T]) {
        let mut index =
            blanks.iter().position(|blank| discriminant(blank) == discriminant(value)).unwrap_or(blanks.len());
        self.index(&mut index, blanks.len());
        if self.is_reading() {
            *value = blanks[index].clone();
        }
    }
}

impl Coder for DeltaCodec {
    fn version(&self) -> u16 {
        self.version
    }

    fn count(&self, table: Table) -> usize {
        match table {
            Table::Tanks => self.counts.tanks,
            Table::Teams => self.counts.teams,
            Table::Weapons => self.counts.weapons,
            Table::Bonuses => self.counts.bonuses,
        }
    }

    fn whole(&mut self, value: &mut i32) {
        *value = self.code(*value, false);
    }

    fn fraction(&mut self, value: &mut f32, steps: f32, drifts: bool) {
        if self.is_reading() {
            *value = self.code(0, drifts) as f32 / steps;
        } else {
            self.code((*value * steps).round() as i32, drifts);
        }
    }

    fn require(&mut self, holds: bool) {
        self.is_invalid |= !holds;
    }

    fn about(&mut self, subject: Subject, describe: impl FnOnce(&mut Self)) {
        let theirs =
            self.earlier.remove(&subject).or_else(|| self.baseline.0.get(&subject).cloned()).unwrap_or_default();
        let last = std::mem::replace(&mut self.last, theirs);
        let place = std::mem::take(&mut self.place);
        describe(self);
        self.earlier.insert(subject, std::mem::replace(&mut self.last, last));
        self.place = place;
    }

    fn list<T: Clone + Default>(&mut self, items: &mut Vec<T>, describe: impl FnMut(&mut Self, &mut T)) {
        self.list_of(items, T::default(), describe);
    }
}
