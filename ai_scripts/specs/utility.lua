-- Utility scoring, and its response curves.

local P = require("lib.plan")
local U = require("lib.utility")
local condition = require("lib.condition")
local curve = require("lib.curve")
local harness = require("specs.harness")
local trees = require("lib.behaviour")
local wording = require("lib.wording")

local utility, option, consider = U.utility, U.option, U.consider
local spec, run, mistake = harness.suite()
local same, contains, here = harness.same, harness.contains, harness.here

---Options "heal" and "fight", which score the facts "hurt" and "odds". "heal" takes extra fields.
local function pair(scene, heal, momentum)
  heal = heal or {}
  heal[1], heal.act = consider "hurt" { input = scene.fact("hurt") }, heal.act or scene.task("heal")
  return utility "u" {
    momentum = momentum,
    option "heal" (heal),
    option "fight" { consider "odds" { input = scene.fact("odds") }, act = scene.task("fight") },
  }
end

---What the inspector shows as a node's score.
local function score(scored)
  return wording.value(rawget(scored, "priority"))
end

---A consideration's scores for some inputs.
local function scores(scene, body, inputs)
  body.input = scene.fact("input")
  local considered, shown = consider "c" (body), {}
  local brain = utility "u" { option "o" { considered, act = scene.act("o") } }
  for i, input in ipairs(inputs) do
    scene.facts.input = input or nil
    scene.think(brain)
    shown[i] = score(considered)
  end
  return table.concat(shown, " ")
end

