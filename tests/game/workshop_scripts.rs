//! Editing a script through its diagram.

use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;

use bjs_arena::content::{Entry, Texts};
use bjs_arena::files::lua_syntax::Syntax;
use bjs_arena::files::{Library, Origin, Source, rewritten};
use bjs_arena::lab::{Jobs, Verdict};
use bjs_arena::workshop::script::{Completions, Edit, Parsed, Part, Role, Skills, Tryout};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::folder::{Folder, checkout, files_under, read};
use crate::scene::{Scene, at};

static SKILLS: LazyLock<Skills> = LazyLock::new(|| Skills::find(&Library::built_in(), &[shipped("tanks/hrp")]));

fn shipped(name: &str) -> Source {
    Origin::BuiltIn(format!("ai_scripts/{name}.lua").into()).read().unwrap()
}

#[track_caller]
fn parsed(text: &str) -> Parsed {
    Parsed::of(&Source::new("bot.lua", text)).unwrap_or_else(|fault| panic!("{fault}\n{text}"))
}

#[track_caller]
fn node(parsed: &Parsed, word: &str, name: &str) -> usize {
    parsed.outline.nodes.iter().position(|node| node.word == word && node.is_called(name)).unwrap()
}

/// Plays a script, or a module that gives a brain, and fails at any error or warning.
#[track_caller]
fn assert_plays(text: &str, seconds: f64) {
    let brain = "local brain = require('edited') return type(brain) == 'function' and brain {} or brain";
    let scene = Scene::flat().file("edited.lua", text).script("bot", at(0, 0), brain).tank("target", at(0, 20));
    let mut battle = scene.try_start().unwrap_or_else(|fault| panic!("{fault}\n{text}"));
    battle.run_seconds(seconds);
    assert_eq!((battle.errors("bot"), battle.warnings("bot")), (vec![], vec![]), "{text}");
}

fn templates() -> Vec<String> {
    files_under(&checkout("ai_scripts/templates"), "lua").iter().map(read).collect()
}

#[test]
fn the_shipped_fsm_and_hrp_are_drawn_whole_and_what_they_compute_is_marked() {
    let fsm = parsed(&shipped("brains/fsm").text);
    let count = |parsed: &Parsed, word| parsed.outline.nodes.iter().filter(|node| node.word == word).count();
    assert_eq!(["state", "to", "ask"].map(|word| count(&fsm, word)), [6, 23, 2]);
    let hrp = parsed(&shipped("brains/hrp").text);
    assert_eq!(["plan", "rule"].map(|word| count(&hrp, word)), [2, 10]);
    let priority = |rule| &hrp.outline.nodes[node(&hrp, "rule", rule)].settings[0].value;
    assert!(priority("collect life").is_computed && !priority("shoot").is_computed);

    let options = parsed(&shipped("tanks/hrp").text).outline.numbers;
    assert_eq!((&*options[1].0, options[1].1.value, options[1].1.range), ("cautious_below", 0.35, Some([0.0, 0.7])));
}

