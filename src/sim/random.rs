//! Random streams. Each tank and subsystem has its own, so that one's draws never shift another's.

use rand::SeedableRng;

use super::TankId;

/// A generator whose output is fixed across releases of `rand`.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Spawning,
    /// The scatter of a tank's shots.
    Gun(TankId),
    /// A bot's aim error.
    Aim(TankId),
    /// A bot's choices.
    Mind(TankId),
    Storm,
    /// Who thinks when.
    Turns,
    Referee,
}

impl Stream {
    pub fn rng(self, seed: u64) -> Rng {
        let (kind, tank) = match self {
            Self::Spawning => (0u8, 0),
            Self::Gun(tank) => (1, tank.0),
            Self::Aim(tank) => (2, tank.0),
            Self::Mind(tank) => (3, tank.0),
            Self::Storm => (4, 0),
            Self::Turns => (5, 0),
            Self::Referee => (6, 0),
        };
        let [low, high] = tank.to_le_bytes();
        Rng::seed_from_u64(xxhash_rust::xxh3::xxh3_64_with_seed(&[kind, low, high], seed))
    }
}
