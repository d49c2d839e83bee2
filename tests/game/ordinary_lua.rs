//! Lua as people write it elsewhere, and libraries as they are published.

use crate::folder::assert_says;
use crate::scene::{Scene, Staged, at};

/// What a script prints in its first think, with no error and no warning.
#[track_caller]
fn printed(scene: Scene, body: &str) -> String {
    let mut battle = scene.bot("bot", at(0, 0), body).start();
    battle.run_seconds(0.1);
    assert_eq!((battle.errors("bot"), battle.warnings("bot")), (vec![], vec![]));
    battle.prints("bot").join("\n")
}

#[test]
fn a_package_has_an_init_file_and_finds_its_parts_by_its_own_name() {
    let scene = Scene::flat()
        .file("kit/init.lua", "#!/usr/bin/env lua\nreturn { name = ..., part = require((...) .. '.part') }")
        .file("kit/part.lua", "return require('string').upper(...)");
    assert_eq!(
        printed(scene, "local kit = require('kit') print(kit.name, kit.part, kit == require('kit.init'))"),
        "kit KIT.PART true"
    );
}

#[test]
fn a_caught_error_is_a_string_with_its_line() {
    let body = "for _, try in ipairs({ function() tank:drive('x') end, function() require('gone') end, function() math.random(0) end }) do
        print(select(2, pcall(try)):match('^bot.lua:1: %a+')) end";
    assert_eq!(printed(Scene::flat(), body), "bot.lua:1: drive\nbot.lua:1: require\nbot.lua:1: math");
}

#[test]
fn a_string_of_digits_does_for_a_random_numbers_bound() {
    assert_eq!(printed(Scene::flat(), "math.randomseed('1') print(math.random('3', '3'))"), "3");
}

#[test]
fn a_set_of_objects_can_be_walked_and_each_has_a_name_of_its_own() {
    let body = "local set, names, sum = {}, {}, 0
        for i = 1, 50 do set[i % 2 == 0 and {} or coroutine.create(print)] = i end
        for key, value in pairs(set) do sum, names[tostring(key)] = sum + value, true end
        for _ in next, names do sum = sum + 1000 end print(sum)";
    assert_eq!(printed(Scene::flat(), body), "51275");
}

#[test]
fn a_library_may_add_to_the_standard_ones_replace_their_functions_and_test_for_what_is_absent() {
    let library = "local unpack, load = table.unpack or unpack, loadstring or load
        if jit or love or package then error('not here') end
        function string.trim(text) return text:match('^%s*(.-)%s*$') end
        math.floor, _G.type, count = function() return 'mine' end, function() return 'own' end, (count or 0) + 1";
    let body = "require('extras') print(('  a '):trim(), math.floor(1.5), type(1), count)";
    assert_eq!(printed(Scene::flat().file("extras.lua", library), body), "a mine own 1");
}

#[test]
fn a_cache_can_grow_to_thirty_thousand_entries_without_a_think_being_cut_off() {
    let script = "local cache, count = {}, 0
        return function(tank)
          for _ = 1, 500 do count = count + 1 cache[count * 16381] = count end
          print(count)
        end";
    let mut battle = Scene::flat().script("bot", at(0, 0), script).start();
    assert_eq!(battle.run_seconds(6).last_print("bot"), "30000");
}

#[test]
fn what_scripts_do_not_have_is_named() {
    for (source, words) in [
        ("math.randomseed(os.time())", "scripts have no `os`"),
        ("local f = loadstring('return 1')", "scripts have no `loadstring`"),
        ("local s = string.pack('i', 1)", "scripts have no `string.pack`"),
        ("local separator = _G.package.config", "scripts have no `package`"),
        ("require('io')", "scripts have no `io`"),
        ("for i = 1, 2 do goto skip ::skip:: end", "scripts have no `goto`"),
        ("local mask = 6 & 3", "use `bit32`"),
    ] {
        assert_says(
            &Scene::flat().script("bot", at(0, 0), source).try_start().err().unwrap().summary(),
            &["bot.lua:1", words],
        );
    }
}

#[test]
fn a_bots_own_module_and_the_games_of_the_same_name_each_go_to_whoever_means_them() {
    let script = "local mine, search = require('lib.node'), require('skills.search')()
        return function(tank) print(mine.owner, search:tick(tank)) mine.fail() end";
    let scene = Scene::flat().file("lib/node.lua", "return { owner = 'mine',\n fail = function() error('oh') end }");
    let mut battle = scene.script("bot", at(0, 0), script).start();
    assert_eq!(battle.run_seconds(0.1).prints_among_errors("bot"), ["mine running"]);
    assert_eq!(battle.errors("bot"), [format!("{}:2: oh", battle.folder.path("lib/node.lua").display())]);
}

fn reloaded(scene: Scene, script: &str) -> Staged {
    let mut battle = scene.hot_reload().script("bot", at(0, 0), script).start();
    battle.run_seconds(0.5).save("bot.lua", &script.replace("first", "second")).run_seconds(1);
    assert_eq!(battle.session.problems().len(), 0);
    battle
}

#[test]
fn objects_in_memory_get_the_new_scripts_methods() {
    let class = "return function() local class = {} class.methods = { __index = class }
        return setmetatable(class, { __call = function(_, fields) fields.class = class return setmetatable(fields, class.methods) end }) end";
    let script = "local Post, Base = require('class')(), {}
        function Post:say() return 'first' end
        function Base.say() return 'first' end
        local function greet() return 'first' end
        return function(tank)
          local memory = tank.memory
          memory.set = memory.set or { [Post { born = tank.time }] = greet }
          memory.plain = memory.plain or setmetatable({}, { __index = Base })
          local post, act = next(memory.set)
          print(post:say(), post.born, post.class == Post, act(), memory.plain:say())
        end";
    let battle = reloaded(Scene::flat().file("class.lua", class), script);
    assert_eq!((battle.last_print("bot"), battle.errors("bot").len()), ("second 0 true second second", 0));
}

#[test]
fn an_object_whose_methods_cannot_be_carried_over_goes_and_the_rest_of_the_memory_stays() {
    let script = "local function size() return 0 end
        return function(tank)
          local memory = tank.memory
          memory.born = memory.born or tank.time
          memory.heap = memory.heap or { size = size, say = function() return 'first' end }
          print(memory.heap.say(), memory.born)
        end";
    assert_eq!(reloaded(Scene::flat(), script).last_print("bot"), "second 0");
}

#[test]
fn a_save_is_not_rolled_back_for_functions_in_memory_that_cannot_be_carried_over() {
    let script = "return function(tank)
          if not tank.memory.is_ready then tank.memory.is_ready, tank.memory.say = true, function() return 'first' end end
          print(tank.memory.say())
        end";
    let battle = reloaded(Scene::flat(), script);
    assert_eq!((battle.prints_among_errors("bot").last(), battle.errors("bot").len()), (Some(&"second"), 1));
    assert_says(&battle.warnings("bot").concat(), &["held functions", "an empty `tank.memory`"]);
}
