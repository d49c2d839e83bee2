//! `ai_scripts/api.lua` and `referee.lua` describe exactly what the game gives a script.

use std::collections::{BTreeMap, BTreeSet};

use crate::folder::{Folder, checkout, read};
use crate::scene::{Scene, at};

/// Prints `Class.member type` for each member of each table of the API, the first time it is met.
const SURVEY: &str = "
local told, queue = {}, {}
local function survey(class, ...)
  for _, record in ipairs({ ... }) do
    for key, value in pairs(record) do
      local line = `{class}.{key} {type(value)}`
      if not told[line] then told[line] = true table.insert(queue, line) end
    end
  end
end
bjs.on_end(function(_, ending)
  queue = {} survey('Ending', ending)
  for _, line in ipairs(queue) do print(line) end
end)
return function(tank)
  survey('Tank', tank) survey('Host', bjs) survey('Map', tank.map) survey('Weapon', unpack(tank.weapons))
  survey('Contact', unpack(tank:enemies())) survey('Contact', unpack(tank:allies())) survey('Shot', unpack(tank:shots()))
  survey('Bonus', unpack(tank:bonus_spots())) survey('Event', unpack(tank:events())) survey('Ground', tank:ground(0, 0))
  survey('Flag', tank:flags()) survey('Storm', tank:storm()) survey('Zone', tank:zone()) survey('Prop', unpack(tank:props()))
  survey('Mark', unpack(tank:marks())) survey('Bonus', unpack(tank:announced())) survey('BonusKind', tank.bonus_kinds.life)
  if tank.mode == 'hold the zone' then tank:aim_at_tank(2) tank:fire() end
  if #queue > 0 then print(table.remove(queue)) end
  if #queue > 0 then print(table.remove(queue)) end
end";

/// Each member of the annotations, with the Lua type that its annotation stands for.
fn described(file: &str) -> BTreeMap<String, &'static str> {
    let mut class = String::new();
    let mut members = BTreeMap::new();
    for line in read(checkout(file)).lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["---@class", name, ..] => class = name.to_owned(),
            ["---@field", name, kind, ..] => {
                let kind = match kind.trim_end_matches('?') {
                    "number" | "integer" => "number",
                    "boolean" => "boolean",
                    kind if ["string", "Side", "MarkKind"].contains(&kind) || kind.starts_with('"') => "string",
                    _ => "table",
                };
                members.insert(format!("{class}.{name}"), kind);
            }
            ["function", name, ..] => {
                members.insert(format!("{class}.{}", name.split([':', '.', '(']).nth(1).unwrap()), "function");
            }
            _ => {}
        }
    }
    members
}

