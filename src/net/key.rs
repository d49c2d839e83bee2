//! The secret by which a host knows a guest again, and the secret seed of a match.

use std::sync::{Arc, Mutex};

use rand::TryRng;
use rand::rngs::SysRng;

use crate::files::{Diagnostic, KeyFile, Library};
use crate::sync::lock;

/// The public half of a guest's key. Only whoever has the key can show it to a host.
pub type Identity = [u8; 32];

#[derive(Clone, PartialEq)]
pub struct Key(pub(super) Arc<[u8; 32]>);

/// The key files that this run of the game is using, by player's name.
static IN_USE: Mutex<Vec<(String, KeyFile)>> = Mutex::new(Vec::new());

fn random_bytes<const COUNT: usize>() -> Result<[u8; COUNT], Diagnostic> {
    let mut bytes = [0; COUNT];
    let drawn = SysRng.try_fill_bytes(&mut bytes);
    drawn.map_err(|error| Diagnostic::new(format!("this machine gives no random numbers: {error}")))?;
    Ok(bytes)
}

/// A match's seed. It has 53 bits, so that any reader of JSON keeps it whole.
pub(super) fn secret_seed() -> Result<u64, Diagnostic> {
    Ok(u64::from_le_bytes(random_bytes()?) >> 11)
}

impl Key {
    /// One that nobody has had before.
    pub fn new() -> Result<Self, Diagnostic> {
        Ok(Self(random_bytes()?.into()))
    }

    /// The one that this user has under `name`, which outlasts a restart of the game. Where it cannot be stored, the
    /// key is good until the game is closed.
    pub fn of_player(name: &str) -> Result<Self, Diagnostic> {
        let in_use = &mut *lock(&IN_USE);
        if let Some((_, file)) = in_use.iter().find(|(player, _)| player == name) {
            return Ok(Self(file.secret.into()));
        }
        let file = KeyFile::claim(Library::data_folder().as_deref(), name, *Self::new()?.0);
        let key = Self(file.secret.into());
        in_use.push((name.to_owned(), file));
        Ok(key)
    }
}

impl std::fmt::Debug for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Key")
    }
}
