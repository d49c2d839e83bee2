//! How a guest and a host come to share keys that nobody else has.
//!
//! It is the Noise handshake `XNpsk3`. Its first two messages carry SPAKE2, which makes the pre-shared key of the
//! password. So the password is never sent, nothing that is sent can be used to try passwords at leisure, and either
//! side gets one guess a handshake. The third message shows the guest's identity, and that it knows the password. The
//! host shows that by its first sealed packet.

use serde::{Deserialize, Serialize};
use snow::{Builder, HandshakeState};
use spake2::{Ed25519Group, Password, Spake2};

use super::cipher::Cipher;
use crate::net::Key;
use crate::net::key::Identity;
use crate::net::message::{decode, encode};
use crate::net::protocol::VERSION;

const NOISE: &str = "Noise_XNpsk3_25519_ChaChaPoly_BLAKE2s";
const PSK_PLACE: usize = 3;

/// More than any message of the handshake has.
const LONGEST: usize = 256;

/// The first byte of each of its packets.
const MARK: u8 = 0xfe;

/// A packet of the handshake. Each bears the host's cookie, so that only somebody on the path can forge one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Knock(Vec<u8>),
    Challenge(Vec<u8>),
    Proof(Vec<u8>),
    WrongPassword,
    /// The proof has not been looked at, because too many have been wrong.
    Wait,
    NoRoom,
}

impl Step {
    pub fn packet(&self, cookie: u64) -> Vec<u8> {
        [&[MARK][..], &encode(&(cookie, self))].concat()
    }

    pub fn read(packet: &[u8]) -> Option<(u64, Self)> {
        decode(packet.strip_prefix(&[MARK]).filter(|rest| rest.len() <= LONGEST)?)
    }
}

fn sides() -> [spake2::Identity; 2] {
    ["guest", "host"].map(|side| spake2::Identity::new(format!("BJS Arena {VERSION} {side}").as_bytes()))
}

fn write(noise: &mut HandshakeState, payload: &[u8]) -> Option<Vec<u8>> {
    let mut message = vec![0; LONGEST];
    let length = noise.write_message(payload, &mut message).ok()?;
    message.truncate(length);
    Some(message)
}

fn read(noise: &mut HandshakeState, message: &[u8]) -> Option<Vec<u8>> {
    let mut payload = vec![0; LONGEST];
    let length = noise.read_message(message, &mut payload).ok()?;
    payload.truncate(length);
    Some(payload)
}

/// A guest that has knocked.
pub struct Initiator(HandshakeState, Spake2<Ed25519Group>);

impl Initiator {
    pub fn begin(password: &str, key: &Key) -> Option<(Self, Step)> {
        let [guest, host] = sides();
        let (spake, ours) = Spake2::start_a(&Password::new(password), &guest, &host);
        let mut noise = Builder::new(NOISE.parse().ok()?).local_private_key(&*key.0).ok()?.build_initiator().ok()?;
        let knock = write(&mut noise, &ours)?;
        Some((Self(noise, spake), Step::Knock(knock)))
    }

    /// `None` if the challenge is not a host's.
    pub fn answer(self, challenge: &[u8]) -> Option<(Cipher, Step)> {
        let Self(mut noise, spake) = self;
        let theirs = read(&mut noise, challenge)?;
        noise.set_psk(PSK_PLACE, &spake.finish(&theirs).ok()?).ok()?;
        let proof = write(&mut noise, &[])?;
        Some((Cipher::new(noise.into_stateless_transport_mode().ok()?), Step::Proof(proof)))
    }
}

/// A host that has answered a knock.
pub struct Responder(HandshakeState);

impl Responder {
    pub fn begin(password: &str, knock: &[u8]) -> Option<(Self, Step)> {
        let mut noise = Builder::new(NOISE.parse().ok()?).build_responder().ok()?;
        let theirs = read(&mut noise, knock)?;
        let [guest, host] = sides();
        let (spake, ours) = Spake2::<Ed25519Group>::start_b(&Password::new(password), &guest, &host);
        noise.set_psk(PSK_PLACE, &spake.finish(&theirs).ok()?).ok()?;
        let challenge = write(&mut noise, &ours)?;
        Some((Self(noise), Step::Challenge(challenge)))
    }

    /// `None` if the guest does not know the password.
    pub fn judge(mut self, proof: &[u8]) -> Option<(Cipher, Identity)> {
        read(&mut self.0, proof)?;
        let identity = self.0.get_remote_static()?.try_into().ok()?;
        Some((Cipher::new(self.0.into_stateless_transport_mode().ok()?), identity))
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    fn bytes(step: Step) -> Vec<u8> {
        let (Step::Knock(bytes) | Step::Challenge(bytes) | Step::Proof(bytes)) = step else { panic!("{step:?}") };
        bytes
    }

    /// The guest's cipher, and the host's if it is satisfied. `meddle` may change each message on its way.
    pub fn shake(
        passwords: [&str; 2],
        key: &Key,
        meddle: impl Fn(usize, &mut Vec<u8>),
    ) -> Option<(Cipher, Cipher, Identity)> {
        let carry = |number, step| {
            let mut message = bytes(step);
            meddle(number, &mut message);
            message
        };
        let (guest, knock) = Initiator::begin(passwords[0], key)?;
        let (host, challenge) = Responder::begin(passwords[1], &carry(0, knock))?;
        let (guests, proof) = guest.answer(&carry(1, challenge))?;
        host.judge(&carry(2, proof)).map(|(hosts, identity)| (guests, hosts, identity))
    }

    #[test]
    fn only_the_same_password_makes_keys_and_a_key_always_shows_the_same_identity() {
        let [key, other] = [(); 2].map(|()| Key::new().unwrap());
        let identity = |passwords, key| shake(passwords, key, |_, _| {}).map(|(.., identity)| identity);
        assert_eq!([identity(["a", "b"], &key), identity(["", "b"], &key), identity(["a", ""], &key)], [None; 3]);
        assert!(identity(["a", "a"], &key).is_some() && identity(["a", "a"], &key) == identity(["", ""], &key));
        assert_ne!(identity(["", ""], &key), identity(["", ""], &other));
    }

    #[test]
    fn a_message_that_is_changed_or_cut_short_makes_no_keys() {
        let key = Key::new().unwrap();
        for (number, at) in (0..3).flat_map(|number| (0..64).step_by(3).map(move |at| (number, at))) {
            let flip = |which, message: &mut Vec<u8>| message[at] ^= u8::from(which == number);
            let cut = |which, message: &mut Vec<u8>| message.truncate(if which == number { at } else { LONGEST });
            assert!(shake(["a", "a"], &key, flip).is_none() && shake(["a", "a"], &key, cut).is_none());
        }
    }
}
