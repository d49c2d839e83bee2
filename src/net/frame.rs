//! A frame: the battle as one guest is told it, twenty times a second.
//!
//! It is a replay's picture, written as changes from the latest frame that the guest is known to have.
//! A lost frame is never sent again, for the next one says all that it did.

use std::collections::VecDeque;

use glam::{Quat, Vec4};

use crate::replay::picture::{Picture, picture};
use crate::replay::tape::{self, Counts, Memory, Tape};
use crate::sim::{Snapshot, TankId, Tick};

/// Ticks from one frame to the next.
pub const FRAME_PERIOD: u32 = 3;

/// How many frames each side remembers.
const KEPT: usize = 40;

/// The most bytes that a frame may unpack to. The largest match takes a fifth of it.
const LARGEST: u64 = 2 << 20;

/// Steps in each unit of the guest's own tank. Prediction starts from it, so it is finer than the picture.
const FINE: f32 = 4000.0;

#[derive(Clone, Default)]
pub struct Frame {
    pub picture: Picture,
    /// The guest's tank.
    pub seat: Option<TankId>,
    /// The number of its latest command that has been played.
    pub answered: u32,
}

fn describe(tape: &mut Tape, frame: &mut Frame) {
    // Reading a picture fills in its tanks, and writing one may round them.
    let mut own = frame.seat.map(|seat| frame.picture.snapshot.tank(seat).clone()).unwrap_or_default();
    picture(tape, &mut frame.picture);
    tape.about(("own", 0), |tape| {
        tape.unsigned(&mut frame.answered);
        tape.maybe(&mut frame.seat, Tape::tank);
        let mut rotation = own.rotation.to_array();
        for vector in [&mut own.position, &mut own.velocity, &mut own.spin] {
            tape.vector(vector, FINE / 4.0);
        }
        rotation.iter_mut().for_each(|part| tape.real(part, FINE));
        own.rotation = Vec4::from(rotation).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4);
    });
    if let Some(tank) = frame.seat.map(|seat| &mut frame.picture.snapshot.tanks[seat.index()]) {
        (tank.position, tank.rotation, tank.velocity, tank.spin) = (own.position, own.rotation, own.velocity, own.spin);
    }
}

/// The frames that one side has lately written or read. They are numbered from 1.
pub struct Frames {
    counts: Counts,
    kept: VecDeque<(u32, Tick, Memory)>,
}

impl Frames {
    pub fn new(counts: Counts) -> Self {
        Self { counts, kept: VecDeque::new() }
    }

    /// 0 before the first.
    pub fn latest(&self) -> u32 {
        self.kept.back().map_or(0, |(number, ..)| *number)
    }

    fn find(&self, number: u32) -> Option<&(u32, Tick, Memory)> {
        self.kept.iter().find(|(kept, ..)| *kept == number)
    }

    pub fn tick_of(&self, number: u32) -> Option<Tick> {
        self.find(number).map(|(_, tick, _)| *tick)
    }

    fn keep(&mut self, number: u32, tick: Tick, memory: Memory) {
        self.kept.drain(..self.kept.len().saturating_sub(KEPT));
        self.kept.push_back((number, tick, memory));
    }

    /// Writes the next frame, after the one that was `seen` if that is remembered. Returns which it is after, or 0.
    pub fn write(&mut self, mut frame: Frame, seen: u32) -> (u32, Vec<u8>) {
        let (after, _, memory) = self.find(seen).cloned().unwrap_or_default();
        let mut tape = Tape::after(memory, self.counts);
        describe(&mut tape, &mut frame);
        self.keep(self.latest() + 1, frame.picture.snapshot.tick, tape.take_memory());
        (after, tape.pack())
    }

    /// Whether a frame is news, and can be read with what is remembered.
    pub fn can_read(&self, number: u32, after: u32) -> bool {
        number > self.latest() && (after == 0 || self.find(after).is_some())
    }

    /// `None` if it could not be of the match that began with `first`, on a map with this many bonus `spots`.
    pub fn read(
        &mut self,
        (number, after): (u32, u32),
        packed: &[u8],
        first: &Snapshot,
        spots: usize,
    ) -> Option<Frame> {
        let (.., memory) = self.find(after).cloned().unwrap_or_default();
        let mut frame = Frame { picture: Picture::blank(first), ..Frame::default() };
        let memory = Tape::after(memory, self.counts).play(&tape::unpack(packed, LARGEST)?, |tape| {
            describe(tape, &mut frame);
            tape.take_memory()
        })?;
        frame.picture.is_possible(first, spots).then(|| {
            self.keep(number, frame.picture.snapshot.tick, memory);
            frame.picture.snapshot.reindex();
            frame
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::content::{Library, Overrides, Setup};
    use crate::session::{Options, Session};

    fn battle() -> Session {
        let setup = Setup::load("hrp_pair_vs_random", &Overrides::default(), &Library::built_in()).unwrap();
        Session::start(setup, Options::default()).unwrap()
    }

    fn frame_of(session: &Session) -> Frame {
        let events = session.events().iter().map(|&event| (session.snapshot().tick, event)).collect();
        Frame { picture: Picture { snapshot: session.snapshot().clone(), events }, seat: Some(TankId(1)), answered: 7 }
    }

    #[test]
    fn frames_read_back_whichever_are_lost_and_are_smaller_after_another() {
        let mut session = battle();
        let (first, counts) = (session.snapshot().clone(), Counts::of(session.setup()));
        let (mut host, mut guest) = (Frames::new(counts), Frames::new(counts));
        for number in 1..400 {
            (0..FRAME_PERIOD).for_each(|_| session.step());
            let (after, tape) = host.write(frame_of(&session), guest.latest());
            if number % 7 < 3 || (200..260).contains(&number) {
                continue;
            }
            assert!(guest.can_read(number, after) && !guest.can_read(guest.latest(), 0));
            let read = guest.read((number, after), &tape, &first, usize::MAX).unwrap().picture.snapshot;
            for (tank, real) in read.tanks.iter().zip(&session.snapshot().tanks) {
                assert!(tank.position.distance(real.position) < if tank.id == TankId(1) { 0.001 } else { 0.01 });
                assert_eq!((tank.stats.score, &tank.ammo), (real.stats.score, &real.ammo));
            }
            assert!(after == 0 || tape.len() < Frames::new(counts).write(frame_of(&session), 0).1.len());
        }
    }

    #[test]
    fn a_frame_with_any_bytes_changed_is_refused_or_is_safe_to_use() {
        let mut session = battle();
        let (first, counts) = (session.snapshot().clone(), Counts::of(session.setup()));
        (0..600).for_each(|_| session.step());
        let whole = tape::unpack(&Frames::new(counts).write(frame_of(&session), 0).1, LARGEST).unwrap();
        let changes = prop::collection::vec((0..whole.len(), any::<u8>()), 1..4);
        let settings = ProptestConfig {
            cases: 2000,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        };
        proptest!(settings, |(changes in changes)| {
            let mut bytes = whole.clone();
            changes.into_iter().for_each(|(at, byte)| bytes[at] = byte);
            if let Some(frame) = Frames::new(counts).read((1, 0), &tape::pack(&bytes), &first, 99) {
                let snapshot = frame.picture.snapshot;
                let mut solo = crate::sim::Solo::new(session.field(), &snapshot, frame.seat.unwrap_or(TankId(0)));
                solo.step(session.field(), crate::sim::TankCommand { fire: true, ..Default::default() }, &snapshot);
                prop_assert!(solo.tank.position.is_finite());
            }
        });
    }
}
