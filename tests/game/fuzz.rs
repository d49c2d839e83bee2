//! Files that nobody would write. Each is refused in words, or plays.
//!
//! `BJS_FUZZ=N` tries N times as many.

use bjs_arena::content::{Overrides, Setup};
use bjs_arena::files::{Library, Source};
use bjs_arena::replay::{Playback, Replay};
use bjs_arena::session::{Options, Session};
use bjs_arena::sim::{TankId, Tick};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::folder::{Folder, checkout, read};

const NUMBERS: [&str; 22] = [
    "0", "-0.0", "1", "-1", "0.01", "0.1", "0.25", "0.5", "2", "4", "10", "60", "200", "-500", "500", "5000", "10000",
    "-10000", "1e6", "1e39", "NaN", "inf",
];

const MATCH: &str = r#"(map: "m", mode: MODE, time_limit: 2, tanks: [
    (driver: Script("hrp"), TEAM_A), (driver: Random, class: "heavy", count: 2, TEAM_B), (driver: Random, class: "scout", TEAM_A)])"#;

const LEVEL: &str = "type octile\nheight 6\nwidth 8\nmap\n........\n..@@....\n........\n.T....@.\n........\n@......W\n";

fn cases(count: u32) -> ProptestConfig {
    let times = std::env::var("BJS_FUZZ").ok().and_then(|times| times.parse().ok()).unwrap_or(1);
    let rng_seed = prop::test_runner::RngSeed::Fixed(1);
    ProptestConfig {
        cases: count * times,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Default::default()
    }
}

fn sample(name: &str) -> String {
    let text = read(checkout(name));
    text.lines().filter(|line| !line.trim().starts_with("//")).flat_map(|line| [line, "\n"]).collect()
}

/// `text` with some of its numbers changed to extremes.
fn with_extremes(text: String, most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec((any::<Index>(), select(&NUMBERS[..])), 1..=most).prop_map(move |changes| {
        let mut pieces: Vec<&str> = text.split_inclusive([' ', '(', ')', ',']).collect();
        let is_number = |piece: &str| piece[..piece.len() - 1].parse::<f32>().is_ok();
        let numbers: Vec<usize> = (0..pieces.len()).filter(|&index| is_number(pieces[index])).collect();
        let changed: Vec<(usize, String)> = changes
            .iter()
            .map(|(which, number)| (*which.get(&numbers), number))
            .map(|(index, number)| (index, format!("{number}{}", &pieces[index][pieces[index].len() - 1..])))
            .collect();
        for (index, piece) in changed.iter() {
            pieces[*index] = piece;
        }
        pieces.concat()
    })
}

/// `bytes` with a few changed, cut out, or repeated.
fn mangled(bytes: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec((any::<Index>(), any::<u8>(), 0..4), 1..4).prop_map(move |changes| {
        let mut bytes = bytes.clone();
        for (place, byte, how) in changes {
            let start = place.index(bytes.len());
            let stretch = start..(start + usize::from(byte % 16)).min(bytes.len() - 1);
            match how {
                0 => drop(bytes.drain(stretch)),
                1 => drop(bytes.splice(start..start, bytes[stretch].to_vec())),
                _ => bytes[start] = byte,
            }
        }
        bytes
    })
}

/// Whether it was played. A refusal must name a file, and a match must stay finite.
fn tries(mode: usize, rules: &str, (map_name, map): (&str, &str)) -> bool {
    let teams = if mode % 2 == 1 { ["team: \"a\"", "team: \"b\""] } else { ["", ""] };
    let mode = ["Deathmatch", "CaptureTheFlag", "LastTankStanding"][mode];
    let text = MATCH.replace("MODE", mode).replace("TEAM_A", teams[0]).replace("TEAM_B", teams[1]);
    let texts =
        [("match.ron", &*text), ("rules.ron", rules), (map_name, map)].map(|(name, text)| Source::new(name, text));
    let setup = Setup::from_texts(texts, &Overrides::default(), Library::built_in());
    let mut session = match setup.and_then(|setup| Session::start(setup, Options::default())) {
        Ok(session) => session,
        Err(fault) => {
            assert!(fault.file.is_some() && !fault.to_string().is_empty(), "{fault}");
            return false;
        }
    };
    while !session.snapshot().is_over() {
        session.step();
        crate::audit::numbers(&session).unwrap();
    }
    true
}

/// Runs a fuzzer whose inputs must not all be refused, or it would reach nothing past the checks.
fn fuzz<T: std::fmt::Debug>(count: u32, inputs: impl Strategy<Value = T>, is_accepted: impl Fn(T) -> bool) {
    let accepted = std::cell::Cell::new(0);
    let settings = cases(count);
    let total = settings.cases;
    proptest!(settings, |(input in inputs)| accepted.set(accepted.get() + u32::from(is_accepted(input))));
    println!("{} of {total} were accepted", accepted.get());
    assert!((1..total).contains(&accepted.get()));
}

#[test]
fn a_map_with_extreme_numbers_is_refused_or_plays() {
    let rules = sample("assets/rules.ron");
    let maps = with_extremes(sample("tests/samples/version-1/map.ron"), 4);
    fuzz(80, (0..3usize, maps), |(mode, map)| tries(mode, &rules, ("map.ron", &map)));
}

#[test]
fn rules_with_extreme_numbers_are_refused_or_play() {
    let map = sample("tests/samples/version-1/map.ron");
    let rules = with_extremes(sample("assets/rules.ron"), 2);
    fuzz(100, (0..3usize, rules), |(mode, rules)| tries(mode, &rules, ("map.ron", &map)));
}

#[test]
fn a_mangled_map_is_refused_or_plays() {
    let rules = sample("assets/rules.ron");
    for (name, map) in [("map.ron", sample("tests/samples/version-1/map.ron")), ("level.map", LEVEL.to_owned())] {
        fuzz(300, mangled(map.into()), |map| tries(0, &rules, (name, &String::from_utf8_lossy(&map))));
    }
}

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
