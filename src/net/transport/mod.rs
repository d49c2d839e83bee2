//! Sockets, and the crates that nothing else uses: `spake2` and `snow` for secrecy, and `renet` for order.

mod advert;
mod cipher;
mod client_socket;
mod finder;
mod gatekeeper;
mod guesses;
mod handshake;
mod link;
mod server_socket;
mod udp;

use std::net::{Ipv6Addr, SocketAddr, ToSocketAddrs};

pub use advert::Advert;
pub use client_socket::ClientSocket;
pub use finder::Finder;
pub use link::Channel;
pub use server_socket::{Arrival, Parting, ServerSocket};

use super::USUAL_PORT;
use crate::files::Diagnostic;

/// For a logger: `renet` logs each bad packet, with which a guest could fill a terminal.
pub const LOG_FILTER: &str = "renet=off";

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
