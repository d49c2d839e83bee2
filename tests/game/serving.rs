//! `bjs serve` and `bjs join`, as real processes on loopback.

use std::net::UdpSocket;
use std::process::{Child, Stdio};
use std::sync::mpsc::Receiver;

use bjs_arena::replay::{Playback, Replay};
use bjs_arena::sim::Tick;

use crate::folder::{Folder, Process, Ran};

const DUEL: &str =
    r#"(map: "mini_arena", time_limit: 3, tanks: [(name: "Left", driver: Human), (driver: Human), (driver: Random)])"#;

/// A server on a port of its own, its address, and its log.
pub fn serve(folder: &Folder, arguments: &str) -> (Process, String, Receiver<String>) {
    let mut command = folder.command(&format!("serve {arguments} --seed 0 --listen 127.0.0.1:0"));
    let mut server = Process(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let log = server.log();
    let first = log.recv().unwrap();
    (server, first.strip_prefix("Listening on ").expect(&first).to_owned(), log)
}

fn join(folder: &Folder, arguments: &str) -> Child {
    folder.command(&format!("join {arguments}")).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn two_scripts_play_a_servers_match_from_their_own_folders_and_all_three_print_its_result() {
    let here = Folder::new();
    let there = Folder::new();
    here.write("m.ron", DUEL);
    there.write(
        "mine.lua",
        "return function(tank) tank:drive(1, 0.5) tank:fire() tank:show_sign('Hi') print('I sense ' .. tank.mode) end",
    );
    let (mut server, address, _log) = serve(&here, "m.ron --password sesame --rounds 1 --json --record r");
    there.bjs(&format!("join {address} --bot hrp")).refused(&["needs a password"]);
    there.bjs(&format!("join {address} --bot hrp --password sesame --class hevy")).refused(&["did you mean `heavy`"]);

    let guests = ["mine.lua --name Ann", "hrp"]
        .map(|bot| join(&there, &format!("{address} --password sesame --json --bot {bot}")));
    let [mine, hrp] = guests.map(|guest| Ran::of(guest.wait_with_output().unwrap()));
    assert!(mine.err.contains("I sense deathmatch"), "{}", mine.err);
    let result = mine.json();
    let ann = result["tanks"].as_array().unwrap().iter().find(|tank| tank["name"] == "Ann").unwrap();
    assert!(ann["shots"].as_u64() > Some(0) && ann["distance"].as_f64() > Some(3.0), "{result}");
    let served: serde_json::Value = serde_json::from_reader(server.0.stdout.take().unwrap()).unwrap();
    assert_eq!([&served, &hrp.json(), &here.bjs("replay r --verify --json").json()], [&result; 3]);
    assert_eq!(server.0.wait().unwrap().code(), Some(0));
    let mut playback = Playback::new(Replay::open(&here.path("r")).unwrap()).unwrap();
    playback.seek(Tick(90)).unwrap();
    assert!(
        playback.snapshot().tanks.iter().any(|tank| tank.sign.text() == Some("Hi")),
        "a guest's script gives signs"
    );
}

#[test]
fn a_port_in_use_another_version_and_a_broken_script_each_get_a_plain_message() {
    let folder = Folder::new();
    let other = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = other.local_addr().unwrap();
    folder.bjs(&format!("serve quick --listen {address}")).refused(&[&address.to_string(), "the port is in use"]);
    folder.write("bad.lua", "return 5 +").bjs(&format!("join {address} --bot bad.lua")).refused(&["bad.lua:1"]);

    let guest = join(&folder, &format!("{address} --bot hrp"));
    other.send_to(b"\xffBJS!\x63\0\0\0", other.recv_from(&mut [0; 999]).unwrap().1).unwrap();
    Ran::of(guest.wait_with_output().unwrap()).refused(&[
        "another version",
        "99",
        "this machine needs a newer release",
    ]);
}

#[test]
fn a_guest_that_is_killed_and_started_again_gets_its_seat_back() {
    let folder = Folder::new();
    folder.write("m.ron", r#"(map: "mini_arena", time_limit: 600, tanks: [(driver: Human), (driver: Idle)])"#);
    folder.write("bot.lua", "return function(tank) print('driving tank ' .. tank.id) end");
    let (_server, address, _log) = serve(&folder, "m.ron");
    for _ in 0..2 {
        let mut guest = Process(join(&folder, &format!("{address} --bot bot.lua --name Ann")));
        assert!(guest.log().iter().any(|line| line.contains("driving tank 1")));
    }
}

#[cfg(unix)]
#[test]
fn a_password_is_taken_from_the_environment_and_is_never_printed() {
    let folder = Folder::new();
    let (_server, address, _log) = serve(&folder, "quick --password sesame");
    folder.shell(&format!("BJS_PASSWORD=wrong $BJS join {address} --bot hrp")).refused(&["the password is wrong"]);
    let ran = folder.shell(&format!("BJS_PASSWORD='sesame\r' $BJS join {address} --bot hrp"));
    assert!(ran.status == Some(2) && ran.err.contains("BJS_PASSWORD") && !ran.err.contains("sesame"), "{}", ran.err);
}

#[test]
fn a_server_draws_a_new_seed_for_each_match_unless_it_is_given_one() {
    let folder = Folder::new();
    folder.write("m.ron", r#"(map: "mini_arena", seed: 3, time_limit: 0.1, tanks: [(driver: Idle, count: 2)])"#);
    let seed_with = |flags: &str| {
        folder.bjs(&format!("serve m.ron --listen 127.0.0.1:0 --rounds 1 --json{flags}")).json()["seed"].clone()
    };
    assert_ne!(seed_with(""), seed_with(""));
    assert_eq!(seed_with(" --seed 7"), 7);
}
