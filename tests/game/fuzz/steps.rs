//! The lines of the stepped protocol.

use std::cell::RefCell;

use bjs_arena::agents::{Plan, Senses, Stepper};
use bjs_arena::content::{Overrides, Setup};
use bjs_arena::files::{Library, Source};
use proptest::prelude::*;
use proptest::sample::select;

use super::{fuzz, reworded, sample};

const MATCH: &str = "(map: \"m\", time_limit: 1000000, tanks: [(driver: Human), (driver: Random)])";

const RESET: &str = r#"{"matches": [{"reset": {"seed": 7}}, {"reset": {}}]}"#;

fn stepper() -> Stepper {
    let texts = [MATCH, "()", "(size: (60, 60), cell: 2, facet: 10)"].map(|text| Source::new("m.ron", text));
    let setup = Setup::from_texts(texts, &Overrides::default(), Library::built_in()).unwrap();
    let mut stepper = Stepper::new(Plan::new(setup, 1, None, Senses::Both, 2).unwrap(), 2, |_| {});
    stepper.answer(RESET).unwrap();
    stepper
}

#[test]
fn a_changed_line_is_answered_or_is_refused_and_changes_nothing() {
    // The sample's own reset would write a replay.
    let sample = sample("tests/samples/step-1.jsonl");
    let lines: Vec<String> = sample.lines().skip(1).chain([RESET]).map(str::to_owned).collect();
    let steppers = RefCell::new([stepper(), stepper()]);
    fuzz(3000, select(lines).prop_flat_map(reworded).boxed(), |line| {
        let [sent_all, sent_the_sound] = &mut *steppers.borrow_mut();
        let Ok(reply) = sent_all.answer(&line) else { return false };
        let replies =
            [reply, sent_the_sound.answer(&line).unwrap()].map(|reply| serde_json::to_string(&reply).unwrap());
        assert_eq!(replies[0], replies[1]);
        true
    });
}
