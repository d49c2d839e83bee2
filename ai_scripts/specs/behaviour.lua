-- Behaviour trees.

local B = require("lib.behaviour")
local harness = require("specs.harness")

local spec, run, mistake = harness.suite()
local same, here = harness.same, harness.here

spec("a sequence resumes at its running child, and starts again once it ends", function(scene)
  local brain = B.sequence "s" { scene.act("a"), scene.act("b") }
  scene.results.a = true
  same(scene.think(brain, 2), "a b b")
  same(scene.status, "running")
  scene.results.b = true
  same(scene.think(brain, 2), "b a b")
  same(scene.status, "success")
end)

spec("a sequence fails with the first child that fails", function(scene)
  scene.results.a = false
  same(scene.think(B.sequence "s" { scene.act("a"), scene.act("b") }), "a")
  same(scene.status, "failure")
end)

spec("a reactive sequence asks its earlier children again", function(scene)
  local brain = B.sequence "s" { reactive = true, B.condition("ok", scene.fact("ok")), scene.task("a") }
  scene.facts.ok = true
  same(scene.think(brain), "+a a")
  scene.facts.ok = false
  same(scene.think(brain), "-a")
end)

spec("a selector's earlier child takes over, and the trace says why", function(scene)
  local patrol = B.sequence "patrol" { scene.act("plan"), scene.task("walk") }
  local attack = B.sequence "attack" { B.condition("seen", scene.fact("seen")), scene.act("shoot") }
  local brain = B.selector "top" { attack, patrol }
  scene.results.plan = true
  same(scene.think(brain, 2), "plan +walk walk walk")
  scene.facts.seen = true
  same(scene.think(brain), "-walk shoot")
  same(table.concat(scene.traces, " | "), 'top: - > walk: seen: no, "plan" succeeded | top: walk > shoot: seen')
  same(rawget(patrol, "active"), false)
  same(rawget(attack, "active"), true)
  scene.results.shoot = false
  same(scene.think(brain), "shoot plan +walk walk")
end)

spec("a selector that is not reactive keeps to its running child", function(scene)
  scene.results.a = false
  same(scene.think(B.selector "s" { reactive = false, scene.act("a"), scene.act("b") }, 2), "a b b")
end)

spec("a selector fails when every child does", function(scene)
  scene.results = { a = false, b = false }
  scene.think(B.selector "s" { scene.act("a"), scene.act("b") })
  same(scene.status, "failure")
end)

spec("an action that ends at once is traced once", function(scene)
  scene.results.a = true
  scene.think(B.sequence "s" { scene.act("a") }, 3)
  same(table.concat(scene.traces), 's: - > a: "a" succeeded')
end)

spec("a parallel waits for all its children, and runs each to its end once", function(scene)
  local brain = B.parallel "p" { scene.act("a"), scene.act("b") }
  scene.results.a = true
  same(scene.think(brain, 2), "a b b")
  scene.results.b = true
  same(scene.think(brain, 2), "b a b")
  same(scene.status, "success")
end)

spec("a parallel ends once its result is certain, and stops the rest", function(scene)
  scene.results.a = true
  same(scene.think(B.parallel "p" { need = 1, scene.act("a"), scene.task("b") }), "a +b b -b")
  same(scene.status, "success")
  scene.results.a = false
  same(scene.think(B.parallel "p" { scene.act("a"), scene.task("b") }), "a +b b -b")
  same(scene.status, "failure")
end)

spec("a parallel that is stopped stops its children, and starts afresh", function(scene)
  local brain = B.parallel "p" { scene.act("a"), scene.task("b") }
  scene.results.a = true
  scene.think(brain)
  brain:stop(scene.tank)
  same(scene.think(brain), "-b a +b b")
end)

---The first letters of a tree's results over some thinks.
local function statuses(scene, brain, thinks)
  local letters = ""
  for _ = 1, thinks do
    scene.think(brain)
    letters = letters .. scene.status:sub(1, 1)
  end
  return letters
end

spec("invert, succeed, fail, forever and until_failure reword a result", function(scene)
  local cases = { invert = "fsr", succeed = "ssr", fail = "ffr", forever = "rrr", until_failure = "rsr" }
  for word, expected in pairs(cases) do
    local brain, got = B[word](scene.act("a")), ""
    for _, result in ipairs({ "success", "failure", "running" }) do
      scene.results.a = result
      got = got .. statuses(scene, brain, 1)
    end
    same(word .. " " .. got, word .. " " .. expected)
  end
end)

spec("times repeats a success, and retry a failure", function(scene)
  scene.results = { good = true, bad = false }
  same(statuses(scene, B.times(3, scene.act("good")), 6), "rrsrrs")
  same(statuses(scene, B.times(3, scene.act("bad")), 1), "f")
  same(statuses(scene, B.retry(2, scene.act("bad")), 4), "rfrf")
  same(statuses(scene, B.retry(2, scene.act("good")), 1), "s")
end)

spec("a timeout stops a child that takes too long", function(scene)
  local brain = B.timeout(0.2, scene.task("a"))
  same(scene.think(brain, 3), "+a a a -a")
  same(statuses(scene, brain, 3), "rrf")
end)

spec("a cooldown outlives a stop, but not a reset", function(scene)
  local brain = B.cooldown(0.3, scene.act("a"))
  scene.results.a = true
  same(statuses(scene, brain, 4), "sffs")
  brain:stop(scene.tank)
  same(statuses(scene, brain, 1), "f")
  brain:reset(scene.tank)
  same(statuses(scene, brain, 1), "s")
end)

spec("a guard stops its child as soon as its condition fails", function(scene)
  local brain = B.guard(scene.fact("ok"), scene.task("a"))
  scene.facts.ok = true
  same(scene.think(brain), "+a a")
  scene.facts.ok = false
  same(scene.think(brain), "-a")
  same(scene.status, "failure")
end)

spec("wait runs for its time, each time", function(scene)
  same(statuses(scene, B.wait(0.2), 6), "rrsrrs")
end)

mistake("an empty sequence", "it is empty", function()
  B.sequence(here "s") {}
end)

mistake("a misspelt option", 'did you mean "reactive"?', function()
  B.selector(here "s") { reactiv = false, print }
end)

mistake("a nil among the children", "item 2 is nil", function()
  B.selector(here "s") { print, nil, print }
end)

mistake("a parallel that needs more children than it has", "has only 1", function()
  B.parallel(here "p") { need = 2, print }
end)

mistake("a decorator with no child", "invert: its child must be a node or a function, got nil", function()
  B.invert(here())
end)

mistake("a decorator with its arguments swapped", "timeout: its first argument must be a number", function()
  B.timeout(here(print), 3)
end)

return run()
