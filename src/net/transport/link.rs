//! One end of a connection: its two channels, and the packets that carry them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};

/// The most bytes that may be waiting to be sent to a guest, and to a host.
const TO_GUEST: usize = 48 << 20;
const TO_HOST: usize = 32 << 10;
const FRAMES: usize = 2 << 20;

/// The most bytes that leave in one tick. It paces the sending of a large map.
const BYTES_A_TICK: u64 = 100_000;

const RESEND: Duration = Duration::from_millis(200);

/// The most reliable bytes that a guest may ever send. `renet` keeps empty messages without counting them.
const MOST_RELIABLE_BYTES: usize = 1 << 20;

/// The first byte of a `renet` packet: reliable messages, and the two kinds of piece of a long message.
const RELIABLE: u8 = 0;
const PIECES: [u8; 2] = [2, 3];

#[derive(Clone, Copy)]
pub enum Channel {
    /// What is soon out of date. It may be lost.
    Unreliable,
    /// It arrives, in order.
    Reliable,
}

pub struct Link {
    ends: RenetClient,
    /// At a host, the reliable bytes that the guest may still send.
    reliable_bytes_left: Option<usize>,
}

impl Link {
    pub fn to_guest() -> Self {
        Self::new([FRAMES, TO_GUEST], [TO_HOST; 2], Some(MOST_RELIABLE_BYTES))
    }

    pub fn to_host() -> Self {
        Self::new([TO_HOST; 2], [FRAMES, TO_GUEST], None)
    }

    fn new(sent: [usize; 2], received: [usize; 2], reliable_bytes_left: Option<usize>) -> Self {
        let channels = |[unreliable, reliable]: [usize; 2]| {
            let channel = |channel: Channel, max_memory_usage_bytes, send_type| ChannelConfig {
                channel_id: channel as u8,
                max_memory_usage_bytes,
                send_type,
            };
            vec![
                channel(Channel::Unreliable, unreliable, SendType::Unreliable),
                channel(Channel::Reliable, reliable, SendType::ReliableOrdered { resend_time: RESEND }),
            ]
        };
        let mut ends = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: BYTES_A_TICK,
            client_channels_config: channels(sent),
            server_channels_config: channels(received),
        });
        ends.set_connected();
        Self { ends, reliable_bytes_left }
    }

    /// Whether the other end has sent what it must not, or has fallen too far behind.
    pub fn is_broken(&self) -> bool {
        self.ends.is_disconnected()
    }

    pub fn round_trip(&self) -> Duration {
        Duration::try_from_secs_f64(self.ends.rtt()).unwrap_or_default()
    }

    pub fn pass(&mut self, time: Duration) {
        self.ends.update(time);
    }

    pub fn send(&mut self, channel: Channel, message: Vec<u8>) {
        self.ends.send_message(channel as u8, message);
    }

    pub fn packets(&mut self) -> Vec<Vec<u8>> {
        self.ends.get_packets_to_send()
    }

    /// Takes in a packet, and returns the messages that it completes.
    pub fn receive(&mut self, packet: &[u8]) -> Vec<renet::Bytes> {
        // A guest has nothing long to say.
        let is_allowed = self.reliable_bytes_left.as_mut().is_none_or(|left| {
            *left = left.saturating_sub(if packet.first() == Some(&RELIABLE) { packet.len() } else { 0 });
            *left > 0 && packet.first().is_some_and(|kind| !PIECES.contains(kind))
        });
        // `renet` panics on pieces that do not fit together.
        if !is_allowed || catch_unwind(AssertUnwindSafe(|| self.ends.process_packet(packet))).is_err() {
            self.ends.disconnect();
        }
        let mut messages = Vec::new();
        for channel in [Channel::Reliable, Channel::Unreliable] {
            messages.extend(std::iter::from_fn(|| self.ends.receive_message(channel as u8)));
        }
        messages
    }
}