spec("the best option runs, and the last is stopped before it starts", function(scene)
  local brain = pair(scene)
  scene.facts = { hurt = 0.1, odds = 0.4 }
  same(scene.think(brain, 2), "+fight fight fight")
  scene.facts.hurt = 0.72
  same(scene.think(brain), "-fight +heal heal")
  same(scene.last_trace(), 'u: fight > heal: "heal" scores 0.72 (hurt 0.72), over "fight" at 0.5')
  same(#scene.traces, 2)
end)

spec("momentum keeps the running option until another is clearly better", function(scene)
  local brain = pair(scene)
  for _, hurt in ipairs({ 0.39, 0.41, 0.39, 0.49 }) do
    scene.facts = { hurt = hurt, odds = 0.4 }
    scene.think(brain)
  end
  same(#scene.traces, 1)
  same(score(brain.children[2]), "0.5")
  scene.facts.hurt = 0.51
  same(scene.think(brain), "-fight +heal heal")
end)

spec("an option's own momentum replaces its utility's", function(scene)
  local brain = pair(scene, { momentum = 1 }, 0)
  scene.facts = { hurt = 0.4, odds = 0.41 }
  scene.think(brain)
  scene.facts.hurt = 0.42
  same(scene.think(brain), "-fight +heal heal")
  scene.facts.odds = 0.8
  same(scene.think(brain), "heal")
end)

spec("a tie goes to the running option, then to the earlier one", function(scene)
  local brain = pair(scene, nil, 0)
  scene.facts = { hurt = 0.4, odds = 0.5 }
  scene.think(brain)
  scene.facts.hurt = 0.5
  same(scene.think(brain), "fight")
  brain:stop(scene.tank)
  same(scene.think(brain), "-fight +heal heal")
  contains(scene.last_trace(), 'and is listed before "fight"')
end)

spec("scores are multiplied, made up for their number, and weighted", function(scene)
  local half = consider "half" { input = function() return 0.5 end }
  local two = option "two" { half, half, act = print }
  local heavy = option "heavy" { half, weight = 3, act = scene.act("heavy") }
  local bare = option "bare" { weight = 0.2, act = print }
  scene.think(utility "u" { two, heavy, bare })
  same(score(two) .. " " .. score(heavy) .. " " .. score(bare), "0.39 1.5 0.2")
end)

spec("a score of 0 rules an option out, and the rest of its considerations are not asked", function(scene)
  local second = consider "second" { input = scene.note("asked"), otherwise = 1 }
  local brain = utility "u" { option "o" { consider "first" { input = scene.fact("first") }, second, act = print } }
  scene.facts.first = 0
  same(scene.think(brain), "")
  same(scene.status, "failure")
  same(rawget(second, "priority"), nil)
end)

spec("an option whose when fails scores 0, whatever its momentum", function(scene)
  local brain = pair(scene, { when = condition("there is a box", scene.fact("box")) })
  scene.facts = { box = true, hurt = 1, odds = 0.1 }
  scene.think(brain)
  scene.facts.box = false
  same(scene.think(brain), "-heal +fight fight")
  same(scene.last_trace(), 'u: heal > fight: "heal" scores 0 (there is a box: no); "fight" scores 0.1 (odds 0.1)')
end)

spec("an input is placed in its range, which may fall, and nil scores otherwise", function(scene)
  same(scores(scene, { from = 10, to = 30 }, { 0, 15, 99, false }), "0 0.25 1 0")
  same(scores(scene, { from = 30, to = 10, otherwise = 0.1 }, { 0, 15, math.huge, false }), "1 0.75 0 0.1")
end)

spec("each curve has its shape", function(scene)
  for _, case in ipairs({
    { curve.linear(), "0 0.25 0.5 0.75 1" },
    { curve.linear(1, 0.2), "1 0.8 0.6 0.4 0.2" },
    { curve.power(2), "0 0.06 0.25 0.56 1" },
    { curve.logistic(0.5), "0 0.07 0.5 0.93 1" },
    { curve.logistic(0.6, 1e6), "0 0 0 1 1" },
    { curve.step(0.5), "0 0 1 1 1" },
    { curve.bell(0.5), "0.06 0.5 1 0.5 0.06" },
    { curve.points { { 0.25, 0.2 }, { 0.75, 1 }, { 0.9, 0.5 } }, "0.2 0.2 0.6 1 0.5" },
    { curve.invert(curve.step(0.5)), "1 1 0 0 0" },
    { function(x) return 4 * x - 1.5 end, "0 0 0.5 1 1" },
  }) do
    same(scores(scene, { curve = case[1] }, { 0, 0.25, 0.5, 0.75, 1 }), case[2])
  end
end)

spec("an option that failed gives way, and is tried again later", function(scene)
  local brain = pair(scene, { retry = 0.3, act = scene.act("heal") })
  scene.facts, scene.results.heal = { hurt = 1, odds = 0.1 }, false
  same(scene.think(brain, 4), "heal +fight fight fight -fight heal")
  same(scene.status, "running")
  contains(scene.traces[2], '"heal" failed; "fight" scores 0.1')
end)

spec("a utility fails once all its options have, and they take turns", function(scene)
  scene.facts, scene.results = { hurt = 1, odds = 0.1 }, { heal = false, fight = false }
  same(scene.think(pair(scene, { act = scene.act("heal") }), 3), "heal +fight fight -fight heal")
  same(scene.status, "failure")
end)

spec("an act's success is the utility's, and ends its momentum", function(scene)
  local brain = pair(scene)
  scene.facts, scene.results.heal = { hurt = 0.5, odds = 0.4 }, true
  scene.think(brain)
  same(scene.status, "success")
  scene.facts.odds = 0.51
  same(scene.think(brain), "+fight fight")
end)

spec("a reset stops the act, and forgets failures and scores", function(scene)
  local brain = pair(scene, { retry = 99 })
  scene.facts, scene.results.heal = { hurt = 1, odds = 0.1 }, false
  scene.think(brain, 2)
  brain:reset(scene.tank)
  same(scene.log(), "-fight")
  same(score(brain.children[1]) .. " " .. score(brain.children[1].children[1]), "0 nil")
  same(scene.think(brain), "+heal heal -heal")
end)

spec("it nests in a tree, and a plan nests in it", function(scene)
  local inner = P.plan "p" { P.rule "r" { act = scene.task("deep") } }
  local brain = trees.selector "s" {
    trees.guard(scene.fact("alarm"), scene.task("hide")),
    pair(scene, { act = inner }),
  }
  scene.facts.hurt = 1
  same(scene.think(brain), "+deep deep")
  scene.facts.alarm = true
  same(scene.think(brain), "-deep +hide hide")
end)

spec("a running option shows its sign", function(scene)
  scene.facts.hurt = 1
  scene.think(pair(scene, { sign = "life" }))
  same(scene.sign, "life")
end)

spec("the inspector is shown an option's considerations, and then its act", function()
  local near = consider "near" { input = print, from = 50, to = 0, curve = curve.power(2) }
  local shown = option "o" { near, weight = 2, act = print }
  same(shown.children[1].kind .. " " .. shown.children[2].kind, "consideration action")
  same(table.concat(rawget(near, "flags"), ", "), "from 50 to 0, power 2")
  same(rawget(shown, "flags")[1], "weight 2")
end)

mistake("a misspelt field", 'option "a": unknown field "wieght"; did you mean "weight"?', function()
  option(here "a") { wieght = 2, act = print }
end)

mistake("an option with no act", "its act is missing", function()
  option(here "a") { weight = 2 }
end)

mistake("a condition among the considerations", "give a condition as when =", function()
  option(here "a") { condition("c", print), act = print }
end)

mistake("a consideration with no input", "input must be a function, got nil", function()
  consider(here "c") { from = 1, to = 0 }
end)

mistake("an empty range", "from and to are both 1", function()
  consider(here "c") { input = print, from = 1 }
end)

mistake("a curve that was not called", "call it, as in curve.power(2)", function()
  consider(here "c") { input = print, curve = curve.power }
end)

mistake("a curve's middle in the input's units", "its middle must be a share from 0 to 1, got 30", function()
  curve.bell(here(30))
end)

mistake("points out of order", "point 2 must have a greater x", function()
  curve.points(here { { 0.5, 0 }, { 0.2, 1 } })
end)

mistake("an input that is no number", "the result of its input must be a number, got true", function(scene)
  local faulty = consider(here "c") { input = function() return true end }
  scene.think(utility "u" { option "o" { faulty, act = print } })
end)

mistake("a curve that returns no number", "the result of its curve must be a number, got nil", function(scene)
  local faulty = consider(here "c") { input = function() return 1 end, curve = scene.fact("unset") }
  scene.think(utility "u" { option "o" { faulty, act = print } })
end)

mistake("an option used as an act", "it belongs in a utility", function()
  local inner = option(here "inner") { act = print }
  option "outer" { act = inner }
end)

mistake("an empty utility", "it is empty", function()
  utility(here "u") {}
end)

mistake("a utility that lists something else", "item 1 must be an option, got a function", function()
  utility(here "u") { print }
end)

mistake("one act in two options", "is in two places", function(scene)
  local act = scene.act("shared")
  utility "u" {
    option "a" { act = act },
    option(here "b") { act = act },
  }
end)

return run()
