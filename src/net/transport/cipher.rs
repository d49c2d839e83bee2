//! The packets of a connection. Each is encrypted and numbered, and is believed once.

use std::time::Duration;

use snow::StatelessTransportState;

/// The first byte of each, and what the cipher adds.
const MARK: u8 = 0xfd;
const TAG: usize = 16;

/// What a packet holds to say that the connection is over. No packet of `renet`'s is this.
const FAREWELL: &[u8] = &[0xff];

/// With nothing to say for this long, each side says that it is still there.
const HEARTBEAT: Duration = Duration::from_millis(250);

pub enum Opened {
    Payload(Vec<u8>),
    Heartbeat,
    Farewell,
}

pub struct Cipher {
    keys: StatelessTransportState,
    /// The number of the next packet. None is used twice.
    sent: u32,
    /// The highest number that has been opened, and a bit for it and each of those just before.
    newest: u32,
    opened: u128,
    /// How long it is since a packet was sealed, and since one was opened.
    quiet: Duration,
    pub silence: Duration,
}

impl Cipher {
    pub fn new(keys: StatelessTransportState) -> Self {
        Self { keys, sent: 0, newest: 0, opened: 0, quiet: HEARTBEAT, silence: Duration::ZERO }
    }

    pub fn pass(&mut self, time: Duration) {
        self.quiet += time;
        self.silence += time;
    }

    /// A packet for each of `payloads`, or a heartbeat if one is due.
    pub fn packets(&mut self, mut payloads: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        if payloads.is_empty() && self.quiet >= HEARTBEAT {
            payloads.push(Vec::new());
        }
        payloads.iter().filter_map(|payload| self.seal(payload)).collect()
    }

    /// Several, because nothing will send one again if it is lost.
    pub fn farewells(&mut self) -> Vec<Vec<u8>> {
        self.packets(vec![FAREWELL.to_vec(); 3])
    }

    fn seal(&mut self, payload: &[u8]) -> Option<Vec<u8>> {
        let number = self.sent;
        self.sent = number.checked_add(1)?;
        self.quiet = Duration::ZERO;
        let mut sealed = vec![0; payload.len() + TAG];
        self.keys.write_message(number.into(), payload, &mut sealed).ok()?;
        Some([&[MARK][..], &number.to_le_bytes(), &sealed].concat())
    }

    /// `None` for a packet that is forged, damaged, repeated or very late. Anybody could have sent that.
    pub fn open(&mut self, packet: &[u8]) -> Option<Opened> {
        let (number, sealed) = packet.strip_prefix(&[MARK])?.split_first_chunk()?;
        let number = u32::from_le_bytes(*number);
        let newest = self.newest.max(number);
        let opened = self.opened.unbounded_shl(number.saturating_sub(self.newest));
        let bit = 1u128.checked_shl(newest - number).filter(|bit| opened & bit == 0)?;
        let mut payload = vec![0; sealed.len().checked_sub(TAG)?];
        self.keys.read_message(number.into(), sealed, &mut payload).ok()?;
        self.newest = newest;
        self.opened = opened | bit;
        self.silence = Duration::ZERO;
        Some(match &payload[..] {
            [] => Opened::Heartbeat,
            FAREWELL => Opened::Farewell,
            _ => Opened::Payload(payload),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::handshake::tests::shake;
    use crate::net::Key;

    #[test]
    fn a_packet_opens_once_in_any_order_and_only_whole_and_at_the_other_end() {
        let (mut guest, mut host, _) = shake(["", ""], &Key::new().unwrap(), |_, _| {}).unwrap();
        let packets = guest.packets(vec![b"hello".to_vec(); 200]);
        for at in 0..packets[0].len() {
            let mut damaged = packets[0].clone();
            damaged[at] ^= 0x80;
            assert!(host.open(&damaged).is_none() && host.open(&packets[0][..at]).is_none());
        }
        assert!(guest.open(&packets[0]).is_none());
        let opens = [5, 0, 5, 0, 199, 5, 6, 100, 100].map(|number| host.open(&packets[number]).is_some());
        assert_eq!(opens, [true, true, false, false, true, false, false, true, false]);
    }
}
