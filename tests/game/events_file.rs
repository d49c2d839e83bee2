//! `--events`, on a match and on its replay.

use serde_json::Value;

use crate::folder::{Folder, checkout, read};

fn of_kind<'a>(events: &'a [Value], kind: &'a str) -> impl Iterator<Item = &'a Value> {
    events.iter().filter(move |event| event["kind"] == kind)
}

#[test]
fn a_match_and_its_replay_give_the_same_events_which_add_up_to_the_result() {
    let folder = Folder::new();
    let result = folder.result("hrp_vs_fsm --time-limit 90 --record r --events live");
    folder.bjs("replay r --events again").succeeded();
    assert_eq!(read(folder.path("live")), read(folder.path("again")));

    let events = folder.lines("live");
    assert!(events.is_sorted_by_key(|event| event["time"].as_f64().unwrap()));
    assert!(of_kind(&events, "death").count() > 5 && of_kind(&events, "switch").count() > 50);
    for (number, tank) in (1..).zip(result["tanks"].as_array().unwrap()) {
        let its = |kind, field| of_kind(&events, kind).filter(move |event| event[field] == number);
        assert_eq!(tank["deaths"], its("death", "tank").count());
        assert_eq!(tank["kills"], its("death", "by").count());
        assert_eq!(tank["assists"], its("assist", "tank").count());
        assert_eq!(tank["bonuses"], its("pickup", "tank").count());
        let taken: f64 = its("hit", "tank").map(|hit| hit["damage"].as_f64().unwrap()).sum();
        assert!((taken - tank["damage_taken"].as_f64().unwrap()).abs() < 1.0, "{taken} and {tank}");
    }
}

#[test]
fn every_kind_and_field_of_version_1_is_still_written() {
    let folder = Folder::new();
    folder.result("hrp_vs_fsm --events new");
    let written = folder.lines("new");
    let sample = folder.write("old", read(checkout("tests/samples/events-1.jsonl"))).lines("old");
    assert_eq!(sample.len(), 9);
    for old in &sample {
        let has_its_fields = |new: &Value| {
            let mut fields = old.as_object().unwrap().iter();
            fields.all(|(name, value)| std::mem::discriminant(value) == std::mem::discriminant(&new[name]))
        };
        assert!(of_kind(&written, old["kind"].as_str().unwrap()).any(has_its_fields), "{old}");
    }
    folder.result("quick --time-limit 1 --events old");
}
