//! Reading and writing packets, for both ends.

use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

/// After this long with no packet, the other side is taken to be gone.
pub const SILENCE: Duration = Duration::from_secs(8);

pub const LONG_SILENCE: Duration = Duration::from_secs(40);

/// The most packets that are read in one call, so that a flood cannot hold up a tick.
pub const MOST_READ: usize = 1024;

/// A buffer holds one byte more than any packet, so that a longer one can be told.
pub const BUFFER: usize = 1401;

/// The next packet that is waiting. What some systems report of an earlier packet that found nobody is passed over.
pub fn receive<'b>(socket: &UdpSocket, buffer: &'b mut [u8; BUFFER]) -> Option<(&'b [u8], SocketAddr)> {
    let outcomes = std::iter::repeat_with(|| socket.recv_from(buffer)).take(MOST_READ);
    let (length, from) = outcomes
        .take_while(|read| !read.as_ref().is_err_and(|error| error.kind() == ErrorKind::WouldBlock))
        .flatten()
        .next()?;
    Some((&buffer[..length], from))
}

/// A packet that cannot be sent is one more that is lost.
pub fn post(socket: &UdpSocket, packet: &[u8], to: SocketAddr) {
    let _ = socket.send_to(packet, to);
}

/// The time since `clock`, which is set to `now`. A stall of this program is not the other side's silence.
pub fn advance(clock: &mut Instant, now: Instant) -> Duration {
    now.saturating_duration_since(std::mem::replace(clock, now.max(*clock))).min(Duration::from_secs(1))
}
