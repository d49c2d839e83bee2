//! `bjs step`, as a program in another language would drive it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::folder::{Folder, Ran, assert_says, checkout, read};

/// An agent, a target that one hit destroys, and a tank that is too far off to be sensed.
fn range() -> Folder {
    let folder = Folder::new();
    let tanks = r#"(driver: Human, at: (0, 0), facing: 0), (name: "Target", driver: Idle, at: (0, -20), life: 1, armour: 0),
        (name: "Far", driver: Idle, at: (190, 190))"#;
    folder
        .write("flat.ron", "(size: (400, 400), cell: 8, facet: 20)")
        .write("m.ron", format!(r#"(map: "flat.ron", time_limit: 4, tanks: [{tanks}])"#));
    folder
}

fn run(folder: &Folder, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    let input = std::fs::File::open(folder.write("input", input).path("input")).unwrap();
    Ran::of(folder.command(&format!("step {arguments}")).stdin(input).output().unwrap())
}

/// The greeting, and then a reply for each line.
fn replies(folder: &Folder, arguments: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    run(folder, arguments, input).succeeded().out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn reset(seed: u64) -> String {
    json!({ "matches": [{ "reset": { "seed": seed } }] }).to_string() + "\n"
}

fn act(action: Value) -> String {
    json!({ "matches": [{ "actions": [action] }] }).to_string() + "\n"
}

fn agent(reply: &Value) -> &Value {
    &reply["matches"][0]["agents"][0]
}

#[test]
fn an_agent_senses_what_is_near_and_is_told_of_its_kill_once() {
    let shoot = act(json!({ "aim_at_tank": 2, "fire": true }));
    let all = replies(&range(), "m.ron", reset(1) + &shoot.repeat(40));
    assert_eq!((&all[0]["version"], &all[0]["step_seconds"]), (&json!(1), &json!(0.1)));
    let enemies = agent(&all[1])["senses"]["enemies"].as_array().unwrap();
    assert_eq!(enemies.iter().map(|enemy| enemy["name"].as_str().unwrap()).collect::<Vec<_>>(), ["Target"]);

    let kills: f64 = all[1..].iter().filter_map(|reply| agent(reply)["gains"]["kills"].as_f64()).sum();
    let events = all[1..].iter().flat_map(|reply| agent(reply)["senses"]["events"].as_array().unwrap());
    let last = &all[41]["matches"][0];
    assert_eq!((kills, events.filter(|event| event["kind"] == "kill").count()), (1.0, 1));
    assert_eq!((&last["end"], &last["result"]["tanks"][0]["kills"]), (&json!("time"), &json!(1)));
    assert_eq!(agent(&all[41])["gains"]["won"], 1.0);
}

#[test]
fn orders_and_commands_both_drive_and_an_action_stays_in_force() {
    let folder = range();
    let end_of = |action: Value| {
        let all = replies(&folder, "m.ron --ticks 60", reset(1) + &act(action) + &act(Value::Null).repeat(3));
        ["x", "z"].map(|axis| agent(&all[5])["senses"]["tank"][axis].as_f64().unwrap())
    };
    let [x, z] = end_of(json!({ "go_to": [15, 0] }));
    assert!((x - 15.0).hypot(z) < 4.0, "{x} {z}");
    let [x, z] = end_of(json!({ "drive": [-1, 0] }));
    assert!(x.abs() < 1.0 && z > 15.0, "{x} {z}");
}

#[test]
fn the_vector_has_a_number_for_each_name() {
    let all = replies(&range(), "m.ron --senses vector", reset(1));
    let bytes = BASE64_STANDARD.decode(agent(&all[1])["vector"].as_str().unwrap()).unwrap();
    let numbers: Vec<f32> = bytes.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect();
    let names = all[0]["vector"].as_array().unwrap();
    let of = |name: &str| numbers[names.iter().position(|known| known == name).unwrap()];
    assert_eq!(numbers.len(), names.len());
    assert_eq!([of("own.life"), of("enemy1.known"), of("enemy2.known")], [1.0, 1.0, 0.0]);
    assert!(of("enemy1.ahead") > 0.99 && (of("enemy1.distance") - 0.2).abs() < 0.01);
}

#[test]
fn matches_that_are_stepped_together_play_as_each_would_alone() {
    let folder = Folder::new();
    let turn = json!({ "actions": [{ "toward": "box", "aim_toward": "enemy1", "fire": true }] });
    let hashes = |seeds: &[u64], jobs: u32| {
        let resets: Value = seeds.iter().map(|seed| json!({ "reset": { "seed": seed } })).collect();
        let step = json!({ "matches": vec![&turn; seeds.len()] });
        let input = format!("{}\n{}", json!({ "matches": resets }), format!("{step}\n").repeat(3));
        let arguments = format!("quick --time-limit 3 --ticks 60 --matches {} --jobs {jobs}", seeds.len());
        let last = replies(&folder, &arguments, input).pop().unwrap();
        let hash = |state: &Value| state["result"]["state_hash"].as_str().unwrap().to_owned();
        last["matches"].as_array().unwrap().iter().map(hash).collect::<Vec<_>>()
    };
    let together = hashes(&[5, 6, 5], 3);
    assert_eq!(together, [hashes(&[5], 1), hashes(&[6], 1), hashes(&[5], 2)].concat());
    assert_ne!(together[0], together[1]);
}

#[test]
fn a_bad_line_gets_an_error_that_names_it_and_changes_nothing() {
    let folder = range();
    let drive = act(json!({ "drive": [1, 0] }));
    let clean = replies(&folder, "m.ron", reset(1) + &drive).pop();
    let faults: [(Vec<u8>, &str); 11] = [
        ("{\"matches\": [\n".into(), "EOF"),
        (b"\xff\n".into(), "not UTF-8"),
        ("{\"matches\": []}\n".into(), "matches: there are 1, and this gives 0"),
        ("{\"matches\": [{\"actions\": []}]}\n".into(), "there are 1 agents, and this gives 0"),
        ("{\"matches\": [{\"reset\": {\"record\": \"m.ron\"}}]}\n".into(), "matches[0].reset: "),
        (act(json!({ "fier": true })).into(), "unknown field `fier`"),
        (act(json!({ "fire": 1 })).into(), "matches[0].actions[0].fire: invalid type"),
        (act(json!({ "weapon": "canon" })).into(), "did you mean `cannon`"),
        (act(json!({ "aim_at_tank": 4 })).into(), "numbered from 1 to 3"),
        (act(json!({ "go_to": [1e30, 0] })).into(), "go_to: a place is within"),
        (act(json!({ "drive": [1, 0], "toward": "box" })).into(), "give only one"),
    ];
    let lines: Vec<u8> = faults.iter().flat_map(|(line, _)| line.clone()).collect();
    let mut all = replies(&folder, "m.ron", [reset(1).as_bytes(), &lines, drive.as_bytes()].concat());
    for (number, (_, cause)) in (2..).zip(faults) {
        assert_says(all[number]["error"].as_str().unwrap(), &[&format!("line {number}: "), cause]);
    }
    assert_eq!(all.pop(), clean);

    let all = replies(&folder, "m.ron --ticks 600", drive.clone() + &reset(1) + &drive.repeat(2));
    assert_says(all[1]["error"].as_str().unwrap(), &["reset it first"]);
    assert_says(all[4]["error"].as_str().unwrap(), &["is over"]);
    run(&folder, "m.ron", vec![b' '; 17 << 20]).refused(&["line 1", "16 MiB"]);
}

#[test]
fn lines_from_windows_are_read_as_clean_ones() {
    let folder = range();
    let input = reset(1) + &act(json!({ "dash": true }));
    let saved = format!("\u{feff}{}", input.replace('\n', "\r\n\r\n").trim_end());
    assert_eq!(replies(&folder, "m.ron", saved), replies(&folder, "m.ron", input));
}

#[test]
fn any_values_in_an_action_are_refused_or_leave_the_tank_in_the_world() {
    let fields = "drive go_to toward away_from aim aim_at aim_at_tank aim_toward weapon fire dash";
    let values =
        json!([0, -1, 3, 1e39, -3e38, "", "goal", "danger", "mine", true, [], [0, 0], [1e39, -1e39], [1e5, -1e5]]);
    let actions =
        fields.split(' ').flat_map(|field| values.as_array().unwrap().iter().map(move |v| json!({ field: v })));
    let all = replies(&range(), "m.ron --time-limit 60", reset(1) + &actions.map(act).collect::<String>());
    let places: Vec<_> = all[1..].iter().filter(|reply| reply["error"].is_null()).map(agent).collect();
    assert!((20..100).contains(&places.len()), "{}", places.len());
    assert!(places.iter().all(|agent| agent["senses"]["tank"]["x"].as_f64().is_some_and(|x| x.abs() < 200.0)));
}

#[test]
fn an_agent_can_act_through_a_script() {
    let folder = range();
    let script = "return function(tank)
  local action = tank:ask_agent({ tank.z, #tank:enemies() })
  tank:drive(action and action.throttle or 0, 0)
end";
    let input = reset(1) + &act(json!({ "throttle": -1 }));
    let all = replies(folder.write("body.lua", script), "m.ron --script body.lua --ticks 120", input);
    let [before, after] = [1, 2].map(|line| agent(&all[line])["report"].clone());
    assert!(before[0].as_f64().unwrap().abs() < 0.1 && before[1] == 1.0, "{before}");
    assert!(after[0].as_f64() > Some(5.0), "{after}");
}

#[test]
fn an_episode_is_a_replay_that_verifies_even_if_the_input_ends_early() {
    let folder = range();
    let input = "{\"matches\": [{\"reset\": {\"record\": \"e.replay\"}}]}\n".to_owned();
    replies(&folder, "m.ron", input + &act(json!({ "aim_toward": "enemy1", "fire": true })).repeat(30));
    let result = folder.bjs("replay e.replay --verify --json").json();
    assert_eq!((&result["ticks"], &result["tanks"][0]["kills"]), (&json!(180), &json!(1)));
}

#[test]
fn every_request_of_version_1_is_understood() {
    let all = replies(&range(), "m.ron --matches 2", read(checkout("tests/samples/step-1.jsonl")));
    let times: Vec<_> = all[1..].iter().map(|reply| reply["matches"][0]["time"].as_f64()).collect();
    assert_eq!(times, [0.0, 0.1, 0.2, 0.3].map(Some), "{all:?}");
}

#[test]
fn a_weapon_stays_chosen_and_a_repeated_bearing_follows_the_hull() {
    let input = reset(1) + &act(json!({ "weapon": "machine gun" })) + &act(json!({ "drive": [1, 0.2], "aim": 0 }));
    let all = replies(&range(), "m.ron --time-limit 9", input + &act(Value::Null).repeat(50));
    for tank in all[20..].iter().map(|reply| &agent(reply)["senses"]["tank"]) {
        let off = tank["turret"].as_f64().unwrap() - tank["heading"].as_f64().unwrap();
        assert!(tank["weapon"] == "machine gun" && off.to_radians().cos() > 0.7, "{tank}");
    }
}

#[test]
fn a_replay_outlasts_a_refused_reset_and_names_who_drove() {
    let folder = Folder::new();
    let record = |path: &str| json!({ "matches": [{ "reset": { "record": path } }] }).to_string() + "\n";
    folder.write("notes.txt", "mine").write("body.lua", "return function() end");
    for flags in ["", "--script body.lua"] {
        let input = record("e.replay") + &record("e.replay") + &record("notes.txt") + &act(Value::Null);
        let all = replies(&folder, &format!("hrp_vs_fsm --time-limit 1 --ticks 60 {flags}"), input);
        assert!(all[3]["error"].is_string());
        let [played, verified] =
            [all[4]["matches"][0]["result"].clone(), folder.bjs("replay e.replay --verify --json").json()];
        assert_eq!((&verified["ticks"], &verified["tanks"][0]["driver"]), (&json!(60), &played["tanks"][0]["driver"]));
    }
}
