//! A frame: the battle as one guest is told it, twenty times a second.
//!
//! It is a state frame, written as changes from the latest frame that the guest is known to have.
//! A lost frame is never sent again, for the next one says all that it did.

use std::collections::VecDeque;

use glam::{Quat, Vec4};

use crate::codec::{Baseline, Counts, DeltaCodec, StateFrame, decompress};
use crate::sim::{Arena, Coder, Snapshot, TankId, Tick};

/// Ticks from one frame to the next.
pub const FRAME_PERIOD: u32 = 3;

/// Spectators, and players who are out, see the match this many seconds late, so that they cannot guide a player.
pub const SPECTATOR_DELAY: u32 = 15;

/// How many frames each side remembers.
const KEPT: usize = 40;

/// The most bytes that a frame may unpack to. The largest match takes a fifth of it.
const LARGEST: u64 = 2 << 20;

/// Steps in each unit of the guest's own tank. Prediction starts from it, so it is finer than the rest.
const FINE: f32 = 4000.0;

#[derive(Clone, Default)]
pub struct Frame {
    pub state: StateFrame,
    /// The guest's tank.
    pub seat: Option<TankId>,
    /// The number of its latest command that has been played.
    pub answered: u32,
    /// Whether it is the whole match as it was a while ago, and not what the guest's tank knows now.
    pub is_late: bool,
}

fn describe(codec: &mut DeltaCodec, frame: &mut Frame) {
    // Reading a state fills in its tanks, and writing one may round them.
    let mut own = frame.seat.map(|seat| frame.state.snapshot.tank(seat).clone()).unwrap_or_default();
    frame.state.code(codec);
    codec.about(("own", 0), |codec| {
        codec.unsigned(&mut frame.answered);
        codec.flag(&mut frame.is_late);
        codec.maybe(&mut frame.seat, DeltaCodec::tank);
        let mut rotation = own.rotation.to_array();
        for vector in [&mut own.position, &mut own.velocity, &mut own.spin] {
            codec.vector(vector, FINE / 4.0);
        }
        for part in rotation.iter_mut() {
            codec.real(part, FINE);
        }
        own.rotation = Vec4::from(rotation).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4);
    });
    if let Some(tank) = frame.seat.map(|seat| &mut frame.state.snapshot.tanks[seat.index()]) {
        tank.position = own.position;
        tank.rotation = own.rotation;
        tank.velocity = own.velocity;
        tank.spin = own.spin;
    }
}

/// The frames that one side has lately written or read. They are numbered from 1.
pub struct Frames {
    counts: Counts,
    kept: VecDeque<(u32, Tick, Baseline)>,
}

impl Frames {
    pub fn new(counts: Counts) -> Self {
        Self { counts, kept: VecDeque::new() }
    }

    /// 0 before the first.
    pub fn latest(&self) -> u32 {
        self.kept.back().map_or(0, |(number, ..)| *number)
    }

    fn find(&self, number: u32) -> Option<&(u32, Tick, Baseline)> {
        self.kept.iter().find(|(kept, ..)| *kept == number)
    }

    pub fn tick_of(&self, number: u32) -> Option<Tick> {
        self.find(number).map(|(_, tick, _)| *tick)
    }

    fn keep(&mut self, number: u32, tick: Tick, baseline: Baseline) {
        self.kept.drain(..self.kept.len().saturating_sub(KEPT));
        self.kept.push_back((number, tick, baseline));
    }

    /// Writes the next frame, after the one that was `seen` if that is remembered. Returns which it is after, or 0.
    pub fn write(&mut self, mut frame: Frame, seen: u32) -> (u32, Vec<u8>) {
        let (after, _, baseline) = self.find(seen).cloned().unwrap_or_default();
        let mut codec = DeltaCodec::after(baseline, self.counts);
        describe(&mut codec, &mut frame);
        self.keep(self.latest() + 1, frame.state.snapshot.tick, codec.take_baseline());
        (after, codec.pack())
    }

