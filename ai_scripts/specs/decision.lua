-- Decision trees as whole brains. As a state's transitions, they are in `machine`.

local D = require("lib.decision")
local M = require("lib.machine")
local harness = require("specs.harness")

local spec, run, mistake = harness.suite()
local same, here = harness.same, harness.here

local function sentry(scene)
  local close = D.ask "close" { test = scene.fact("close"), yes = scene.task("shoot"), no = scene.act("chase") }
  return D.ask "seen" { test = scene.fact("seen"), yes = close }, close
end

spec("yes and no lead to a leaf, whose result is the tree's", function(scene)
  local brain = sentry(scene)
  scene.facts, scene.results.chase = { seen = true, close = true }, true
  same(scene.think(brain, 2), "+shoot shoot shoot")
  scene.facts.close = false
  same(scene.think(brain, 2), "-shoot chase chase")
  same(scene.status, "success")
  same(#scene.traces, 2)
  same(scene.last_trace(), "seen: shoot > chase: seen: yes, close: no")
end)

spec("an answer with no branch fails, and only the path taken is marked", function(scene)
  local brain, close = sentry(scene)
  scene.facts.seen = true
  scene.think(brain)
  same(rawget(close, "active"), true)
  same(rawget(close, "released"), false)
  scene.facts.seen = false
  scene.think(brain)
  same(scene.status, "failure")
  same(scene.last_trace(), "seen: chase > -: seen: no")
  same(rawget(close, "active"), false)
  same(rawget(close, "released"), nil)
end)

spec("a range takes the first limit above the value", function(scene)
  local brain = D.range "distance" {
    value = scene.fact("distance"),
    D.below(10, scene.act("near")),
    D.below(30, scene.act("mid")),
    otherwise = scene.act("far"),
  }
  for _, case in ipairs({ { nil, "far" }, { 9.9, "near" }, { 30, "far" }, { 10, "mid" } }) do
    scene.facts.distance = case[1]
    same(scene.think(brain), case[2])
  end
  same(scene.last_trace(), "distance: far > mid: distance: 10 to 30 (10)")
  same(table.concat(rawget(brain, "labels"), ", "), "below 10, 10 to 30, otherwise")
end)

spec("a multi-way decision takes the case of its value", function(scene)
  local brain = D.choose "class" {
    value = scene.fact("class"),
    D.case("scout", scene.act("dodge")),
    D.case(false, scene.act("wait")),
    otherwise = scene.act("charge"),
  }
  for _, case in ipairs({ { "scout", "dodge" }, { false, "wait" }, { nil, "charge" }, { "heavy", "charge" } }) do
    scene.facts.class = case[1]
    same(scene.think(brain), case[2])
  end
end)

local function dice(scene, hold)
  return D.random "dice" { hold = hold, D.chance(1, scene.act("a")), D.chance(4, scene.act("b")) }
end

spec("a random decision follows its weights", function(scene)
  local _, runs_of_a = scene.think(dice(scene, 0), 300):gsub("a", "")
  assert(runs_of_a > 25 and runs_of_a < 100, runs_of_a .. " runs of a")
end)

spec("a random decision holds its answer for a while", function(scene)
  local brain = dice(scene, 0.5)
  for _ = 1, 30 do
    local log = scene.think(brain, 5)
    assert(log == "a a a a a" or log == "b b b b b", log)
  end
end)

spec("a reset forgets a held answer", function(scene)
  local brain, log = dice(scene, 999), ""
  for _ = 1, 100 do
    log = log .. scene.think(brain)
    brain:reset(scene.tank)
  end
  assert(log:find("a") and log:find("b"), log)
end)

mistake("a question with no test", "test must be a condition or a function, got nil", function()
  D.ask(here "q") { yes = print }
end)

mistake("a question with no branch", "it is empty", function()
  D.ask(here "q") { test = print }
end)

mistake("a range with no value", "value must be a function, got nil", function()
  D.range(here "q") { D.below(1, print) }
end)

mistake("limits that do not rise", "it can never be taken", function()
  D.range "q" {
    value = print,
    D.below(30, print),
    D.below(here(10), print),
  }
end)

mistake("a case given twice", "already used at", function()
  D.choose "q" {
    value = print,
    D.case("a", print),
    D.case(here "a", print),
  }
end)

mistake("a branch of the wrong kind", "item 1 must be chance(...)", function()
  D.random(here "q") { D.case("a", print) }
end)

mistake("a branch that leads nowhere", "its second argument must be a node or a function, got nil", function()
  D.chance(here(1))
end)

mistake("a transition in a tree that is in no machine", "must be listed among the transitions", function()
  D.ask "q" { test = print, yes = M.to(here "a") {} }:check()
end)

return run()
