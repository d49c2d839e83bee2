//! What the editors read from a script or a map, and their edits of it.

use bjs_arena::content::{MapFile, Rules};
use bjs_arena::files::{Library, Origin, Source};
use bjs_arena::workshop::map::{self, MapPlan, Mirror};
use bjs_arena::workshop::script::{Completions, Edit, Parsed, Skills};
use glam::vec2;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{fuzz, reworded, sample};
use crate::folder::{checkout, files_under, read};

/// Every edit that the diagram could offer for one node.
fn edits(bot: &Parsed, skills: &Skills, index: usize) -> Vec<Edit> {
    let node = &bot.outline.nodes[index];
    let mut edits = vec![Edit::Rename { node: index, name: "ž\"".into() }];
    if let Some(parent) = node.parent.filter(|_| node.is_listed()) {
        let siblings = bot.outline.children(parent).filter(|&each| bot.outline.nodes[each].is_listed());
        edits.extend(siblings.map(|to| Edit::Move { node: index, to }));
        edits.push(Edit::Remove { node: index });
    }
    if node.takes_children() {
        edits.extend(
            bot.additions(skills, index).into_iter().take(2).map(|offer| Edit::Add { parent: index, code: offer.code }),
        );
    }
    for setting in &node.settings {
        let span = &setting.value.span;
        let offers = bot.values(skills, &setting.key, span).into_iter().take(1);
        edits.extend(offers.map(|offer| Edit::Replace { span: span.clone(), code: offer.code }));
        edits.extend(setting.position.map(|position| Edit::RemoveSetting { node: index, position }));
    }
    edits
}

#[test]
fn a_changed_script_has_an_error_or_a_diagram_whose_edits_leave_it_lua() {
    let skills =
        Skills::find(&Library::built_in(), &[Origin::BuiltIn("ai_scripts/tanks/hrp.lua".into()).read().unwrap()]);
    let files = ["templates", "enemies"].map(|folder| files_under(&checkout("ai_scripts").join(folder), "lua"));
    let scripts: Vec<String> = files.concat().into_iter().map(read).collect();
    fuzz(600, (select(scripts).prop_flat_map(reworded).boxed(), any::<Index>()), |(text, choice)| {
        let parsed = Parsed::of(&Source::new("bot.lua", &text));
        let nothing = Parsed::default();
        let cursor = text.floor_char_boundary(choice.index(text.len()));
        let completions = Completions::at(&text, cursor, &parsed.as_ref().unwrap_or(&nothing).syntax, &skills);
        assert!(text.get(completions.span).is_some());

        let Ok(bot) = parsed else { return false };
        if bot.outline.nodes.is_empty() {
            return true;
        }
        for edit in edits(&bot, &skills, choice.index(bot.outline.nodes.len())) {
            if let Ok(edited) = bot.edited(&edit) {
                Parsed::of(&Source::new("bot.lua", &edited)).unwrap_or_else(|fault| panic!("{edit:?}: {fault}"));
            }
        }
        true
    });
}

#[test]
fn a_changed_map_is_refused_or_has_pieces_that_can_be_edited() {
    let rules = Rules::parse(&Source::new("rules.ron", "()")).unwrap();
    let parse = |text: &str| MapFile::parse(&Source::new("m.ron", text), &rules, 2);
    let maps = ["tests/samples/version-1/map.ron", "maps/mini_arena.ron", "assets/templates/map.ron"].map(sample);
    fuzz(1500, (select(maps.to_vec()).prop_flat_map(reworded).boxed(), any::<Index>()), |(text, choice)| {
        if parse(&text).is_err() {
            return false;
        }
        let plan = MapPlan::of(text.as_str().into());
        let piece = choice.get(&plan.pieces);
        let to = vec2(1.0, -2.0);
        let dragged = piece.handles().into_iter().map(|(handle, from)| piece.dragged(handle, from, from + to, 0.5));
        let changes = dragged.chain([piece.moved(to), piece.turned(15.0)]).map(map::Edit::Change);
        for edit in changes.chain([map::Edit::Reorder(piece.id, 0)]) {
            let after = MapPlan::of(plan.edited(&edit, Mirror::Off).into());
            assert_eq!(after.pieces.len(), plan.pieces.len());
            // A number may have left its range, but the text is still RON.
            assert!(
                parse(&after.text).is_ok() || ron::from_str::<serde::de::IgnoredAny>(&after.text).is_ok(),
                "{}",
                after.text
            );
        }
        true
    });
}
