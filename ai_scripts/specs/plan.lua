-- Reactive plans.

local M = require("lib.machine")
local P = require("lib.plan")
local condition = require("lib.condition")
local harness = require("specs.harness")

local plan, rule = P.plan, P.rule
local spec, run, mistake = harness.suite()
local same, contains, here = harness.same, harness.contains, harness.here

---Rules "low", "mid" and "high". The upper two are released by facts of their names, and take extra fields.
local function ladder(scene, mid, high)
  mid, high = mid or {}, high or {}
  mid.when, mid.priority, mid.act = condition("mid wanted", scene.fact("mid")), 2, mid.act or scene.act("mid")
  high.when, high.priority, high.act = condition("high wanted", scene.fact("high")), 3, scene.act("high")
  return plan "p" { rule "low" { act = scene.act("low") }, rule "mid" (mid), rule "high" (high) }
end

spec("only the released rule with the highest priority runs", function(scene)
  local brain = ladder(scene)
  same(scene.think(brain), "low")
  scene.facts = { mid = true, high = true }
  same(scene.think(brain), "high")
  scene.facts.high = false
  same(scene.think(brain), "mid")
  same(scene.last_trace(),
    'p: high > mid: "high" is no longer released: high wanted: no; mid wanted; priority 2 beats "low" at 0')
end)

spec("a computed priority is asked on every think, and explains the switch", function(scene)
  local close = condition("a life box is close", function()
    return true, 7.2
  end)
  local brain = plan "score" {
    rule "collect life" { when = close, priority = scene.fact("need"), act = scene.act("collect") },
    rule "kill somebody" { priority = 30, act = scene.task("kill") },
  }
  scene.facts.need = 10
  same(scene.think(brain), "+kill kill")
  scene.facts.need = 62
  same(scene.think(brain), "-kill collect")
  contains(scene.last_trace(), ': a life box is close (7.2); priority 62 beats "kill somebody" at 30')
  same(rawget(brain.children[1], "priority"), 62)
end)

spec("a tie goes to the running rule, then to the earlier one", function(scene)
  local brain = plan "p" {
    rule "a" { when = scene.fact("a"), act = scene.act("a") },
    rule "b" { act = scene.act("b") },
  }
  same(scene.think(brain), "b")
  scene.facts.a, scene.results.b = true, true
  same(scene.think(brain, 2), "b a")
end)

