//! Everything that a host and a guest say to each other.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Key, Line, Lobby, Preferences, Text};
use crate::codec::{compress, decompress};
use crate::content::{Overrides, Setup};
use crate::files::{Diagnostic, Library, Source};
use crate::sim::TankCommand;

/// The most bytes that a match's texts may unpack to: the largest map, and room to spare.
const LARGEST_OFFER: u64 = 40 << 20;

/// The most commands in one message.
pub const MOST_COMMANDS: usize = 32;

/// A host counts its matches, so that what is late for one is not taken for the next.
pub type RoundNumber = u32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    pub name: Text,
    /// Whether a script plays for it. Nobody waits for one to be ready.
    pub is_script: bool,
    /// Whether the name is only its script's, so that its tank keeps the seat's name.
    pub is_nameless: bool,
    pub preferences: Preferences,
    /// These two are for the handshake, and are never sent. With no key, a guest is somebody new.
    #[serde(skip)]
    pub password: Text,
    #[serde(skip)]
    pub key: Option<Key>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    Hello(Hello),
    Preferences(Preferences),
    Say(Text),
    /// The latest frame that has arrived, and the commands that it does not answer, numbered from `first`.
    /// It names no tank: a guest can drive only the one that it was given.
    Controls {
        round: RoundNumber,
        seen: u32,
        first: u32,
        commands: Vec<TankCommand>,
        /// What its script would have the tank show.
        sign: Text,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGuest {
    Refused(Refusal),
    /// With the guest's name in it, and its seat.
    Lobby(Lobby, Text, Option<u16>),
    Said(Line),
    /// A packed [`Offer`].
    Match(RoundNumber, Vec<u8>),
    Rules(RoundNumber, String),
    Frame {
        round: RoundNumber,
        number: u32,
        after: u32,
        packed: Vec<u8>,
    },
    /// With the result as JSON, which may leave fields out.
    Over(RoundNumber, String),
    /// Everybody is there, and the match begins in this many ticks.
    Countdown(RoundNumber, u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("the game needs a password")]
    NoPassword,
    #[error("the password is wrong")]
    WrongPassword,
    #[error("the game is full: every seat is taken, but you can spectate")]
    NoSeat,
    #[error("the game is full")]
    NoRoom,
    /// It asked for a class or a team that the match does not have.
    #[error("{0}")]
    Unfit(Text),
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    // Every type that is sent has a form in `postcard`.
    postcard::to_stdvec(message).unwrap_or_default()
}

/// `None` unless `bytes` are exactly one message.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().filter(|(_, rest)| rest.is_empty()).map(|(message, _)| message)
}

impl ToGuest {
    /// A list takes far more memory than it did bytes, so only a message that holds none may be long.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        const LONGEST_LIST: usize = 1 << 20;
        let lists = [Self::Lobby(Lobby::default(), Text::default(), None), Self::Over(0, String::new())];
        let is_too_long =
            bytes.len() > LONGEST_LIST && (bytes[0] > 0x7f || lists.iter().any(|list| encode(list)[0] == bytes[0]));
        if is_too_long { None } else { decode(bytes) }
    }
}

/// A match as data. Scripts are named in it, and never looked for. It has no seed, which would tell a guest where
/// hidden tanks start, how its shots will scatter and where the storm will close.
#[derive(Serialize, Deserialize)]
pub struct Offer {
    time_limit: String,
    /// The map's file name, which tells its format.
    map_name: Text,
    /// The match, the rules and the map.
    texts: [String; 3],
}

impl Offer {
    pub fn pack(setup: &Setup) -> Vec<u8> {
        compress(&encode(&Self {
            time_limit: setup.time_limit.to_string(),
            map_name: setup.map_source.origin.path().file_name().unwrap_or_default().to_string_lossy().into(),
            texts: [setup.public_text(), setup.rules.whole_text(), setup.map_source.text.to_string()],
        }))
    }

    pub fn open(packed: &[u8]) -> Result<Setup, Diagnostic> {
        let offer = decompress(packed, LARGEST_OFFER).and_then(|bytes| decode(&bytes));
        let Self { time_limit, map_name, texts: [file, rules, map] } = offer.ok_or_else(senseless)?;
        let time_limit = Some(Overrides::parse_time_limit(&time_limit).map_err(|_| senseless())?);
        let texts = [Source::new("match.ron", &file), Source::new("rules.ron", &rules), Source::new(&*map_name, &map)];
        Setup::from_texts(texts, &Overrides { time_limit, ..Overrides::default() }, Library::built_in())
            .map_err(unusable)
    }
}

pub fn senseless() -> Diagnostic {
    Diagnostic::new("the host sent something that makes no sense")
}

pub fn unusable(fault: Diagnostic) -> Diagnostic {
    Diagnostic::new(format!("the host sent a match that cannot be played: {}", fault.summary()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_message_with_no_list_may_be_long() {
        let crowd = Lobby { spectators: vec![Text::default(); 2 << 20], ..Lobby::default() };
        assert!(ToGuest::read(&encode(&ToGuest::Lobby(crowd, Text::default(), None))).is_none());
        assert!(ToGuest::read(&encode(&ToGuest::Match(1, vec![0; 2 << 20]))).is_some());
    }

    #[test]
    fn a_hosts_match_is_checked_as_a_file_is() {
        let setup = Setup::load("quick", &Overrides::default(), &Library::built_in()).unwrap();
        assert_eq!(Offer::open(&Offer::pack(&setup)).unwrap().seats, setup.seats);
        let mut bad = setup.clone();
        bad.map_source.text = "(size: (NaN, 5))".into();
        let fault = Offer::open(&Offer::pack(&bad)).unwrap_err().message;
        assert!(
            fault.contains("the host sent") && fault.contains("mini_arena.ron:1") && fault.contains("size"),
            "{fault}"
        );
        let whole = Offer::pack(&setup);
        assert!((0..whole.len() - 8).step_by(97).all(|length| Offer::open(&whole[..length]).is_err()));
    }
}
