-- Goal planning: how a planner chooses a goal, and follows its plan.

local G = require("lib.goap")
local U = require("lib.utility")
local condition = require("lib.condition")
local harness = require("specs.harness")

local planner, goal, step = G.planner, G.goal, G.step
local spec, run, mistake = harness.suite()
local same, contains, here = harness.same, harness.contains, harness.here

---Wins by fetching ammo, closing in and shooting, or at a higher cost by ramming. "fetch" and the goal
---"recover" take extra fields. Each search logs "?".
local function soldier(scene, fetch, recover)
  fetch, recover = fetch or {}, recover or {}
  fetch.gives, fetch.act = { armed = true }, fetch.act or scene.task("fetch")
  recover.wants, recover.priority = { hurt = false }, recover.priority or 2
  local function ram_cost()
    scene.note("?")()
    return scene.facts.ram_cost
  end
  return planner "p" {
    facts = {
      armed = condition("it has ammo", scene.fact("armed")),
      near = scene.fact("near"), hurt = scene.fact("hurt"), box = scene.fact("box"), won = false,
    },
    goal "win" { wants = { won = true }, priority = 1 },
    goal "recover" (recover),
    step "fetch" (fetch),
    step "close" { gives = { near = true }, act = scene.act("close") },
    step "shoot" { needs = { armed = true, near = true }, gives = { won = true }, act = scene.task("shoot") },
    step "ram" { needs = { near = true }, gives = { won = true }, cost = ram_cost, act = scene.act("ram") },
    step "heal" { needs = { box = true }, gives = { hurt = false }, act = scene.act("heal") },
  }
end

local function flags(shown)
  return table.concat(rawget(shown, "flags"), ", ")
end

spec("it searches once, and moves on as the facts show each step to be done", function(scene)
  local brain = soldier(scene)
  same(scene.think(brain, 3), "? +fetch fetch fetch fetch")
  same(scene.last_trace(), "p: - > fetch: to win: fetch, then close, then shoot")
  scene.facts.armed = true
  same(scene.think(brain), "-fetch close")
  same(scene.last_trace(), 'p: fetch > close: "fetch" is done; to win: close, then shoot')
  scene.facts.near = true
  same(scene.think(brain, 2), "+shoot shoot shoot")
  same(scene.status, "running")
end)

spec("a fact that cannot be sensed holds from its step's success until the plan ends", function(scene)
  local brain = soldier(scene)
  scene.facts, scene.results.shoot = { armed = true, near = true }, true
  same(scene.think(brain, 2), "? +shoot shoot -shoot")
  same(scene.status, "success")
  same(scene.last_trace(), 'p: shoot > -: "win" is met')
  same(scene.think(brain), "? +shoot shoot -shoot")
end)

