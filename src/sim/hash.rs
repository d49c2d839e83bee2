//! The state hash: one number from where everything in the battle is, how it moves, and what it has left.

use xxhash_rust::xxh3::Xxh3;

use super::Snapshot;

/// Hashes every bit of a snapshot. It holds no name, path or bot's state, so neither does the hash.
pub fn state_hash(snapshot: &Snapshot) -> u64 {
    let mut hash = Xxh3::new();
    let mut feed = |integers: &[u32], floats: &[&[f32]]| {
        let words =
            integers.iter().copied().chain(floats.iter().flat_map(|floats| floats.iter().map(|float| float.to_bits())));
        words.for_each(|word| hash.update(&word.to_le_bytes()));
    };
    feed(&[snapshot.tick.0, snapshot.tanks.len() as u32, snapshot.shots.len() as u32], &[]);
    for tank in &snapshot.tanks {
        let (stats, respawn_at) = (&tank.stats, tank.respawn_at.map_or(u32::MAX, |tick| tick.0));
        feed(
            &[tank.class.into(), tank.weapon.into(), tank.shielded.into(), respawn_at, tank.ready_at.0],
            &[tank.position.as_ref(), tank.rotation.as_ref(), tank.velocity.as_ref(), tank.spin.as_ref()],
        );
        feed(
            &[
                stats.score as u32,
                stats.kills,
                stats.deaths,
                stats.falls,
                stats.shots,
                stats.hits,
                stats.bonuses,
                stats.captures,
            ],
            &[&[tank.aim.yaw, tank.aim.pitch, tank.life, tank.armour, stats.distance as f32]],
        );
        tank.ammo.iter().for_each(|&rounds| feed(&[rounds.into()], &[]));
        tank.boosts.0.iter().for_each(|&(kind, until)| feed(&[kind.into(), until.0], &[]));
    }
    for flag in &snapshot.flags {
        feed(
            &[flag.carrier.map_or(u32::MAX, |tank| tank.0.into()), flag.returns_at.map_or(0, |tick| tick.0)],
            &[flag.position.as_ref()],
        );
    }
    snapshot.storm.iter().for_each(|storm| feed(&[], &[storm.eye.as_ref(), &[storm.radius]]));
    for shot in &snapshot.shots {
        feed(
            &[shot.id, shot.owner.0.into(), shot.weapon.into(), shot.fired_at.0],
            &[shot.position.as_ref(), shot.velocity.as_ref(), &[shot.power]],
        );
    }
    for bonus in &snapshot.bonuses {
        feed(&[bonus.spot.into()], &[bonus.position.as_ref(), bonus.rotation.as_ref()]);
    }
    hash.digest()
}