#[test]
fn every_field_and_function_is_described_with_its_type_and_nothing_else_is() {
    let boxes = "bonuses: [(kind: \"life\", at: (0, -30)), (kind: \"speed\", at: (30, 0)), (kind: \"power\", at: (-50, 0))], props: [Crate(at: (-20, -30))], zones: [(0, 50), (50, 50)], bases: [(30, 0), (60, 60)]";
    let scene = Scene::on(boxes)
        .set("mode: CaptureTheFlag")
        .player(at(0, 0))
        .with("team: \"red\"")
        .script("bot", at(0, -30), SURVEY)
        .with("team: \"blue\"");
    let mut flags =
        scene.bot("mate", at(30, 0), "tank:send('hello', {}) tank:show_sign('hi')").with("team: \"blue\"").start();
    flags.run_seconds(1).fire("cannon", "bot").run_seconds(10);
    let mut storm = Scene::flat()
        .set("mode: LastTankStanding, referee: \"referee.lua\"")
        .file("referee.lua", "return function(battle) battle:mark_tanks('protect', 1) end")
        .script("bot", at(0, 0), SURVEY)
        .start();
    let scene = Scene::on(boxes).set("mode: HoldTheZone").script("bot", at(0, 0), SURVEY).with("team: \"a\"");
    let mut zone = scene.tank("enemy", at(20, 0)).with("team: \"b\"").start();
    let mut brief = Scene::flat().set("time_limit: 1").script("bot", at(0, 0), SURVEY).start();
    let prints = [
        brief.run_seconds(1).prints("bot"),
        flags.prints("bot"),
        storm.run_seconds(15).prints("bot"),
        zone.run_seconds(15).prints("bot"),
    ];
    let real: BTreeSet<String> = prints.concat().into_iter().map(str::to_owned).collect();
    let described: BTreeSet<String> =
        described("ai_scripts/api.lua").iter().map(|(member, kind)| format!("{member} {kind}")).collect();
    assert!(real.len() > 100);
    assert_eq!(real.symmetric_difference(&described).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_field_and_function_that_a_referee_has_is_described_and_nothing_else_is() {
    let (opening, _) = SURVEY.split_once("bjs.on_end").unwrap();
    let referee = "return function(battle)
      survey('Battle', battle) survey('Combatant', unpack(battle:tanks())) survey('BattleEvent', unpack(battle:events()))
      survey('Box', unpack(battle:boxes())) survey('BrainReport', battle:brain(1)) survey('NodeReport', battle:brain(1).nodes[1])
      if #queue > 0 then print(table.remove(queue)) end
    end";
    let tanks = r#"(driver: Human, team: "a", count: 3, respawns: true), (driver: Script("hrp"), team: "b", count: 3, respawns: true)"#;
    let folder = Folder::new();
    folder.write("referee.lua", format!("{opening}{referee}"));
    folder.write(
        "m.ron",
        format!(
            r#"(map: "mini_arena", mode: TeamDeathmatch, referee: "referee.lua", time_limit: 120, tanks: [{tanks}])"#
        ),
    );
    let log = folder.bjs("run m.ron --bot tactician").succeeded().err;
    let real: BTreeSet<String> =
        log.lines().filter_map(|line| Some(line.split_once("the referee: ")?.1.to_owned())).collect();
    let described = described("ai_scripts/referee.lua");
    let described: BTreeSet<String> = described.iter().map(|(member, kind)| format!("{member} {kind}")).collect();
    assert_eq!(real.symmetric_difference(&described).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_parameter_is_checked_under_its_described_name() {
    let annotations = read(checkout("ai_scripts/api.lua"));
    let mut checked = 0;
    let mut samples = BTreeMap::new();
    for line in annotations.lines() {
        if let ["---@param", name, kind, ..] = line.split_whitespace().collect::<Vec<_>>()[..] {
            let name = name.trim_end_matches('?');
            let example = line.split('`').nth(1).unwrap_or_default();
            let text = [("name", "'cannon'"), ("weapon", "'cannon'"), ("kind", example), ("reuse", "{}")]
                .into_iter()
                .find(|&(known, _)| known == name);
            samples.insert(
                name,
                text.map_or(if ["number", "integer"].contains(&kind) { "1" } else { "'red'" }, |(_, sample)| sample),
            );
        }
        let Some((method, parameters)) =
            line.strip_prefix("function Tank:").and_then(|rest| rest.split(')').next()?.split_once('('))
        else {
            continue;
        };
        let parameters: Vec<&str> = parameters.split(", ").filter(|name| !name.is_empty()).collect();
        let call = |wrong: &str| {
            let arguments: Vec<&str> =
                parameters.iter().map(|&name| if name == wrong { "print" } else { samples[name] }).collect();
            format!("print(pcall(function() tank:{method}({}) end))\n", arguments.join(", "))
        };
        let body: String = [""].iter().chain(&parameters).map(|wrong| call(wrong)).collect();
        let mut battle = Scene::mini_arena().bot("bot", at(-46, 0), &body).start();
        let prints = battle.run_seconds(0.1).prints("bot");
        assert_eq!(prints[0], "true", "{method}");
        for (answer, name) in prints[1..].iter().zip(&parameters) {
            assert!(answer.contains(&format!("{method}: `{name}` ")), "{method}, {name}: {answer}");
            checked += 1;
        }
    }
    assert!(checked > 40);
}
