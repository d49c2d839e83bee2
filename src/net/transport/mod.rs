//! Sockets, and the crates that nothing else uses: `spake2` and `snow` for secrecy, and `renet` for order.

mod advert;
mod door;
mod finder;
mod guesses;
mod handshake;
mod key;
mod link;
mod porch;
mod seal;
mod wire;

use std::io::ErrorKind;
use std::net::{Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::time::{Duration, Instant};

pub use advert::Advert;
pub use door::{Arrival, Door, Parting};
pub use finder::Finder;
pub use key::{Identity, Key};
pub use link::Channel;
pub use wire::Wire;

use super::USUAL_PORT;
use crate::content::Diagnostic;

/// For a logger: `renet` logs each bad packet, with which a guest could fill a terminal.
pub const LOG_FILTER: &str = "renet=off";

/// After this long with no packet, the other side is taken to be gone.
const SILENCE: Duration = Duration::from_secs(8);
const LONG_SILENCE: Duration = Duration::from_secs(40);

/// The most packets that are read in one call, so that a flood cannot hold up a tick.
const MOST_READ: usize = 1024;

/// A buffer holds one byte more than any packet, so that a longer one can be told.
const BUFFER: usize = 1401;

/// The next packet that is waiting. What some systems report of an earlier packet that found nobody is passed over.
fn receive<'b>(socket: &UdpSocket, buffer: &'b mut [u8; BUFFER]) -> Option<(&'b [u8], SocketAddr)> {
    let outcomes = std::iter::repeat_with(|| socket.recv_from(buffer)).take(MOST_READ);
    let (length, from) = outcomes
        .take_while(|read| !read.as_ref().is_err_and(|error| error.kind() == ErrorKind::WouldBlock))
        .flatten()
        .next()?;
    Some((&buffer[..length], from))
}

/// A packet that cannot be sent is one more that is lost.
fn post(socket: &UdpSocket, packet: &[u8], to: SocketAddr) {
    let _ = socket.send_to(packet, to);
}

/// The time since `clock`, which is set to `now`. A stall of this program is not the other side's silence.
fn advance(clock: &mut Instant, now: Instant) -> Duration {
    now.saturating_duration_since(std::mem::replace(clock, now.max(*clock))).min(Duration::from_secs(1))
}

/// The address that somebody typed: a name or a number, with or without a port.
pub fn resolve(typed: &str) -> Result<SocketAddr, Diagnostic> {
    let typed = typed.trim();
    let has_port = typed.contains(':') && !typed.ends_with(']') && typed.parse::<Ipv6Addr>().is_err();
    let found =
        if has_port { typed.to_socket_addrs() } else { (typed.trim_matches(['[', ']']), USUAL_PORT).to_socket_addrs() };
    // A host listens on IPv4 unless it is told otherwise.
    found.ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6)).ok_or_else(|| {
        Diagnostic::new(format!("`{typed}` is not an address that can be found"))
            .with_help(format!("write one such as `192.168.1.20` or `192.168.1.20:{USUAL_PORT}`"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_leave_out_its_port() {
        for (typed, meant) in [
            (" 127.0.0.1 ", "127.0.0.1:47470"),
            ("127.0.0.1:9", "127.0.0.1:9"),
            ("::1", "[::1]:47470"),
            ("[::1]", "[::1]:47470"),
            ("[::1]:9", "[::1]:9"),
        ] {
            assert_eq!(resolve(typed).unwrap().to_string(), meant);
        }
        assert!(resolve("127.0.0.1:99999").unwrap_err().message.contains("127.0.0.1:99999"));
    }
}
