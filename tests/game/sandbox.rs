//! A script can hurt only its own tank, and sees the same in every process.

use crate::folder::assert_says;
use crate::scene::{Scene, Staged, at};

/// Two seconds of a bot whose second line is `line`, beside one that behaves.
fn trial(line: &str) -> Staged {
    let mut battle =
        Scene::flat().bot("bad", at(0, 0), &format!("\n{line}")).bot("good", at(20, 0), "tank:drive(1, 0)").start();
    battle.run_seconds(2);
    assert!(battle.result("good").distance > 15.0 && battle.result("good").script_errors == 0, "{line}");
    battle
}

/// The one error that `line` is reported for names its line, and says `words`.
#[track_caller]
fn assert_stopped(line: &str, words: &str) {
    let errors = trial(line).errors("bad");
    assert_eq!(errors.len(), 1, "{line}: {errors:?}");
    assert_says(&format!("{} from {line}", errors[0]), &["bad.lua:2: "]);
    assert_says(&errors[0], &[words]);
}

#[test]
fn an_endless_loop_is_cut_off_wherever_it_hides() {
    for line in [
        "while true do end",
        "repeat until false",
        "for i = 1, math.huge do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "coroutine.wrap(function() while true do end end)()",
        "table.sort({3, 2, 1}, function() while true do end end)",
        "print(setmetatable({}, {__tostring = function() while true do end end}))",
        "for _ in function() return 1 end do end",
    ] {
        assert_stopped(line, "over its budget");
    }
}

#[test]
fn an_endless_loop_at_load_is_bad_input() {
    let fault = Scene::flat().script("bad", at(0, 0), "local x = 1\nwhile true do end").try_start().err().unwrap();
    assert_says(&fault.summary(), &["bad.lua:2", "over its budget"]);
}

#[test]
fn a_slow_library_call_is_cut_off() {
    for line in [
        "string.rep('a', 300):find(string.rep('a*', 30) .. 'b')",
        "string.rep('a', 30):find(string.rep('a?', 30) .. string.rep('a', 30) .. 'b')",
        "string.rep('a', 200000):find('.-.-.-b')",
        "string.rep('a', 200000):gsub('a', string.rep('b', 1000))",
        "string.rep('x', 1e9)",
        "table.move({}, 1, 2e9, 1)",
        "table.create(6e7, 1)",
        "local t = {} for i = 1, 1e9 do table.insert(t, 1, i) end",
    ] {
        assert_stopped(line, "over its budget");
    }
}

#[test]
fn runaway_memory_and_recursion_stop_the_think() {
    assert_stopped("local s = 'x' while true do s = s .. s end", "the script");
    assert_stopped("local t = {} for i = 1, 1e9 do t[i] = {} end", "over its budget");
    assert_stopped("local function f() return 1 + f() end f()", "");
    assert_stopped("local t = setmetatable({}, {__index = function(t, k) return t[k + 1] end}) local _ = t[1]", "");
}

#[test]
fn memory_that_leaks_a_little_each_think_meets_the_cap() {
    let mut battle =
        Scene::flat().bot("bad", at(0, 0), "\ntable.insert(tank.memory, table.create(10000, 0)) tank:stop()").start();
    assert_says(&battle.run_seconds(10).errors("bad")[0], &["bad.lua:2", "memory cap of 8 MiB"]);
}

#[test]
fn garbage_never_meets_the_cap() {
    let mut battle = Scene::flat().bot("bot", at(0, 0), "tank.memory.latest = table.create(10000, 0)").start();
    assert_eq!(battle.run_seconds(30).result("bot").script_errors, 0);
}

#[test]
fn a_flood_is_cut_off() {
    for (call, words) in [
        ("print('hello')", "20 lines of output"),
        ("tank:draw_line(0, 0, 1, 1)", "200 drawings"),
        ("tank:send('news', 1)", "8 messages"),
        ("tank:path_cost(5, 5)", "16 path costs"),
        ("tank:go_to(math.random(70), 70)", "over its budget"),
        ("tank:line_of_sight(-70, -70, 70, 70)", "over its budget"),
    ] {
        assert_stopped(&format!("while true do {call} end"), words);
    }
}

