//! What a replay costs to record, store, open and seek in.

use std::time::Instant;

use bjs_arena::content::{Overrides, Setup};
use bjs_arena::files::{Library, Source};
use bjs_arena::replay::{Playback, Recorder, Replay};
use bjs_arena::session::{Options, Session};
use bjs_arena::sim::{TankId, Tick};

const SEEKS: u32 = 200;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

fn main() {
    println!(
        "| Tanks | Seconds | MB | Recording, against playing | Opening | Seek: median, worst | With the inspector |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for (map, tanks, seconds) in [("mini_arena", 10, 300), ("harvest", 64, 60), ("harvest", 256, 20)] {
        let text =
            format!(r#"(map: "{map}", time_limit: {seconds}, tanks: [(driver: Script("hrp"), count: {tanks})])"#);
        let setup = Setup::from_source(Source::new("m.ron", &text), &Overrides::default(), &Library::built_in());
        let mut session = Session::start(setup.unwrap(), Options::default()).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut recorder = Recorder::to_file(&session, file.path()).unwrap();
        let mut playing = 0.0;
        let mut recording = 0.0;
        while !session.snapshot().is_over() {
            playing += timed(|| session.step()).1;
            recording += timed(|| recorder.record(&session).unwrap()).1;
        }
        let (mut playback, opening) = timed(|| Playback::new(Replay::open(file.path()).unwrap()).unwrap());
        let [plain, inspected] = [false, true].map(|inspect| {
            // Each is to another reel, forward or back.
            let seek = |jump: u32| {
                playback.seek(Tick(jump * 7919 % (seconds * 60))).unwrap();
                assert!(!inspect || playback.insight(TankId(0)).is_some());
            };
            let mut times: Vec<f64> =
                (0..SEEKS).scan(seek, |seek, jump| Some(timed(|| seek(jump)).1 * 1000.0)).collect();
            times.sort_by(f64::total_cmp);
            format!("{:.1} ms, {:.1} ms", times[times.len() / 2], times[times.len() - 1])
        });
        let megabytes = file.path().metadata().unwrap().len() as f64 / 1e6;
        let ratio = recording / playing;
        let opening = opening * 1000.0;
        println!("| {tanks} | {seconds} | {megabytes:.1} | {ratio:.1}× | {opening:.0} ms | {plain} | {inspected} |");
    }
}