spec("a step that succeeds without its effect runs again, with no search", function(scene)
  scene.results.fetch = true
  same(scene.think(soldier(scene, { act = scene.act("fetch") }), 3), "? fetch fetch fetch")
  same(#scene.traces, 1)
end)

spec("steps that luck has made needless are skipped", function(scene)
  local brain = soldier(scene)
  scene.think(brain)
  scene.facts = { armed = true, near = true }
  same(scene.think(brain), "-fetch +shoot shoot")
end)

spec("it plans again when a fact that a later step needs is lost", function(scene)
  local brain = soldier(scene)
  scene.facts.armed = true
  same(scene.think(brain), "? close")
  scene.facts.armed = false
  same(scene.think(brain), "? +fetch fetch")
  contains(scene.last_trace(), '"armed" no longer holds: it has ammo: no; to win: fetch, then close, then shoot')
end)

spec("a change of cost, or of a fact that it does not rely on, leaves the plan alone", function(scene)
  local brain = soldier(scene)
  scene.think(brain)
  scene.facts = { ram_cost = 0, box = true }
  same(scene.think(brain, 20):find("?", 1, true), nil)
end)

spec("a computed cost picks between two ways", function(scene)
  scene.facts = { near = true, ram_cost = 1.5 }
  same(scene.think(soldier(scene)), "? ram")
  scene.facts.ram_cost = 2.5
  same(scene.think(soldier(scene)), "? +fetch fetch")
end)

spec("a step that fails is left out of the next plan", function(scene)
  scene.facts.ram_cost, scene.results.fetch = 9, false
  same(scene.think(soldier(scene), 2), "? +fetch fetch -fetch ? close")
  same(scene.last_trace(), 'p: fetch > close: "fetch" failed; to win: close, then ram')
end)

spec("with no plan it fails, and searches again only after a second or a change in the facts", function(scene)
  local brain = soldier(scene, { act = scene.act("fetch"), retry = 99 })
  scene.results.fetch = false
  same(scene.think(brain, 11), "? fetch ?")
  same(scene.status, "failure")
  same(scene.last_trace(), 'p: fetch > -: "fetch" failed; no plan to win')
  same(flags(brain.children[1]), "wants won, no plan")
  same(scene.think(brain), "?")
  scene.facts.armed = true
  same(scene.think(brain), "? close")
end)

spec("a higher goal takes over once it has a plan, and hands back when it is met", function(scene)
  local brain = soldier(scene)
  scene.facts.hurt = true
  same(scene.think(brain), "? +fetch fetch")
  contains(scene.last_trace(), "no plan to recover; to win: fetch")
  scene.facts.box = true
  same(scene.think(brain), "-fetch heal")
  same(scene.last_trace(), 'p: fetch > heal: priority 2 beats "win" at 1; to recover: heal')
  scene.facts.hurt = false
  same(scene.think(brain), "? +fetch fetch")
  contains(scene.last_trace(), '"recover" is met; to win')
end)

spec("a priority may be computed, and a tie goes to the goal that is pursued", function(scene)
  local brain = soldier(scene, nil, { priority = scene.fact("need") })
  scene.facts = { hurt = true, box = true, need = 5 }
  same(scene.think(brain), "heal")
  scene.facts.need = 1
  same(scene.think(brain), "heal")
  scene.facts.need = 0
  same(scene.think(brain), "? +fetch fetch")
end)

spec("a goal is dropped with its releaser, unless it is releaser_safe", function(scene)
  for _, case in ipairs({ { true, "heal" }, { false, "? +fetch fetch" } }) do
    local brain = soldier(scene, nil, { when = condition("it is calm", scene.fact("calm")), releaser_safe = case[1] })
    scene.facts = { hurt = true, box = true, calm = true }
    scene.think(brain)
    scene.facts.calm = false
    same(scene.think(brain), case[2])
  end
  contains(scene.last_trace(), '"recover" is no longer released: it is calm: no')
end)

spec("a step that starts the new plan too goes on undisturbed", function(scene)
  local brain = planner "p" {
    facts = { a = false },
    goal "first" { wants = { a = true } },
    goal "second" { wants = { a = true }, priority = 1, when = scene.fact("second") },
    step "s" { gives = { a = true }, act = scene.task("s") },
  }
  scene.think(brain)
  scene.facts.second = true
  same(scene.think(brain), "s")
  contains(scene.last_trace(), "to second: s")
end)

spec("with nothing to do it succeeds if a released goal is met, and fails if none is released", function(scene)
  local brain = planner "p" {
    facts = { a = scene.fact("a") },
    goal "g" { wants = { a = true }, when = scene.fact("wanted") },
    step "s" { gives = { a = true }, act = print },
  }
  scene.think(brain)
  same(scene.status, "failure")
  scene.facts = { a = true, wanted = true }
  scene.think(brain)
  same(scene.status, "success")
end)

spec("the inspector is shown the facts and the plan, until it is stopped", function(scene)
  local brain = soldier(scene)
  local win, close, shoot = brain.children[1], brain.children[4], brain.children[5]
  scene.facts.armed = true
  scene.think(brain)
  same(flags(brain), "armed")
  assert(win.active and close.active and not shoot.active)
  assert(win.edges[1].to == close and close.edges[1].to == shoot)
  same(flags(shoot), "2 of 2, cost 1, gives won")
  same(shoot.releaser, "armed and near")
  same(shoot.released, false)
  brain:stop(scene.tank)
  assert(not (win.active or win.edges or close.edges))
  same(flags(shoot), "cost 1, gives won")
end)

spec("a reset stops the act, and forgets the plan and its failures", function(scene)
  local brain = soldier(scene, { retry = 99 })
  scene.results.fetch = false
  scene.think(brain, 2)
  brain:reset(scene.tank)
  scene.results.fetch = nil
  same(scene.think(brain), "? +fetch fetch")
  brain:reset(scene.tank)
  same(scene.log(), "-fetch")
end)

spec("it nests in a utility, and a utility nests in it", function(scene)
  local inner = U.utility "inner" { U.option "deep" { act = scene.task("deep") } }
  local brain = U.utility "outer" {
    U.option "fight" { act = soldier(scene, { act = inner }) },
    U.option "hide" { when = scene.fact("alarm"), weight = 2, act = scene.task("hide") },
  }
  same(scene.think(brain), "? +deep deep")
  scene.facts.alarm = true
  same(scene.think(brain), "-deep +hide hide")
end)

spec("a running step shows its sign", function(scene)
  scene.think(soldier(scene, { sign = "ammo" }))
  same(scene.sign, "ammo")
end)

---A planner with the fact "armed", and a goal or a step of the spec's own.
local function with(item)
  return planner "p" {
    facts = { armed = print, won = false },
    goal "arm" { wants = { armed = true } },
    step "fetch" { gives = { armed = true }, act = print },
    item,
  }
end

mistake("a misspelt fact in a step", 'step "s": unknown fact "amred" in needs; did you mean "armed"?', function()
  with(step(here "s") { needs = { amred = true }, gives = { won = true }, act = print })
end)

mistake("a misspelt fact in a goal", 'unknown fact "wno" in wants; did you mean "won"?', function()
  with(goal(here "g") { wants = { wno = true } })
end)

mistake("a misspelt field", 'unknown field "need"; did you mean "needs"?', function()
  step(here "s") { need = { armed = true }, gives = { won = true }, act = print }
end)

mistake("facts in a list", 'gives must be a table such as { armed = true }, but it lists "won"', function()
  step(here "s") { gives = { "won" }, act = print }
end)

mistake("a value that is neither true nor false", "wants.won must be true or false, got 1", function()
  goal(here "g") { wants = { won = 1 } }
end)

mistake("a step that gives nothing", "it gives nothing", function()
  step(here "s") { gives = {}, act = print }
end)

mistake("a step with no act", "its act is missing", function()
  step(here "s") { gives = { won = true } }
end)

mistake("a goal that no step serves", "no step gives what it wants: won", function()
  with(goal(here "g") { wants = { won = true } })
end)

mistake("a goal against a fact that cannot be sensed", "wants.won cannot be false", function()
  with(goal(here "g") { wants = { armed = true, won = false } })
end)

mistake("a fact that is no test", "facts.a must be a condition or a function, got true", function()
  local items = { goal "g" { wants = { a = true } }, step "s" { gives = { a = true }, act = print } }
  planner(here "p") { facts = { a = true }, items[1], items[2] }
end)

mistake("a planner with no steps", "give it at least one goal", function()
  planner(here "p") { facts = { a = false }, goal "g" { wants = { a = true } } }
end)

mistake("a cost below 0", "the result of its cost function must be a number, 0 or more, got -1", function(scene)
  local faulty = step(here "s") { gives = { a = true }, cost = function() return -1 end, act = print }
  scene.think(planner "p" { facts = { a = false }, goal "g" { wants = { a = true } }, faulty })
end)

mistake("one step in two planners", "is in two places", function()
  local shared = step "s" { gives = { won = true }, act = print }
  with(shared)
  planner(here "q") { facts = { won = false }, goal "g" { wants = { won = true } }, shared }
end)

return run()
