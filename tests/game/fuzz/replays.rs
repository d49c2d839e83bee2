//! Replays that are changed under their checksums.

use bjs_arena::replay::{Playback, Replay};
use bjs_arena::sim::{TankId, Tick};

use super::{fuzz, mangled};
use crate::folder::Folder;

/// A replay's blocks, and the same file from blocks, with right checksums.
mod blocks {
    use xxhash_rust::xxh3::xxh3_64_with_seed;

    const OPENING: usize = 16;
    const HEAD: usize = 16;

    pub fn split(file: &[u8]) -> Vec<Vec<u8>> {
        let mut rest = &file[OPENING..];
        let next = || {
            let (block, after) = rest.get(HEAD..)?.split_at(u32::from_le_bytes(*rest.first_chunk()?) as usize);
            rest = after;
            Some(block.to_vec())
        };
        std::iter::from_fn(next).collect()
    }

    pub fn join(like: &[u8], blocks: &[Vec<u8>]) -> Vec<u8> {
        blocks.iter().fold(like[..OPENING].to_vec(), |file, block| {
            let length = (block.len() as u32).to_le_bytes();
            let sum = |bytes| xxh3_64_with_seed(bytes, (u64::from(file[OPENING - 2]) << 48) + file.len() as u64);
            [&file, &length[..], &sum(&length).to_le_bytes()[..4], &sum(block).to_le_bytes(), block].concat()
        })
    }
}

/// A short replay of capture the flag, with one track of its last reel open to change.
struct Reel {
    folder: Folder,
    file: Vec<u8>,
}

impl Reel {
    fn new() -> Self {
        let folder = Folder::new();
        let tanks =
            r#"(driver: Script("hrp"), team: "a", at: (0, 20)), (driver: Script("fsm"), team: "b", at: (0, 30))"#;
        folder.write("map.ron", "(size: (80, 80), cell: 2, facet: 10, bases: [(0, 31), (0, 19)], bonuses: [(kind: \"speed\", at: (3, 20))])");
        folder.write("m.ron", format!(r#"(map: "map.ron", mode: CaptureTheFlag, time_limit: 2, tanks: [{tanks}])"#));
        folder.result("m.ron --record r");
        Self { file: std::fs::read(folder.path("r")).unwrap(), folder }
    }

    fn tracks(&self) -> [Vec<u8>; 4] {
        postcard::from_bytes(&blocks::split(&self.file)[1]).unwrap()
    }

    fn track(&self, track: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        std::io::copy(&mut flate2::read::DeflateDecoder::new(&self.tracks()[track][..]), &mut bytes).unwrap();
        bytes
    }

    fn open_with(&self, track: usize, numbers: &[u8]) -> Result<Replay, bjs_arena::files::Diagnostic> {
        let mut tracks = self.tracks();
        let mut blocks = blocks::split(&self.file);
        tracks[track].clear();
        std::io::copy(&mut flate2::read::DeflateEncoder::new(numbers, flate2::Compression::fast()), &mut tracks[track])
            .unwrap();
        blocks[1] = postcard::to_stdvec(&tracks).unwrap();
        Replay::open(&self.folder.write("changed", blocks::join(&self.file, &blocks)).path("changed"))
    }
}

#[test]
fn a_replay_that_is_changed_under_its_checksums_is_refused_or_is_safe_to_show() {
    let reel = Reel::new();
    let shows = |replay: Replay| {
        let has_sound_moves = !replay.verify().is_err_and(|fault| fault.message.contains("damaged"));
        let mut playback = Playback::new(replay).ok()?;
        for tick in (0..=playback.replay().length().0).map(Tick) {
            playback.seek(tick).ok()?;
            let snapshot = playback.snapshot();
            let rules = &playback.context().rules;
            assert!(snapshot.objectives.flags().count() == 2 && snapshot.team_scores().len() == 2);
            assert!(snapshot.tanks.iter().all(|tank| tank.eye(rules).is_finite() && tank.boost(rules).speed > 0.0));
            assert!(snapshot.shots.iter().all(|shot| shot.weapon(snapshot, rules).speed > 0.0));
            drop((playback.route(TankId(0)), playback.journal(TankId(1))));
        }
        Some(has_sound_moves && playback.fault().is_none())
    };
    for track in 0..4 {
        let numbers = reel.track(track);
        assert_eq!(reel.open_with(track, &numbers).ok().and_then(shows), Some(true));
        fuzz(120, mangled(numbers), |numbers| reel.open_with(track, &numbers).ok().and_then(shows) == Some(true));
    }
}

#[test]
fn a_small_replay_that_names_a_long_text_many_times_is_refused() {
    // The reel's end, no deaths, and 100,000 sets of rules that are all one text of a megabyte.
    let numbers = [vec![120, 0, 100_000], vec![0; 200_020]].concat();
    let news = postcard::to_stdvec::<(Vec<i32>, _)>(&(numbers, vec!["x".repeat(1 << 20)])).unwrap();
    assert!(Reel::new().open_with(0, &news).is_err_and(|fault| fault.message.contains("damaged")));
}