#[test]
fn the_transitions_to_a_state_follow_its_name_and_go_with_it() {
    let text = shipped("brains/fsm").text;
    let fsm = parsed(&text);
    let renamed = fsm.edited(&Edit::Rename { node: node(&fsm, "state", "life"), name: "say \"ow\\".into() }).unwrap();
    assert_eq!(
        renamed,
        text.replace(r#"to "life""#, r#"to "say \"ow\\""#).replace(r#"state "life""#, r#"state "say \"ow\\""#)
    );
    assert_eq!(node(&parsed(&renamed), "state", "say \"ow\\"), node(&fsm, "state", "life"));
    assert_plays(&renamed, 1.0);
    assert!(fsm.edited(&Edit::Rename { node: node(&fsm, "state", "life"), name: "kill".into() }).is_err());

    for state in ["kill", "run", "life", "ammo", "armour", "objective"] {
        let without = fsm.edited(&Edit::Remove { node: node(&fsm, "state", state) }).unwrap();
        assert!(parsed(&without).outline.nodes.iter().all(|node| !node.is_called(state)), "{without}");
        assert_plays(&without, 0.2);
    }
}

#[test]
fn a_transition_leads_where_the_library_would_take_it() {
    let text = r#"local m = require("lib.machine")
return m.parallel "both" {
  m.machine "legs" {
    m.state "wait" { m.to "aim" { after = 1 }, m.to "round/aim" { after = 2 } },
    m.state "patrol" { m.machine "round" { m.state "aim" {} } },
  },
  m.machine "gun" { m.state "idle" {}, m.state "aim" {} },
}"#;
    let bot = parsed(text);
    let rename = |node: usize| bot.edited(&Edit::Rename { node, name: "new".into() }).unwrap();
    assert_eq!(rename(node(&bot, "machine", "round")), text.replace("round", "new"));
    assert_eq!(rename(node(&bot, "state", "aim")), text.replacen("aim", "new", 3));
    assert!(bot.outline.transitions_to(bot.outline.nodes.len() - 1).is_empty());
}

#[test]
fn a_rule_that_is_moved_takes_its_comments_along_and_a_new_one_requires_what_it_lacks() {
    let head = "-- Mine.\nlocal p = require 'lib.plan'\n";
    let (first, second) = ("  -- First.\n  p.rule 'a' { act = print }, -- ah\n", "  p.rule 'b' { act = print }");
    let bot = parsed(&format!("{head}local search = 1\nreturn p.plan 'x' {{\n{first}\n{second}\n}}"));
    let moved = bot.edited(&Edit::Move { node: 1, to: 2 }).unwrap();
    assert_eq!(moved, format!("{head}local search = 1\nreturn p.plan 'x' {{\n{second},\n\n{first}}}"));

    let added = bot.edited(&Edit::Add { parent: 0, code: bot.additions(&SKILLS, 0).remove(0).code }).unwrap();
    let requires = "local is = require(\"skills.conditions\")\nlocal my_search = require(\"skills.search\")\n";
    let rule = "  p.rule \"rule 1\" { priority = 10, when = is.life_below(0.3), act = my_search() },\n";
    assert_eq!(added, format!("{head}{requires}local search = 1\nreturn p.plan 'x' {{\n{first}\n{second},\n{rule}}}"));
}

#[test]
fn every_template_destroys_a_target() {
    for text in templates() {
        let mut battle =
            Scene::flat().script("bot", at(0, 0), &text).tank("target", at(0, 25)).with("life: 10").start();
        assert!(battle.run_until(20, |battle| battle.result("bot").kills > 0).is_some(), "{text}");
        assert_eq!((battle.errors("bot"), battle.warnings("bot")), (vec![], vec![]));
    }
}

#[test]
fn all_that_the_palette_offers_plays() {
    let plan = parsed(&shipped("templates/plan").text);
    let heal = &plan.outline.nodes[node(&plan, "rule", "heal")];
    for (setting, least) in heal.settings.iter().zip([3, 14, 12]) {
        let offers = plan.offers(&SKILLS, Role::of_key(&setting.key).unwrap(), setting.value.span.start);
        assert!(offers.len() >= least, "{offers:?}");
        for offer in offers {
            let text = plan.edited(&Edit::Replace { span: setting.value.span.clone(), code: offer.code }).unwrap();
            assert_plays(&text.replace("when = is.life_below(0.3), ", ""), 0.3);
        }
    }
    let others = ["brains/fsm", "brains/hrp", "tanks/sentry"].map(|name| shipped(name).text.to_string());
    for bot in templates().iter().chain(&others).map(|text| parsed(text)) {
        let mut words = Vec::new();
        for (index, node) in bot.outline.nodes.iter().enumerate() {
            if !node.takes_children() || words.contains(&node.word) {
                continue;
            }
            words.push(node.word);
            for offer in bot.additions(&SKILLS, index).into_iter().take(2) {
                let text = bot.edited(&Edit::Add { parent: index, code: offer.code }).unwrap();
                assert!(parsed(&text).outline.nodes.len() > bot.outline.nodes.len());
                assert_plays(&text, 0.2);
            }
        }
    }
}

#[test]
fn completion_knows_the_api_its_types_and_the_skills_and_keeps_out_of_prose() {
    let start = "local is = require('skills.conditions')\n";
    let syntax = Syntax::of(start).unwrap();
    let complete = |typed: &str| {
        let text = format!("{start}{typed}");
        Completions::at(&text, text.len(), &syntax, &SKILLS).suggestions
    };
    let names = |typed: &str| complete(typed).into_iter().map(|suggestion| suggestion.name).collect::<Vec<_>>();
    assert_eq!(names("tank:aim_at"), ["aim_at", "aim_at_tank"]);
    assert_eq!(names("tank.map.wi"), ["width"]);
    assert_eq!(names("for _, foe in ipairs(tank:enemies()) do\n  if foe.vis"), ["visible"]);
    assert_eq!(names("local hurt_badly = 1\nprint(hur"), ["hurt_badly"]);
    assert_eq!(complete("is.life_b")[0].help, "Holds while the tank has less than a share of its life.");
    for typed in ["-- tank:", "x = 'tank:'", "x = \"tank:", "x = 1.", "local x = true"] {
        assert_eq!(names(typed), [""; 0], "{typed}");
    }
}

#[test]
fn a_script_of_any_depth_is_read_or_refused_and_a_shared_local_cannot_blow_up_its_outline() {
    for depth in [100, 900, 20_000] {
        for (open, close) in
            [("(", ")"), ("{", "}"), ("f(", ")"), ("function() return ", " end"), ("1+", ""), ("- ", "")]
        {
            let text = format!("return {}1{}", open.repeat(depth), close.repeat(depth));
            assert!(Parsed::of(&Source::new("deep.lua", &text)).is_ok() || depth > 100);
        }
    }
    let doubling = "local a = t.selector 'a' { a, a }\n".repeat(40);
    assert!(parsed(&format!("local t = require 'lib.behaviour'\n{doubling}return a")).outline.nodes.len() < 1100);
}

#[test]
fn a_tryout_plays_each_version_in_its_own_tanks_even_where_only_a_module_differs() {
    let folder = Folder::new();
    folder.write("bot.lua", "return require('mind')").write("mind.lua", "return function() end");
    let script = Origin::Disk(folder.path("bot.lua")).read().unwrap();
    let mut fighter = Texts::default();
    fighter.insert(&Origin::Disk(folder.path("mind.lua")), shipped("tanks/starter").text);
    let verdict = |latest: &Texts, earlier: &Texts| {
        let (latest, earlier) = (latest.clone(), earlier.clone());
        let tryout =
            Tryout { script: script.clone(), entry: Entry::default(), library: Library::built_in(), latest, earlier };
        let enough = |so_far: &bjs_arena::lab::Comparison| {
            if so_far.effect == 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        tryout.judge(&Jobs::new(Some(2)).unwrap(), enough).unwrap().verdict
    };
    assert_eq!(verdict(&fighter, &Texts::default()), Verdict::Better);
    assert_eq!(verdict(&fighter, &fighter), Verdict::Undecided);
}

/// A shipped script as somebody else might have laid it out and saved it.
fn files() -> impl Strategy<Value = Vec<u8>> {
    let names = [
        "brains/fsm",
        "brains/hrp",
        "tanks/guard",
        "tanks/hunter",
        "tanks/sentry",
        "templates/utility",
        "templates/planner",
    ];
    (prop::sample::select(names.to_vec()), prop::collection::vec(0..16u8, 200), any::<bool>()).prop_map(
        |(name, dice, is_crlf)| {
            let mut bytes = Vec::new();
            for (index, (line, die)) in shipped(name).text.lines().zip(dice).enumerate() {
                let end: &[u8] = if is_crlf != (die == 15) { b"\r\n" } else { b"\n" };
                let note = format!("note{index}é");
                bytes.extend(match die {
                    0 => [line.as_bytes(), b" -- }, caf\xe9 ", note.as_bytes(), end].concat(),
                    1 => [b"    -- ", note.as_bytes(), end, line.as_bytes(), end].concat(),
                    2 => [b"--[[ ", note.as_bytes(), end, b"-- rule 'x' {} ]]", end, line.as_bytes(), end].concat(),
                    3 => [end, line.replace("  ", "\t").as_bytes(), b"  ", end].concat(),
                    4 if !line.contains("--") => [line.replace(" },", " } --[[ , ]] ;").as_bytes(), end].concat(),
                    _ => [line.as_bytes(), end].concat(),
                });
            }
            bytes
        },
    )
}

/// An edit, the bytes whose lines it may touch, and by how many it changes the nodes of its parent.
fn some_edit(bot: &Parsed, kind: u8, choice: Index, other: Index) -> Option<(Edit, Vec<Range<usize>>, isize)> {
    let outline = &bot.outline;
    let index = 1 + choice.index(outline.nodes.len() - 1);
    let node = &outline.nodes[index];
    let transitions = if node.word == "state" { outline.transitions_to(index) } else { Vec::new() };
    let with_transitions = || transitions.iter().chain([&index]).map(|&each| &outline.nodes[each]);
    let parent = &outline.nodes[node.parent?];
    let end = parent.body.as_ref()?.items.last()?.span.end;
    let last = end..end;
    Some(match kind {
        0 => {
            let mut parts = node.settings.iter().flat_map(|setting| &setting.value.parts);
            let span = parts
                .find_map(|part| if let Part::Number(number) = part { Some(number.span.clone()) } else { None })?;
            (Edit::Number { span: span.clone(), value: -12.5 }, vec![span], 0)
        }
        1 => (
            Edit::Rename { node: index, name: "ž".into() },
            with_transitions().map(|each| Some(each.name.clone()?.0)).collect::<Option<_>>()?,
            0,
        ),
        2 => (Edit::Remove { node: index }, with_transitions().map(|each| each.used_at.clone()).collect(), -1),
        3 => {
            let siblings: Vec<usize> = outline
                .children(node.parent?)
                .filter(|&each| outline.nodes[each].is_listed() && node.is_listed())
                .collect();
            let to = *siblings.get(other.index(siblings.len().max(1)))?;
            let [a, b] = [index, to].map(|each| outline.nodes[each].used_at.clone());
            let passed = a.start.min(b.start)..a.end.max(b.end);
            (Edit::Move { node: index, to }, vec![passed], 0)
        }
        4 => {
            let offers = bot.additions(&SKILLS, node.parent?);
            (
                Edit::Add { parent: node.parent?, code: offers.get(other.index(offers.len().max(1)))?.code.clone() },
                vec![last],
                1,
            )
        }
        _ => {
            let setting = node.settings.iter().find(|setting| setting.key == "when")?;
            let offers = bot.offers(&SKILLS, Role::Condition, setting.value.span.start);
            let span = setting.value.span.clone();
            (Edit::Replace { span: span.clone(), code: other.get(&offers).code.clone() }, vec![span], 0)
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_edit_leaves_every_other_line_and_comment_byte_for_byte(old in files(), kind in 0..6u8, choice: Index, other: Index) {
        let source = Source::decode(Origin::Disk("bot.lua".into()), &old).unwrap();
        let bot = parsed(&source.text);
        let Some((edit, touched, gained)) = some_edit(&bot, kind, choice, other) else { return Ok(()) };
        let text = bot.edited(&edit).unwrap();
        let new = rewritten(&old, &text);

        let line_of = |byte: usize| source.text[..byte].matches('\n').count();
        let is_touched = |line: usize| touched.iter().any(|span| (line_of(span.start)..=line_of(span.end)).contains(&line));
        let mut new_lines = new.split_inclusive(|&byte| byte == b'\n');
        for (number, line) in old.split_inclusive(|&byte| byte == b'\n').enumerate() {
            let words = String::from_utf8_lossy(line);
            // A comment moves with what it stands above.
            let may_move = kind == 3 && words.trim_start().starts_with("--");
            prop_assert!(is_touched(number) || may_move || new_lines.any(|kept| kept == line), "line {number} of\n{text}");
            if let Some(comment) = line.windows(2).position(|pair| pair == b"--").filter(|_| kind != 2 || !is_touched(number)) {
                let comment = line[comment..].trim_ascii_end();
                let comment = if comment.starts_with(b"--[[ , ]]") { &comment[..9] } else { comment };
                prop_assert!(new.windows(comment.len()).any(|kept| kept == comment), "{words} in\n{text}");
            }
        }
        let after = parsed(&text);
        let parent = bot.outline.nodes[1 + choice.index(bot.outline.nodes.len() - 1)].parent.unwrap();
        let counts = [&bot, &after].map(|each| each.outline.children(parent).count() as isize);
        prop_assert_eq!(counts[1] - counts[0], gained, "{}", text);
    }
}