#[test]
fn an_error_is_told_once_with_a_count_and_the_next_think_runs() {
    let battle = trial("tank:drive(1, 0) error('trouble at ' .. tank.time)");
    assert_eq!((battle.errors("bad").len(), battle.result("bad").script_errors), (1, 20));
    assert!(battle.result("bad").distance > 15.0);
    assert_says(&battle.session.repeats()[0].to_string(), &["bad.lua:2", "happened 20 times"]);
}

#[test]
fn a_number_that_is_not_finite_is_an_error_that_names_the_argument() {
    assert_stopped("tank:drive(1, 0/0)", "drive: `steer` must be a finite number, but it is not-a-number");
    assert_stopped("tank:go_to(math.huge, 0)", "go_to: `x` must be a finite number, but it is infinity");
    assert_stopped("tank:aim_at(0, 0, 0/0)", "aim_at: `y`");
    assert_stopped("tank:go_to(tank.nowhere, 0)", "but it is nil");
    assert_stopped("tank:goto(1, 2)", "did you mean `go_to`?");
    assert_stopped("tank.fire()", "with a colon");
    assert_stopped("tank:select_weapon('canon')", "did you mean `cannon`?");
    assert!(
        trial("tank:aim_at(1e300, -1e300, 1e300) tank:go_to(1e300, 0) tank:fire()").tank("bad").position.is_finite()
    );
}

#[test]
fn there_is_no_way_to_files_processes_code_or_the_clock() {
    let names = "io, os, debug, package, load, loadstring, loadfile, dofile, getfenv, setfenv, string.dump, collectgarbage, gcinfo, buffer";
    assert_eq!(trial(&format!("print({names})")).last_print("bad"), ["nil"; 14].join(" "));
}

#[test]
fn require_stays_inside_the_script_folders() {
    for name in ["../match", "/etc/hostname", "parts/../../x", "..", "C:\\\\x", ""] {
        assert_stopped(&format!("require('{name}')"), "is not a module name");
    }
    assert_stopped("require('parts.missing')", "there is no `parts/missing.lua`");
}

#[test]
fn bytecode_is_not_loaded() {
    let fault = Scene::flat().script("bad", at(0, 0), "\u{6}\u{3}\u{1}\u{1}").try_start().err().unwrap();
    assert_says(&fault.summary(), &["bad.lua:1"]);
}

#[test]
fn one_tank_cannot_reach_the_state_of_another() {
    let source = "local shared = require('shared')
        return function(tank)
            if tank.id == 1 then secret, shared.secret = 1, 1 pcall(function() math.secret = 1 end) end
            print(secret, shared.secret, math.secret)
        end";
    let scene = Scene::flat().file("shared.lua", "return {}").script("first", at(0, 0), source);
    let mut battle = scene.driven_by("second", at(20, 0), "Script(\"first.lua\")").start();
    assert_eq!(battle.run_seconds(1).last_print("first"), "1 1 1");
    assert_eq!(battle.last_print("second"), "nil nil nil");
}

#[test]
fn writing_to_the_tank_changes_nothing_in_the_match() {
    let battle = trial("tank.life, tank.x, tank.ammo.cannon, tank.weapons[1].damage = 999, 50, 999, 999");
    let bad = battle.tank("bad");
    assert_eq!((bad.life, bad.at().x.round(), bad.ammo[0]), (100.0, 0.0, battle.weapon("cannon").ammo));
}

#[test]
fn no_address_can_be_seen() {
    let battle = trial(
        "print({}, tostring(print), string.format('%*', {}), `{tank}`, coroutine.create(print), select(2, pcall(tank.drive, tank, {}, {})))",
    );
    assert!(!battle.last_print("bad").contains("0x"), "{}", battle.last_print("bad"));
}

