-- The contract that every node keeps, and the four kinds nested in one another.

local B = require("lib.behaviour")
local D = require("lib.decision")
local M = require("lib.machine")
local P = require("lib.plan")
local harness = require("specs.harness")
local node = require("lib.node")

local spec, run, mistake = harness.suite()
local same, here = harness.same, harness.here

spec("an action's nil, true, false and status strings become statuses", function(scene)
  local action = scene.act("a")
  same(action:tick(scene.tank), "running")
  for _, case in ipairs({ { true, "success" }, { false, "failure" }, { "failure", "failure" } }) do
    scene.results.a = case[1]
    same(action:tick(scene.tank), case[2])
    same(rawget(action, "status"), case[2])
  end
end)

spec("an action sets up once, and cleans up once when stopped", function(scene)
  local action = scene.task("a")
  same(scene.think(action, 2), "+a a a")
  action:stop(scene.tank)
  action:stop(scene.tank)
  same(scene.log(), "-a")
  same(rawget(action, "active"), false)
end)

spec("an action that ends cleans up, and starts afresh", function(scene)
  scene.results.a = true
  same(scene.think(scene.task("a"), 2), "+a a -a +a a -a")
end)

spec("a plain function is named after the line of its declaration", function()
  local rule, line = P.rule "r" { act = function() end }, bjs.where(1)
  same(rawget(rule.children[1], "name"), line)
  same(rawget(rule, "where"), line)
end)

local KINDS = {
  function(inner)
    return M.machine "machine" { M.state "s" { act = inner } }
  end,
  function(inner)
    return P.plan "plan" { P.rule "r" { act = inner } }
  end,
  function(inner)
    return D.ask "decision" { test = next, yes = inner }
  end,
  function(inner)
    return B.sequence "behaviour" { inner }
  end,
}

spec("each kind nests in each other, and a reset reaches the innermost action", function(scene)
  for _, outer in ipairs(KINDS) do
    for _, inner in ipairs(KINDS) do
      local leaf = scene.task("a")
      local middle = inner(leaf)
      local brain = outer(middle)
      brain:check()
      same(scene.think(brain, 2), "+a a a")
      same(rawget(brain, "active") and rawget(middle, "active") and rawget(leaf, "active"), true)
      brain:reset(scene.tank)
      same(scene.log(), "-a")
      same(brain.active or middle.active or leaf.active, false)
    end
  end
end)

spec("a quiet think traces nothing", function(scene)
  local brain = KINDS[1](KINDS[2](KINDS[3](KINDS[4](scene.act("a")))))
  scene.think(brain, 5)
  same(#scene.traces, 4)
end)

mistake("a result that is no status", 'its result cannot be "sucess"; did you mean "success"?', function(scene)
  scene.results.a = "sucess"
  node.action(here "a", scene.act("a").steps.tick):tick(scene.tank)
end)

mistake("a misspelt step of an action", 'unknown field "strat"; did you mean "start"?', function()
  node.action(here "a", { strat = print })
end)

mistake("an action with no function", "expected a function or", function()
  node.action(here "a")
end)

mistake("a declaration with no name", "its name must be some text in quotes, got a table", function()
  P.plan(here {})
end)

mistake("a body that is no table", "expected { ... } after the name, got a function", function()
  P.rule(here "r")(print)
end)

mistake("a whole brain with no body", "its body is missing", function()
  P.plan(here "p"):check()
end)

return run()
