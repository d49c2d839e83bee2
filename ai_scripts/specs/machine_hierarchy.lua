-- Machines within machines.

local M = require("lib.machine")
local P = require("lib.plan")
local harness = require("specs.harness")

local machine, state, to = M.machine, M.state, M.to
local spec, run, mistake = harness.suite()
local same, here = harness.same, harness.here

---A state that logs `>name` on entry and `<name` on exit.
local function room(scene, name, body)
  body.enter, body.exit = scene.note(">" .. name), scene.note("<" .. name)
  return state(name)(body)
end

---Works through "seek" and "carry", until an alarm interrupts. It is left in the alarm.
local function interrupted_worker(scene, history)
  local work = machine "work" {
    history = history,
    room(scene, "seek", { to "carry" { after = 0.1 } }),
    room(scene, "carry", {}),
  }
  local brain = machine "robot" {
    room(scene, "work", { act = work, to "alarm" { after = 0.2 } }),
    room(scene, "alarm", { to "work" { after = 0.1 } }),
  }
  same(scene.think(brain, 3), ">work >seek <seek >carry <carry <work >alarm")
  return brain
end

spec("with history, work resumes where it stopped", function(scene)
  same(scene.think(interrupted_worker(scene, true)), "<alarm >work >carry")
end)

spec("without history, work starts again", function(scene)
  same(scene.think(interrupted_worker(scene, false)), "<alarm >work >seek")
end)

spec("a reset runs the exits and forgets history", function(scene)
  local brain = interrupted_worker(scene, true)
  brain:reset(scene.tank)
  same(scene.think(brain), "<alarm >work >seek")
end)

spec("a transition across levels exits inside out and enters outside in", function(scene)
  local leave = to "b3" { when = scene.fact("go"), action = scene.note("action") }
  local deepest = machine "deepest" { room(scene, "b2", {}), room(scene, "b3", { act = scene.act("act") }) }
  local brain = machine "top" {
    room(scene, "a", { act = machine "left" { room(scene, "a1", { act = scene.act("old"), leave }) } }),
    room(scene, "b", { act = machine "right" { room(scene, "b0", {}), room(scene, "b1", { act = deepest }) } }),
  }
  same(scene.think(brain), ">a >a1 old")
  scene.facts.go = true
  same(scene.think(brain), "<a1 <a action >b >b1 >b3 act")
end)

spec("a transition into the running state's machine leaves that state as it is", function(scene)
  local inner = machine "inner" { room(scene, "x", {}), room(scene, "y", {}) }
  local brain = machine "top" { room(scene, "a", { act = inner, to "y" { after = 0.1 } }) }
  same(scene.think(brain, 3), ">a >x <x >y")
  same(#scene.warnings, 0)
end)

spec("a transition to the state around it starts that state again", function(scene)
  local inner = machine "inner" { room(scene, "x", { to "a" { after = 0.1 } }) }
  same(scene.think(machine "top" { room(scene, "a", { act = inner }) }, 2), ">a >x <x <a >a >x")
end)

spec("a message that leads out of a machine is spent for the machine outside too", function(scene)
  local inner = machine "inner" { state "x" { to "b" { on = "toggle" } } }
  local brain = machine "top" { state "a" { act = inner }, room(scene, "b", { to "a" { on = "toggle" } }) }
  M.send(scene.tank, "toggle")
  same(scene.think(brain), ">b")
end)

spec("a machine entered halfway starts from the beginning the next time", function(scene)
  local inner = machine "inner" { room(scene, "x", {}), room(scene, "done", { result = "success" }) }
  local brain = machine "top" { state "a" { to "done" {} }, state "b" { act = inner } }
  same(scene.think(brain, 2), ">done <done >x")
end)

spec("a circle of transitions across levels is capped", function(scene)
  local inner = machine "inner" { state "x" { act = scene.act("x"), to "a" {} } }
  same(scene.think(machine "top" { state "a" { act = inner } }), "x")
end)

spec("a transition leads out through a plan, and in through a parallel", function(scene)
  local left = machine "left" { room(scene, "x", { to "z" {} }) }
  local right = machine "right" { room(scene, "y", {}), room(scene, "z", {}) }
  same(scene.think(machine "top" {
    room(scene, "a", { act = P.plan "p" { P.rule "r" { act = left } } }),
    room(scene, "b", { act = M.parallel "both" { right, scene.act("gun") } }),
  }), ">a >x <x <a >b >z gun")
end)

spec("a name means the nearest state, and machine/state is exact", function(scene)
  local function brain(target)
    local inner = machine "inner" { state "x" { to(target) {} }, state "idle" { act = scene.act("near") } }
    return machine "top" { state "a" { act = inner }, state "idle" { act = scene.act("far") } }
  end
  same(scene.think(brain("idle")), "near")
  same(scene.think(brain("top/idle")), "far")
end)

spec("checking twice changes nothing", function()
  local brain = machine "top" { state "a" { act = machine "inner" { state "x" { to "a" {} } }, to "x" {} } }
  brain:check()
  brain:check()
  same(#brain.children[1].edges, 1)
end)

mistake("an unknown state in a machine deep in a plan", 'did you mean "alarm"?', function()
  local inner = machine "inner" { state "x" { to(here "alram") {} } }
  local outer = machine "top" { state "a" { act = inner }, state "alarm" {} }
  P.plan "p" { P.rule "r" { act = outer } }:check()
end)

mistake("a name that two nested machines share", 'write "left/x" or "right/x"', function()
  machine "top" {
    state "a" { act = machine "left" { state "x" {} } },
    state "b" { act = machine "right" { state "x" {} } },
    to(here "x") {},
  }:check()
end)

mistake("a transition into a machine that a plan may not run", "there is no such state", function()
  local plan = P.plan "p" { P.rule "r" { act = machine "inner" { state "hidden" {} } } }
  machine "top" { state "a" { act = plan, to(here "hidden") {} } }:check()
end)

mistake("one machine nested in two states", 'is in two places: state "a"', function()
  local inner = machine "inner" { state "x" {} }
  machine "top" { state "a" { act = inner }, state(here "b") { act = inner } }:check()
end)

return run()
