-- Flat state machines, their groups and their messages. Hierarchies are in `machine_hierarchy`.

local D = require("lib.decision")
local M = require("lib.machine")
local condition = require("lib.condition")
local harness = require("specs.harness")

local machine, state, to = M.machine, M.state, M.to
local spec, run, mistake = harness.suite()
local same, contains, here = harness.same, harness.contains, harness.here

---A machine that goes from "a" to "b" on a trigger, and back on another if one is given.
local function pair(scene, there, back)
  return machine "m" {
    state "a" { act = scene.act("a"), to "b" (there) },
    state "b" { act = scene.act("b"), back and to "a" (back) },
  }
end

spec("a machine starts in its first state, or in the one named", function(scene)
  local function states(initial)
    return { initial = initial, state "a" { act = scene.act("a") }, state "b" { act = scene.act("b") } }
  end
  same(scene.think(machine "m" (states())), "a")
  same(scene.think(machine "m" (states("b"))), "b")
end)

spec("a switch runs exit, action and entry, and the new state acts in the same think", function(scene)
  local go = to "b" { when = condition("go", scene.fact("go")), action = scene.note("action") }
  local brain = machine "m" {
    state "a" { act = scene.task("a"), exit = scene.note("exit"), go },
    state "b" { act = scene.act("b"), enter = scene.note("enter") },
  }
  same(scene.think(brain), "+a a")
  scene.facts.go = true
  same(scene.think(brain, 2), "-a exit action enter b b")
  same(table.concat(scene.traces, " | "), "m: - > a: initial state | m: a > b: go")
end)

spec("transitions are tried in order", function(scene)
  same(scene.think(machine "m" {
    state "a" { to "b" {}, to "c" {} },
    state "b" { act = scene.act("b") },
    state "c" { act = scene.act("c") },
  }), "b")
end)

spec("a machine's own transition fires from any state, and holds its state while it is true", function(scene)
  local brain = machine "m" {
    state "a" { act = scene.act("a") },
    state "b" { act = scene.act("b"), enter = scene.note("enter"), to "a" {} },
    to "b" { when = scene.fact("alarm") },
  }
  scene.think(brain)
  scene.facts.alarm = true
  same(scene.think(brain, 2), "enter b b")
  scene.facts.alarm = false
  same(scene.think(brain), "a")
end)

