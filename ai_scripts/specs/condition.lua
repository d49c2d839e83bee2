-- Named tests, and their combinations.

local condition = require("lib.condition")
local harness = require("specs.harness")

local spec, run, mistake = harness.suite()
local same, contains, here = harness.same, harness.contains, harness.here

local function constant(name, answer, value)
  local made = condition(name, function()
    return answer, value
  end)
  return made
end

local function verdict(test)
  return tostring(test:holds({})) .. ": " .. test:explain()
end

local low, far = constant("life is low", true, 0.2345), constant("box is close", false, 40)
local armed = constant("armed", "truthy", "rocket")

spec("a condition explains itself with its value", function()
  same(verdict(low), "true: life is low (0.23)")
  same(verdict(far), "false: box is close: no (40)")
  same(verdict(armed), "true: armed (rocket)")
end)

spec("all holds when every part does, and blames the part that does not", function()
  same(verdict(condition.all(low, armed)), "true: life is low (0.23) and armed (rocket)")
  same(verdict(condition.all(low, far)), "false: box is close: no (40)")
end)

spec("any holds when one part does, and names that part", function()
  same(verdict(condition.any(far, low)), "true: life is low (0.23)")
  same(condition.any(far, far):holds({}), false)
end)

spec("none holds when no part does", function()
  same(verdict(condition.none(far)), "true: box is close: no (40)")
  same(condition.none(far, low):holds({}), false)
end)

spec("a combination asks no further than it needs to", function(scene)
  condition.any(low, scene.note("asked")):holds({})
  same(scene.log(), "")
end)

spec("a combination is named after its parts", function()
  same(condition.all(low, condition.any(far, armed)).name, "life is low and (box is close or armed)")
end)

spec("a condition is a node that succeeds or fails", function()
  same(low:tick({}), "success")
  same(far:tick({}), "failure")
  same(rawget(far, "released"), false)
  far:stop({})
  same(rawget(far, "released"), nil)
end)

spec("a test that returns a condition gets one warning, at its declaration", function(scene)
  local line
  for _ = 1, 3 do
    line = condition.any(function() return far end):holds({}) and bjs.where(1)
  end
  same(#scene.warnings, 1)
  contains(scene.warnings[1], line .. ': the test returns condition "box is close", not an answer')
  contains(scene.warnings[1], "ask it with :holds(tank)")
end)

spec("so does a test that returns a function that makes conditions", function(scene)
  constant("both", condition.all):holds({})
  contains(scene.warnings[1], "ask it with all(a, b):holds(tank)")
end)

spec("any other value is an answer", function(scene)
  local strict = setmetatable({}, { __index = error })
  for _, answer in ipairs({ 0, "yes", print, strict, { kind = "condition" }, scene.act("job") }) do
    same(condition("fair", function() return answer end):holds({}), true)
  end
  same(#scene.warnings, 0)
end)

mistake("a condition that is called", '"life is low" is not a function; ask it with :holds(tank)', function()
  (low --[[@as function]])(here {})
end)

mistake("a combination that is called", "ask it with :holds(tank)", function()
  (condition.none(low) --[[@as function]])(here {})
end)

mistake("a condition with no test", "its test must be a function, got nil", function()
  condition(here "hurt")
end)

mistake("a test that was called by accident", "its test must be a function, got true", function()
  condition.new(here "hurt", true)
end)

mistake("a nil among the parts", "argument 2 must be a condition or a function, got nil", function()
  condition.all(here(low), nil)
end)

return run()