    /// Whether a frame is news, and can be read with what is remembered.
    pub fn can_read(&self, number: u32, after: u32) -> bool {
        number > self.latest() && (after == 0 || self.find(after).is_some())
    }

    /// `None` if it could not be of the match that began with `first`, on this map.
    pub fn read(
        &mut self,
        (number, after): (u32, u32),
        packed: &[u8],
        first: &Snapshot,
        arena: &Arena,
    ) -> Option<Frame> {
        let (.., baseline) = self.find(after).cloned().unwrap_or_default();
        let mut frame = Frame { state: StateFrame::blank(first), ..Frame::default() };
        let baseline = DeltaCodec::after(baseline, self.counts).decode(&decompress(packed, LARGEST)?, |codec| {
            describe(codec, &mut frame);
            codec.take_baseline()
        })?;
        frame.state.is_possible(first, arena).then(|| {
            self.keep(number, frame.state.snapshot.tick, baseline);
            frame.state.snapshot.reindex();
            frame
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::codec::compress;
    use proptest::prelude::*;

    use super::*;
    use crate::content::{Overrides, Setup};
    use crate::files::Library;
    use crate::session::{Options, Session};

    fn battle() -> Session {
        let setup = Setup::load("hrp_pair_vs_random", &Overrides::default(), &Library::built_in()).unwrap();
        Session::start(setup, Options::default()).unwrap()
    }

    fn frame_of(session: &Session) -> Frame {
        let events = session.events().iter().map(|&event| (session.snapshot().tick, event)).collect();
        Frame {
            state: StateFrame { snapshot: session.snapshot().clone(), events },
            seat: Some(TankId(1)),
            answered: 7,
            is_late: false,
        }
    }

    #[test]
    fn frames_read_back_whichever_are_lost_and_are_smaller_after_another() {
        let mut session = battle();
        let first = session.snapshot().clone();
        let counts = Counts::of(session.setup());
        let mut host = Frames::new(counts);
        let mut guest = Frames::new(counts);
        for number in 1..400 {
            for _ in 0..FRAME_PERIOD {
                session.step();
            }
            let (after, packed) = host.write(frame_of(&session), guest.latest());
            if number % 7 < 3 || (200..260).contains(&number) {
                continue;
            }
            assert!(guest.can_read(number, after) && !guest.can_read(guest.latest(), 0));
            let read = guest.read((number, after), &packed, &first, &session.context().arena).unwrap().state.snapshot;
            for (tank, real) in read.tanks.iter().zip(&session.snapshot().tanks) {
                assert!(tank.position.distance(real.position) < if tank.id == TankId(1) { 0.001 } else { 0.01 });
                assert_eq!((tank.stats.score, &tank.ammo), (real.stats.score, &real.ammo));
            }
            assert!(after == 0 || packed.len() < Frames::new(counts).write(frame_of(&session), 0).1.len());
        }
    }

    #[test]
    fn a_frame_with_any_bytes_changed_is_refused_or_is_safe_to_use() {
        let mut session = battle();
        let first = session.snapshot().clone();
        let counts = Counts::of(session.setup());
        for _ in 0..600 {
            session.step();
        }
        let whole = decompress(&Frames::new(counts).write(frame_of(&session), 0).1, LARGEST).unwrap();
        let changes = prop::collection::vec((0..whole.len(), any::<u8>()), 1..4);
        let settings = ProptestConfig {
            cases: 2000,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        };
        proptest!(settings, |(changes in changes)| {
            let mut bytes = whole.clone();
            for (at, byte) in changes {
                bytes[at] = byte;
            }
            if let Some(frame) = Frames::new(counts).read((1, 0), &compress(&bytes), &first, &session.context().arena) {
                let snapshot = frame.state.snapshot;
                let seat = frame.seat.unwrap_or(TankId(0));
                let mut predicted = crate::sim::PredictedTank::new(session.context(), &snapshot, seat);
                let firing = crate::sim::TankCommand { fire: true, ..Default::default() };
                predicted.step(session.context(), firing, &snapshot);
                prop_assert!(predicted.tank.position.is_finite());
            }
        });
    }
}