spec("after counts from each entry, and a state may restart itself", function(scene)
  local brain = machine "m" { state "a" { enter = scene.note("in"), act = scene.act("a"), to "a" { after = 0.2 } } }
  same(scene.think(brain, 5), "in a a in a a in a")
  scene.think(brain, 20)
  same(#scene.warnings, 0)
end)

spec("a transition can wait for the act's success or failure", function(scene)
  local brain = pair(scene, { on = "success" }, { on = "failure" })
  scene.results.a = false
  same(scene.think(brain), "a")
  scene.results.a = true
  same(scene.think(brain), "a b")
  same(scene.last_trace(), 'm: a > b: "a" succeeded')
  scene.results = { b = false }
  same(scene.think(brain), "b a")
end)

spec("a machine's own transition can wait for any state's failure", function(scene)
  scene.results.a = false
  same(scene.think(machine "m" {
    state "a" { act = scene.act("a") },
    state "b" { act = scene.act("b") },
    to "b" { on = "failure" },
  }), "a b")
end)

spec("a final state ends the machine with its result", function(scene)
  local brain = machine "m" {
    history = true,
    state "a" { act = scene.act("a"), to "done" { on = "success" } },
    state "done" { result = "success" },
  }
  scene.results.a = true
  same(scene.think(brain, 2), "a a")
  same(scene.status, "success")
end)

spec("switches in one think are capped", function(scene)
  same(scene.think(pair(scene, {}, {})), "a")
  same(#scene.traces, 9)
  contains(scene.warnings[#scene.warnings], "limit of 8 switches")
end)

spec("rapid flipping is warned of in constant words, and slow switching is not", function(scene)
  scene.think(pair(scene, { after = 0.1 }, { after = 1 }), 100)
  same(#scene.warnings, 0)
  scene.think(pair(scene, { after = 0.1 }, { after = 0.1 }), 20)
  contains(scene.warnings[1], 'machine "m" flips rapidly between "a" and "b"')
  same(scene.warnings[2], scene.warnings[1])
end)

spec("a message fires a transition once, and hands over its data", function(scene)
  local brain = pair(scene, { on = "startled", action = function(_, data) scene.got = data end }, { on = "startled" })
  scene.think(brain)
  M.send(scene.tank, "startled", { data = 7 })
  same(scene.think(brain, 2), "b b")
  same(scene.last_trace(), 'm: a > b: message "startled"')
  same(scene.got, 7)
end)

spec("a message is dropped in a state that does not listen for it", function(scene)
  local brain = pair(scene, { after = 0.2 }, { on = "back" })
  scene.think(brain)
  M.send(scene.tank, "back")
  same(scene.think(brain, 3), "a b b")
end)

spec("a delayed message arrives when it is due", function(scene)
  local brain = pair(scene, { on = "ring" })
  M.send(scene.tank, "ring", { delay = 0.3 })
  same(scene.think(brain, 3), "a a b")
end)

spec("a message that fell due while no machine ran is dropped", function(scene)
  M.send(scene.tank, "ring")
  scene.tank.time = 5
  same(scene.think(pair(scene, { on = "ring" })), "a")
end)

spec("a reset drops pending messages", function(scene)
  local brain = pair(scene, { on = "ring" })
  M.send(scene.tank, "ring", { delay = 0.2 })
  brain:reset(scene.tank)
  same(scene.think(brain, 3), "a a a")
end)

spec("a bounce, a strike or an assist is heard with no other listener", function(scene)
  for _, kind in ipairs { "bounce", "struck", "assist" } do
    local brain = pair(scene, { on = kind }, { on = "calm" })
    scene.events = { { kind = kind } }
    same(scene.think(brain), "b")
  end
end)

spec("the game's events are messages, read only while a state listens", function(scene)
  local brain = pair(scene, { on = "hit", when = function(_, hit) return hit.damage > 10 end }, { on = "calm" })
  scene.events = { { kind = "hit", damage = 5 }, { kind = "heard" } }
  same(scene.think(brain), "a")
  scene.events = { { kind = "hit", damage = 5 }, { kind = "hit", damage = 20 } }
  same(scene.think(brain, 3), "b b b")
  same(scene.event_reads, 2)
end)

spec("topic picks out a team-mate's message", function(scene)
  local brain = pair(scene, { on = "message", topic = "help" })
  scene.events = { { kind = "message", topic = "hello" } }
  same(scene.think(brain), "a")
  scene.events = { { kind = "message", topic = "help" } }
  same(scene.think(brain), "b")
end)

spec("parallel machines all run, all hear a message, and all stop", function(scene)
  local brain = M.parallel "both" { pair(scene, { on = "go" }), pair(scene, { on = "go" }), scene.task("c") }
  same(scene.think(brain), "a a +c c")
  M.send(scene.tank, "go")
  same(scene.think(brain), "b b c")
  brain:stop(scene.tank)
  same(scene.log(), "-c")
end)

spec("alternative machines are swapped at run time", function(scene)
  local brain = M.alternatives "mood" {
    choose = scene.fact("mood"),
    machine "calm" { state "s" { act = scene.task("calm") } },
    machine "wild" { state "s" { act = scene.act("wild") } },
  }
  same(scene.think(brain), "+calm calm")
  scene.facts.mood = "wild"
  same(scene.think(brain), "-calm wild")
  contains(table.concat(scene.traces), 'mood: calm > wild: chose "wild"')
  scene.facts.mood = nil
  same(scene.think(brain), "wild")
end)

spec("a decision tree serves as a state's transitions, and draws its edges", function(scene)
  local close = D.ask "close" { test = scene.fact("close"), yes = to "a" {}, no = to "b" {} }
  local brain = machine "m" {
    state "a" { enter = scene.note("in"), D.ask "seen" { test = scene.fact("seen"), yes = close } },
    state "b" {},
    to "a" { on = "home", after = 2 },
  }
  same(scene.think(brain), "in")
  scene.facts = { seen = true, close = true }
  same(scene.think(brain), "")
  scene.facts.close = false
  scene.think(brain)
  same(scene.last_trace(), "m: a > b: seen: yes, close: no")
  local edge = rawget(brain.children[1], "edges")[2]
  same(edge.to, brain.children[2])
  same(edge.label, "seen: yes, close: no")
  same(rawget(brain, "edges")[1].label, 'message "home", after 2 s')
end)

spec("a reset forgets the random answers of the trees that serve as transitions", function(scene)
  local in_state = D.random "dice" { hold = 99, D.chance(1, to "a" {}) }
  local in_machine = D.random "dice" { hold = 99, D.chance(1, to "a" { on = "never" }) }
  local brain = machine "m" { state "a" { in_state }, in_machine }
  scene.think(brain)
  assert(in_state.held and in_machine.held)
  brain:reset(scene.tank)
  same(in_state.held or in_machine.held, nil)
end)

mistake("an unknown state", 'to "rnu": there is no such state; did you mean "run"?', function()
  machine "m" {
    state "run" {
      to(here "rnu") {},
    },
  }:check()
end)

mistake("an unknown state, found on the first tick", 'expected "a"', function(scene)
  scene.think(machine "m" { state "a" {}, to(here "nowhere") { after = 99 } })
end)

mistake("a misspelt outcome", 'did you mean "success"?', function()
  to(here "run") { on = "sucess" }
end)

mistake("an unknown initial state", 'initial cannot be "kil"; did you mean "kill"?', function()
  machine(here "m") { initial = "kil", state "kill" {} }
end)

mistake("two states with one name", "the name is already used at", function()
  machine "m" {
    state "a" {},
    state(here "a") {},
  }
end)

mistake("a state with no body", 'state "a": its body is missing', function()
  machine "m" {
    state(here "a"),
  }
end)

mistake("a machine with no states", "it is empty", function()
  machine(here "m") {}
end)

mistake("an act listed as a transition", "what it does goes after act =", function()
  state(here "a") { print }
end)

mistake("a final state with an act", "can have no act or transitions", function()
  state(here "a") { result = "success", act = print }
end)

mistake("a state in two machines", 'is in two places: machine "m"', function()
  local shared = state "a" {}
  machine "m" { shared }
  machine(here "n") { shared }
end)

mistake("a topic with no team message", 'topic needs on = "message"', function()
  to(here "a") { topic = "help" }
end)

mistake("an action among a tree's transitions", "its leaves must be to", function()
  state "a" { D.ask(here "q") { test = print, yes = print } }
end)

mistake("a misspelt option of a message", 'did you mean "delay"?', function(scene)
  M.send(scene.tank, here "ring", { dealy = 1 })
end)

mistake("a message sent without the tank", "its first argument must be the tank", function()
  M.send(here "ring")
end)

mistake("choosing an alternative that does not exist", 'did you mean "calm"?', function(scene)
  scene.facts.mood = "clam"
  scene.think(M.alternatives(here "mood") { choose = scene.fact("mood"), scene.act("calm") })
end)

return run()