spec("weights share out a tie, and the choice is held while it runs", function(scene)
  local brain = plan "p" {
    rule "a" { weight = 1, act = scene.act("a") },
    rule "b" { weight = 4, act = scene.act("b") },
    rule "c" { weight = 100, priority = -1, act = scene.act("c") },
  }
  scene.think(brain, 30)
  same(#scene.traces, 1)
  scene.results = { a = true, b = true }
  local log = scene.think(brain, 300)
  local _, runs_of_a = log:gsub("a", "")
  assert(runs_of_a > 25 and runs_of_a < 100 and not log:find("c"), runs_of_a .. " runs of a")
end)

spec("releaser_safe outlives its releaser until its act ends", function(scene)
  local brain = ladder(scene, { releaser_safe = true })
  scene.facts.mid = true
  scene.think(brain)
  scene.facts.mid = false
  same(scene.think(brain, 2), "mid mid")
  scene.results.mid = true
  same(scene.think(brain, 2), "mid low")
  same(scene.last_trace(), 'p: mid > low: "mid" succeeded')
end)

spec("releaser_safe gives way to a higher rule, and does not come back", function(scene)
  local brain = ladder(scene, { releaser_safe = true })
  scene.facts.mid = true
  scene.think(brain)
  scene.facts = { high = true }
  same(scene.think(brain), "high")
  scene.facts = {}
  same(scene.think(brain), "low")
end)

spec("interrupt_safe runs until it ends itself, and no releaser is asked", function(scene)
  local brain = ladder(scene, { interrupt_safe = true })
  scene.facts.mid = true
  scene.think(brain)
  same(rawget(brain.children[3], "released"), false)
  scene.facts = { high = true }
  same(scene.think(brain, 2), "mid mid")
  same(rawget(brain.children[3], "released"), nil)
  scene.results.mid = true
  same(scene.think(brain, 2), "mid high")
end)

spec("interrupt_safe in a sub-plan holds off the plans above, even through a machine", function(scene)
  local inner = plan "inner" { rule "reload" { interrupt_safe = true, act = scene.act("reload") } }
  local brain = ladder(scene, { act = M.machine "m" { M.state "s" { act = inner } } })
  scene.facts.mid = true
  scene.think(brain)
  scene.facts, scene.results.reload = { high = true }, true
  same(scene.think(brain, 2), "reload high")
end)

---Triggers a sticky rule for one think while an interrupt-safe one runs.
local function glimpse(scene)
  local brain = ladder(scene, { interrupt_safe = true }, { sticky = 1 })
  for _, facts in ipairs({ { mid = true }, { high = true }, {} }) do
    scene.facts = facts
    scene.think(brain)
  end
  return brain
end

spec("sticky stays triggered until it runs", function(scene)
  local brain = glimpse(scene)
  scene.results.mid = true
  same(scene.think(brain, 3), "mid high low")
  contains(scene.traces[2], "high wanted 0.3 s ago (sticky)")
end)

spec("sticky times out", function(scene)
  local brain = glimpse(scene)
  scene.think(brain, 10)
  scene.results.mid = true
  same(scene.think(brain, 2), "mid low")
end)

spec("a reset forgets sticky rules and failures", function(scene)
  local brain = glimpse(scene)
  brain:reset(scene.tank)
  same(scene.think(brain), "low")
  scene.facts.mid, scene.results.mid = true, false
  scene.think(brain)
  brain:reset(scene.tank)
  same(scene.think(brain), "mid")
end)

spec("a rule that failed lets the lower ones run, and is tried again later", function(scene)
  local brain = ladder(scene, { retry = 0.3 })
  scene.facts.mid, scene.results.mid = true, false
  same(scene.think(brain, 4), "mid low low mid")
  same(scene.status, "running")
end)

spec("a plan fails once all its released rules have, and they take turns", function(scene)
  local brain = ladder(scene)
  scene.facts.mid, scene.results = true, { mid = false, low = false }
  same(scene.think(brain, 4), "mid low mid low")
  same(scene.status, "failure")
end)

spec("an interrupt_safe rule's failure does not fail a plan whose other rules were not asked", function(scene)
  local brain = ladder(scene, { interrupt_safe = true })
  scene.facts.mid = true
  scene.think(brain)
  scene.results.mid = false
  scene.think(brain)
  same(scene.status, "running")
end)

spec("a sub-plan with nothing released fails, and its parent moves on", function(scene)
  local brain = ladder(scene, { act = plan "inner" { rule "never" { when = scene.fact("never"), act = print } } })
  scene.facts.mid = true
  same(scene.think(brain, 2), "low")
  same(scene.last_trace(), 'p: mid > low: "mid" failed')
end)

spec("an act's success ends only its rule, and repeating it traces nothing", function(scene)
  scene.results.low = true
  same(scene.think(ladder(scene), 3), "low low low")
  same(scene.status, "running")
  same(#scene.traces, 1)
end)

spec("ends_plan passes the results that it names upward", function(scene)
  scene.facts.mid = true
  for _, case in ipairs({
    { "success", true, "success" }, { "success", false, "running" }, { "failure", false, "failure" },
    { "either", true, "success" }, { "either", false, "failure" }, { "either", nil, "running" },
  }) do
    scene.results.mid = case[2]
    scene.think(ladder(scene, { ends_plan = case[1] }))
    same(scene.status, case[3])
  end
end)

spec("result ends a plan explicitly, for as long as its rule is released", function(scene)
  local brain = plan "p" { rule "give up" { priority = 1, result = "failure" }, rule "try" { act = scene.act("try") } }
  same(scene.think(brain, 2), "")
  same(scene.status, "failure")
end)

spec("a rule shows the inspector its releaser and flags", function(scene)
  local mid = ladder(scene, { releaser_safe = true, sticky = 2 }).children[2]
  same(rawget(mid, "releaser"), "mid wanted")
  same(table.concat(rawget(mid, "flags"), ", "), "releaser_safe, sticky 2")
end)

spec("a rule shows the inspector that its priority is computed", function()
  same(rawget(rule "a" { priority = function() return 1 end, act = print }, "flags")[1], "computed")
end)

mistake("a misspelt flag", 'rule "a": unknown field "releaser_save"; did you mean "releaser_safe"?', function()
  plan "p" {
    rule(here "a") {
      releaser_save = true,
    },
  }
end)

mistake("a field of the wrong type", "sticky must be a number of seconds, 0 or more, got true", function()
  rule(here "a") { sticky = true, act = print }
end)

mistake("a rule with no act", "its act is missing", function()
  rule(here "a") { priority = 1 }
end)

mistake("an act that is no node", 'act must be a node or a function, got "shoot"', function()
  rule(here "a") { act = "shoot" }
end)

mistake("an act with no field name", "every field needs a name", function()
  rule(here "a") { print }
end)

mistake("a releaser that is no test", "when must be a condition or a function, got false", function()
  rule(here "a") { when = false, act = print }
end)

mistake("both a result and an act", "result takes the place of act", function()
  rule(here "a") { result = "success", act = print }
end)

mistake("a rule used as an act", "it belongs in a plan", function()
  local inner = rule(here "inner") { act = print }
  rule "outer" { act = inner }
end)

mistake("an empty plan", "it is empty", function()
  plan(here "p") {}
end)

mistake("a plan that lists something else", "item 1 must be a rule, got a function", function()
  plan(here "p") { print }
end)

mistake("two rules with one name", "the name is already used at", function()
  plan "p" {
    rule "a" { act = print },
    rule(here "a") { act = print },
  }
end)

mistake("a nil among the rules", "item 1 is nil", function()
  plan(here "p") { nil, rule "a" { act = print } }
end)

mistake("a sub-plan with no body", "its body is missing", function()
  local inner = plan(here "inner")
  rule "a" { act = inner }
end)

mistake("a priority function that returns no number", "must be a number, got nil", function(scene)
  local faulty = rule(here "a") { priority = scene.fact("unset"), act = print }
  scene.think(plan "p" { faulty })
end)

return run()
