-- Goal planning: which plan the search finds, and its limits.

local G = require("lib.goap")
local harness = require("specs.harness")

local planner, goal, step = G.planner, G.goal, G.step
local spec, run, mistake = harness.suite()
local same, contains, here = harness.same, harness.contains, harness.here

local function idle() end

---A planner's body, with facts of these names that are all false.
local function world(names)
  local body = { facts = {} }
  for _, name in ipairs(names) do
    body.facts[name] = idle
  end
  return body
end

---The plan that is found among the facts a, b and c. Each step is `{ name, needs, gives, cost }`.
local function plan_for(scene, wants, steps)
  local body = world({ "a", "b", "c" })
  body[1] = goal "g" { wants = wants }
  for i, listed in ipairs(steps) do
    body[i + 1] = step(listed[1]) { needs = listed[2], gives = listed[3], cost = listed[4], act = idle }
  end
  scene.think(planner "p" (body))
  return scene.status == "running" and scene.last_trace():match("to g: (.*)") or "none"
end

---A planner's body, with a step for each of some chores that can be done in any order, and a table of them all.
local function chores(count)
  local body, all = world({ "done" }), {}
  for i = 1, count do
    local name = "chore" .. i
    body.facts[name], all[name] = idle, true
    body[i] = step(name) { gives = { [name] = true }, cost = 1 + i / 7, act = idle }
  end
  return body, all
end

spec("the cheapest plan wins over the shortest", function(scene)
  same(plan_for(scene, { c = true }, {
    { "leap", {}, { c = true }, 4 },
    { "third", { b = true }, { c = true } },
    { "second", { a = true }, { b = true } },
    { "first", {}, { a = true } },
  }), "first, then second, then third")
end)

spec("a step that gives several wanted facts is not overrated", function(scene)
  same(plan_for(scene, { a = true, b = true }, {
    { "one", {}, { a = true }, 2 },
    { "other", {}, { b = true }, 2 },
    { "prepare", {}, { c = true }, 1 },
    { "both", { c = true }, { a = true, b = true }, 2.5 },
  }), "prepare, then both")
end)

spec("of equal plans, the one whose steps are listed first wins", function(scene)
  same(plan_for(scene, { a = true, b = true }, {
    { "x", {}, { b = true } },
    { "y", {}, { a = true } },
    { "z", {}, { b = true } },
  }), "x, then y")
end)

spec("a step is taken twice if another uses up what it gives", function(scene)
  same(plan_for(scene, { a = true, b = true }, {
    { "load", {}, { a = true } },
    { "fire", { a = true }, { a = false, b = true } },
  }), "load, then fire, then load")
end)

spec("steps that undo each other for free do not keep it searching", function(scene)
  same(plan_for(scene, { c = true }, {
    { "there", { b = false }, { a = true, b = true }, 0 },
    { "back", { a = true }, { a = false, b = false }, 0 },
    { "finish", { a = true, b = false }, { c = true } },
  }), "none")
end)

spec("steps that cannot help the goal take no tries", function(scene)
  local body = chores(40)
  table.insert(body, step "finish" { gives = { done = true }, cost = 99, act = idle })
  table.insert(body, goal "g" { wants = { done = true } })
  scene.think(planner "p" (body))
  contains(scene.last_trace(), "to g: finish")
end)

spec("the estimate leads straight to a goal of many facts, whatever fractions they cost", function(scene)
  local body, all = chores(20)
  table.insert(body, goal "g" { wants = all })
  scene.think(planner "p" (body))
  contains(scene.last_trace(), "then chore2, then chore1")
end)

mistake("a search past its limit, after which a lesser goal runs", "more than 1000 tries", function(scene)
  local body, all = chores(12)
  table.insert(body, step "finish" { needs = all, gives = { done = true }, act = idle })
  table.insert(body, goal(here "hard") { wants = { done = true }, priority = 1 })
  table.insert(body, goal "easy" { wants = { chore1 = true } })
  local brain = planner "p" (body)
  local _, problem = pcall(scene.think, brain)
  scene.think(brain)
  contains(scene.last_trace(), "to easy: chore1")
  error(problem, 0)
end)

mistake("too many facts", "it must have from 1 to 48 facts, and has 49", function()
  local body, all = chores(48)
  table.insert(body, goal "g" { wants = all })
  planner(here "p")(body)
end)

return run()
