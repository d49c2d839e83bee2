-- Functions that make nodes, when they are left uncalled or are called wrongly.

local B = require("lib.behaviour")
local D = require("lib.decision")
local M = require("lib.machine")
local P = require("lib.plan")
local collect = require("skills.collect")
local condition = require("lib.condition")
local fire_on_the_move = require("skills.fire_on_the_move")
local harness = require("specs.harness")
local is = require("skills.conditions")
local search = require("skills.search")
local target = require("skills.target")

local spec, run, mistake = harness.suite()
local contains, here = harness.contains, harness.here

local function refused(place, make)
  local ok, problem = pcall(place, make)
  assert(not ok, "it was accepted")
  contains(problem, "which was not called; call it, as in ")
end

spec("every function that makes a node is refused uncalled", function()
  local makers = {
    search, collect, fire_on_the_move, target.select, target.is_beyond, require("skills.objective").play,
    require("skills.approach"), require("skills.flee"), require("skills.shoot"), require("brains.hrp"),
    condition.all, condition.any, condition.none, M.machine, P.plan, D.ask, D.below,
  }
  for _, module in ipairs({ is, B }) do
    for _, value in pairs(module) do
      makers[#makers + 1] = type(value) == "function" and value or nil
    end
  end
  for _, make in ipairs(makers) do
    refused(B.invert, make)
  end
end)

spec("it is refused wherever a node, a test or a function is expected", function()
  for _, place in ipairs({
    function(make) M.state "s" { act = make } end,
    function(make) M.state "s" { enter = make } end,
    function(make) M.to "s" { when = make } end,
    function(make) M.parallel "p" { make } end,
    function(make) P.rule "r" { act = print, priority = make } end,
    function(make) D.ask "q" { test = make, yes = print } end,
    function(make) D.ask "q" { test = print, no = make } end,
    function(make) D.below(1, make) end,
    function(make) B.sequence "s" { make } end,
    function(make) B.guard(make, print) end,
    function(make) B.action("a", make) end,
    function(make) B.action("a", { tick = make }) end,
    function(make) condition("c", make) end,
    function(make) condition.any(print, make) end,
  }) do
    refused(place, is.life_below)
  end
end)

mistake("an uncalled condition", "when is life_below, which was not called; call it, as in life_below(0.3)", function()
  P.rule(here "r") { when = is.life_below, act = print }
end)

mistake("an uncalled skill", "act is target.select, which was not called; call it, as in target.select()", function()
  M.state(here "s") { act = target.select }
end)

mistake("an uncalled function of the script's own", 'its function returned action "search"', function(scene)
  scene.think(B.action(here "roam", function()
    return search()
  end))
end)

mistake("a percentage for a share", "life_below: its argument must be a share from 0 to 1, got 30", function()
  is.life_below(here(30))
end)

mistake("a word for a distance", "fire_on_the_move: its argument must be a number of metres", function()
  fire_on_the_move(here "far")
end)

mistake("a share of a box that has none", "only life, armour and ammo", function()
  collect(here "speed", 0.5)
end)

mistake("a skill that is given the tank", "collect: it was given the tank", function()
  collect(here { go_to = print })
end)

spec("a brain that the script returns uncalled asks for its options, at a line of the script", function()
  for _, name in ipairs({ "hrp", "fsm", "tactician" }) do
    local _, problem = pcall(require("brains." .. name), { go_to = print })
    contains(problem, "factory.lua:")
    contains(problem, 'call it with its options, such as {}: return require("brains.' .. name .. '") {}')
  end
end)

mistake("a node that is called", 'action "search" is not a function; run it with :tick(tank)', function()
  (search() --[[@as function]])(here {})
end)

mistake("a part of a node that is called", 'rule "r" is not a function; it belongs in ', function()
  (P.rule "r" { act = print } --[[@as function]])(here {})
end)

mistake("a kind of box that the rules lack", "collect: `kind` cannot be `lfie`", function(scene)
  local function nothing()
    return {}
  end
  scene.tank.memory, scene.tank.enemies, scene.tank.bonuses = {}, nothing, nothing
  scene.tank.bonus_kinds = { lfie = {} }
  function scene.tank.bonus_spots()
    return { { kind = "lfie" } }
  end
  local asked = false
  function scene.tank.nearest_bonus()
    assert(not asked, "nearest_bonus: `kind` cannot be `lfie`")
    asked = true
  end
  scene.think(collect(here "lfie"))
end)

return run()
