-- An interrupted leaf is stopped before its successor starts, or at least without undoing its orders.

local B = require("lib.behaviour")
local D = require("lib.decision")
local M = require("lib.machine")
local P = require("lib.plan")
local harness = require("specs.harness")

local spec, run = harness.suite()
local same = harness.same

---Each runs `new` while `urgent` holds, and `old` until then.
local CHOOSERS = {
  function(urgent, new, old) return B.selector "c" { B.guard(urgent, new), old } end,
  function(urgent, new, old) return B.selector "c" { B.sequence "s" { urgent, new }, B.forever(old) } end,
  function(urgent, new, old)
    return B.sequence "c" { reactive = true, B.selector "s" { B.invert(urgent), new }, old }
  end,
  function(urgent, new, old) return D.ask "c" { test = urgent, yes = new, no = old } end,
  function(urgent, new, old)
    return P.plan "c" { P.rule "new" { when = urgent, priority = 1, act = new }, P.rule "old" { act = old } }
  end,
  function(urgent, new, old)
    return M.machine "c" { M.state "old" { act = old, M.to "new" { when = urgent } }, M.state "new" { act = new } }
  end,
}

local WRAPPERS = {
  function(leaf) return leaf end,
  function(leaf) return B.parallel "w" { leaf } end,
  function(leaf) return M.machine "w" { M.state "s" { act = leaf } } end,
}

spec("every kind of node stops the old leaf before it starts the new", function(scene)
  for _, chooser in ipairs(CHOOSERS) do
    for _, wrap in ipairs(WRAPPERS) do
      local brain = chooser(B.condition("urgent", scene.fact("urgent")), wrap(scene.task("b")), wrap(scene.task("a")))
      scene.facts.urgent = false
      same(scene.think(brain, 2), "+a a a")
      scene.facts.urgent = true
      same(scene.think(brain, 2), "-a +b b b")
    end
  end
end)

spec("a leaf that a guard or a timeout cuts off is stopped before even a plain function", function(scene)
  local guarded = B.selector "s" { B.guard(scene.fact("ok"), scene.task("a")), scene.note("b") }
  scene.facts.ok = true
  scene.think(guarded)
  scene.facts.ok = false
  same(scene.think(guarded), "-a b")
  same(scene.think(B.selector "s" { B.timeout(0.1, scene.task("a")), scene.note("b") }, 2), "+a a -a b")
end)

spec("a plain function that only answers does not interrupt, even when it is first reached", function(scene)
  local brain = B.selector "s" { B.sequence "test" { scene.fact("near"), scene.fact("armed") }, scene.task("a") }
  scene.facts = { near = false, armed = false }
  scene.think(brain)
  scene.facts.near = true
  same(scene.think(brain, 2), "a a")
end)

spec("an action that keeps handing back does not interrupt", function(scene)
  scene.results.call = true
  local brain = B.sequence "s" { reactive = true, B.succeed(B.cooldown(0.2, scene.act("call"))), scene.task("a") }
  same(scene.think(brain, 5), "call +a a a call a a call a")
end)

spec("a leaf that was stopped in vain starts again, and its branch keeps its place", function(scene)
  local job = B.sequence "job" { scene.act("first"), scene.task("a") }
  local brain = B.selector "s" { B.guard(scene.fact("hurt"), scene.act("heal")), job }
  scene.results = { first = true, heal = false }
  scene.think(brain)
  scene.facts.hurt = true
  same(scene.think(brain, 2), "-a heal +a a heal a")
  brain:stop(scene.tank)
  same(scene.log(), "-a")
end)

spec("a leaf that took time is expected to take over again", function(scene)
  local brain = B.sequence "s" { reactive = true, scene.task("a"), scene.task("b") }
  scene.think(brain)
  scene.results.a = true
  same(scene.think(brain), "a -a +b b")
  scene.results.a = nil
  same(scene.think(brain), "-b +a a")
end)

---A tree in which `rival` comes before a patrol, whose clean-up brakes and centres the gun.
local function before_patrol(scene, rival)
  for _, order in ipairs({ "go_to", "stop", "aim_at", "aim_ahead" }) do
    scene.tank[order] = scene.note(order)
  end
  local patrol = B.action("patrol", {
    stop = function(tank)
      tank:stop()
      tank:aim_ahead()
      tank.parked_at = tank.time
    end,
  })
  return B.selector "s" { rival, patrol }
end

---Fails until the fact `go` holds, and from then on gives an order.
local function late(scene, order, result)
  return function(tank)
    if not scene.facts.go then
      return false
    end
    tank[order](tank)
    return result
  end
end

local function take_over(scene, brain)
  scene.facts.go = false
  scene.think(brain, 2)
  scene.facts.go = true
  return scene.think(brain)
end

spec("a late clean-up leaves alone the controls that its successor has set", function(scene)
  same(take_over(scene, before_patrol(scene, late(scene, "go_to"))), "go_to aim_ahead")
  same(scene.tank.parked_at, scene.tank.time)
  same(take_over(scene, before_patrol(scene, late(scene, "aim_at"))), "aim_at stop")
  same(take_over(scene, before_patrol(scene, late(scene, "go_to", true))), "go_to aim_ahead")
end)

spec("that holds for an action that failed until now, and for a tree inside another node", function(scene)
  same(take_over(scene, before_patrol(scene, B.action("retreat", late(scene, "go_to")))), "go_to aim_ahead")
  local inner = B.parallel "p" { B.selector "inner" { late(scene, "go_to") } }
  same(take_over(scene, before_patrol(scene, inner)), "go_to aim_ahead")
end)

spec("an order from an earlier think does not hold a clean-up back", function(scene)
  local brain = before_patrol(scene, late(scene, "go_to", false))
  same(take_over(scene, brain), "go_to")
  brain:stop(scene.tank)
  same(scene.log(), "stop aim_ahead")
end)

return run()