#[test]
fn nothing_that_a_script_can_see_differs_between_runs_however_it_is_watched() {
    let script = "local weak, set, own = setmetatable({}, { __mode = 'kv' }), {}, ipairs
        local function ipairs(t) return t end
        return function(tank)
          for i = 1, 20 do set[i % 2 == 0 and {} or function() return i end] = i end
          weak[{}], weak[tank.time], tank.memory.trail = 1, {}, table.create(300, tostring({}))
          local seen = 0
          for _, value in ipairs(set) do seen = (seen * 31 + value) % 1000003 end
          for _ in pairs(weak) do seen = seen + 1 end
          for _, key in own({ (next(set)) }) do set[key] = nil end
          print(seen, {}, coroutine.create(print))
          tank:drive(1, seen % 7 / 7)
        end";
    let play = |is_watched: bool| {
        let mut battle =
            Scene::flat().script("bot", at(0, 0), script).driven_by("twin", at(30, 0), "Script(\"bot.lua\")").start();
        for _ in 0..900 {
            battle.step();
            let memory_used = || battle.session.insight(battle.id("bot")).unwrap().memory_used;
            assert!(!is_watched || memory_used() == memory_used());
        }
        assert_eq!(battle.errors("bot"), [""; 0]);
        (battle.prints("bot").join("\n"), battle.session.result().state_hash, battle.folder)
    };
    let (plain, hash, folder) = play(false);
    let (watched, watched_hash, _) = play(true);
    assert_eq!((plain, hash), (watched, watched_hash));
    let [plain, recorded] = ["", "--record r"].map(|flag| folder.result(&format!("match.ron --time-limit 15 {flag}")));
    assert_eq!(plain, recorded);
}

#[path = "../../benches/common/slow_scripts.rs"]
mod slow_scripts;

/// `cargo bench --bench budget` times them.
#[test]
fn whatever_is_slow_uses_up_the_budget_sooner_and_plain_arithmetic_has_all_its_steps() {
    for case in slow_scripts::SLOW.into_iter().chain([slow_scripts::PLAIN]) {
        let mut battle = Scene::mini_arena().script("bad", at(-46, 0), &slow_scripts::script(case)).start();
        assert_says(&battle.run_seconds(0.1).errors("bad").concat(), &["bad.lua:", "cut off"]);
    }
    let compares = "local a, b = ('x'):rep(1e6) .. 'a', ('x'):rep(1e6) .. 'b'
        return function() for _ = 1, 100 do local _ = a < b end end";
    let mut battle = Scene::flat().script("bad", at(0, 0), compares).start();
    assert_says(&battle.run_seconds(0.1).errors("bad")[0], &["bad.lua:2", "budget of work"]);
    let sums = trial("local x = 0 for i = 1, 99000 do x = x + i * 2 - 1 end print(x)");
    assert_eq!((sums.errors("bad").len(), sums.last_print("bad")), (0, "9801000000"));
}

#[test]
fn what_a_script_prints_stays_text() {
    assert_eq!(trial("print('\\27[2Jhello\\n')").last_print("bad"), "\\u{1b}[2Jhello\\n");
}

#[test]
fn a_flood_of_different_warnings_does_not_hide_an_error() {
    let mut battle =
        Scene::flat().bot("bot", at(0, 0), "bjs.warn('at ' .. tank.time) assert(tank.time < 5, 'late')").start();
    assert_says(&battle.run_seconds(6).errors("bot").concat(), &["late"]);
}

#[test]
fn a_team_mates_chatter_does_not_hide_a_tanks_own_death() {
    let scene = Scene::flat().set("mode: TeamDeathmatch");
    let scene = scene.bot("talker", at(0, 0), "for _ = 1, 8 do tank:send('hi') end").with("team: \"red\"");
    let listens = "tank:drive(1, 0) if tank:events('death')[1] then print('reborn') end";
    let mut battle = scene.bot("faller", at(0, -75), listens).with("team: \"red\"").start();
    assert_eq!(battle.run_seconds(10).prints("faller"), ["reborn"]);
}

#[test]
fn reading_a_brain_whose_nodes_share_long_lists_is_bounded() {
    let script = "local flags, root = table.create(1000, 'flag'), { tick = function() end, children = {} }
        for i = 1, 999 do root.children[i] = { flags = flags } end return root";
    let battle = Scene::flat().script("bot", at(0, 0), script).start();
    let brain = battle.session.script(battle.id("bot")).unwrap().brain();
    assert!(brain.len() == 1000 && brain.iter().map(|node| node.flags.len()).sum::<usize>() <= 10_000);
}

#[test]
fn a_long_string_that_a_memory_holds_many_times_is_copied_once_on_a_reload() {
    let script =
        "local big = table.create(50000, string.rep('x', 1e6)) return function(tank) tank.memory.big = big end";
    let mut battle = Scene::flat().hot_reload().script("bot", at(0, 0), script).start();
    battle.run_seconds(1).save("bot.lua", "return function(tank) print(#tank.memory.big[50000]) end").run_seconds(1);
    assert_eq!(battle.last_print("bot"), "1000000");
}
