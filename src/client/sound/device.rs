//! Keeping the sound on whatever device the system plays through, as headphones come and go.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::{DeviceSinkBuilder, MixerDeviceSink, cpal};

use super::output::{Output, Stream};

const LOOKING_PERIOD: Duration = Duration::from_secs(1);

/// After a device has failed to open, up to this many looks pass before the next try. ALSA complains of each on the terminal.
const LONGEST_REST: u32 = 16;

trait Devices {
    /// It plays until it is dropped.
    type Playing;

    /// What tells the system's usual device from another.
    fn usual(&self) -> Option<String>;

    fn play(&self, stream: Stream) -> Option<Self::Playing>;
}

struct System;

impl Devices for System {
    type Playing = MixerDeviceSink;

    fn usual(&self) -> Option<String> {
        Some(cpal::default_host().default_output_device()?.id().ok()?.to_string())
    }

    fn play(&self, stream: Stream) -> Option<MixerDeviceSink> {
        // A device that fails stops pulling the stream, and that is what is looked for.
        let builder = DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(|_| {});
        let mut sink = builder.open_sink_or_fallback().ok()?;
        sink.log_on_drop(false);
        sink.mixer().add(stream);
        Some(sink)
    }
}

struct Keeper<D: Devices> {
    devices: D,
    output: Output,
    playing: Option<D::Playing>,
    /// The usual device when one was last tried, and how many looks to let pass: now, and after the next failure.
    tried: Option<String>,
    rest: u32,
    next_rest: u32,
    has_played: bool,
}

impl<D: Devices> Keeper<D> {
    fn new(devices: D, output: Output) -> Self {
        Self { devices, output, playing: None, tried: None, rest: 0, next_rest: 0, has_played: false }
    }

    fn look(&mut self) {
        let usual = self.devices.usual();
        let is_fine = self.output.was_heard() && self.playing.is_some();
        self.rest = self.rest.saturating_sub(1);
        if usual == self.tried && (is_fine || self.rest > 0) {
            return;
        }
        // Some devices can be opened only once at a time.
        self.playing = None;
        self.playing = self.devices.play(self.output.stream());
        self.tried = usual;
        self.next_rest = if self.playing.is_some() { 0 } else { (2 * self.next_rest).clamp(1, LONGEST_REST) };
        self.has_played |= self.playing.is_some();
        // A machine that has never had sound is left alone until it names another device.
        self.rest = if self.has_played { self.next_rest } else { u32::MAX };
    }
}

/// Plays `output` until what this returns is dropped. Opening a device can take long, so it has a thread of its own.
pub fn play(output: Output) -> Sender<()> {
    let (alive, ended) = mpsc::channel();
    std::thread::spawn(move || {
        let mut keeper = Keeper::new(System, output);
        keeper.look();
        while ended.recv_timeout(LOOKING_PERIOD) == Err(RecvTimeoutError::Timeout) {
            keeper.look();
        }
    });
    alive
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[derive(Default)]
    struct Socket {
        plugged: Cell<Option<&'static str>>,
        tries: Cell<u32>,
    }

    impl Devices for &Socket {
        type Playing = (&'static str, Stream);

        fn usual(&self) -> Option<String> {
            self.plugged.get().map(Into::into)
        }

        fn play(&self, stream: Stream) -> Option<Self::Playing> {
            self.tries.set(self.tries.get() + 1);
            Some((self.plugged.get()?, stream))
        }
    }

    /// A second passes, in which the device pulls the stream if it `works`. Says where the sound then goes.
    fn second(keeper: &mut Keeper<&Socket>, works: bool) -> Option<&'static str> {
        if let Some((_, stream)) = keeper.playing.as_mut().filter(|_| works) {
            stream.nth(1000);
        }
        keeper.look();
        keeper.playing.as_ref().map(|(name, _)| *name)
    }

    #[test]
    fn sound_follows_headphones_out_and_in_and_comes_back_after_a_device_stalls() {
        let socket = Socket::default();
        let mut keeper = Keeper::new(&socket, Output::default());
        for plugged in [Some("headphones"), Some("speakers"), None, Some("headphones")] {
            socket.plugged.set(plugged);
            assert_eq!(second(&mut keeper, true), plugged);
        }
        assert_eq!((second(&mut keeper, true), socket.tries.get()), (Some("headphones"), 4));
        assert_eq!((second(&mut keeper, false), socket.tries.get()), (Some("headphones"), 5));
    }

    #[test]
    fn a_machine_with_no_sound_is_asked_once() {
        let socket = Socket::default();
        let mut keeper = Keeper::new(&socket, Output::default());
        assert!((0..160).all(|_| second(&mut keeper, false).is_none()) && socket.tries.get() == 1);
    }
}
