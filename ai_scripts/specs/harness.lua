-- Runs specs inside the game's sandbox, against a fake tank and a host that only takes notes.
--
--   local spec, run = harness.suite()
--   spec("a machine starts in its first state", function(scene) ... end)
--   return run()

local exports = require("lib.exports")
local messages = require("lib.machine_messages")
local node = require("lib.node")

local harness = {}

local THINK_SECONDS = 0.1

---Fails the spec unless two values are equal.
function harness.same(actual, expected)
  if actual ~= expected then
    error("expected <" .. tostring(expected) .. ">, got <" .. tostring(actual) .. ">", 2)
  end
end

---Fails the spec unless a text contains another.
function harness.contains(text, part)
  if not tostring(text):find(part, 1, true) then
    error("expected <" .. part .. "> in <" .. tostring(text) .. ">", 2)
  end
end

local blamed

---Marks the line that an error should name, and returns its argument.
function harness.here(value)
  blamed = bjs.where(2)
  return value
end

---A spec's world: a tank, the facts that its conditions read, and a log of what its acts did.
local function new_scene()
  local scene = { facts = {}, results = {}, traces = {}, warnings = {}, events = {}, event_reads = 0 }
  local log = {}

  scene.tank = { time = 0 }
  function scene.tank.events()
    scene.event_reads = scene.event_reads + 1
    return scene.events
  end

  ---A function that logs a word.
  function scene.note(word)
    return function()
      log[#log + 1] = word
    end
  end

  ---An action that logs its name, and returns `scene.results[name]`.
  function scene.act(name)
    local action = node.action(name, function()
      log[#log + 1] = name
      return scene.results[name]
    end)
    return action
  end

  ---Like `act`, but it also logs `+name` on starting and `-name` on stopping.
  function scene.task(name)
    local steps = { start = scene.note("+" .. name), tick = scene.act(name).steps.tick, stop = scene.note("-" .. name) }
    local action = node.action(name, steps)
    return action
  end

  ---A function that reads `scene.facts[name]`.
  function scene.fact(name)
    return function()
      return scene.facts[name]
    end
  end

  ---What has been logged since the last call.
  function scene.log()
    local text = table.concat(log, " ")
    log = {}
    return text
  end

  ---Thinks once or several times. Returns the log, and leaves the last result in `scene.status`.
  function scene.think(brain, times)
    for _ = 1, times or 1 do
      scene.tank.time = scene.tank.time + THINK_SECONDS
      scene.is_thinking, scene.after_think = true, nil
      scene.status = brain:tick(scene.tank)
      scene.is_thinking, scene.events = false, {}
      if scene.after_think then
        scene.after_think()
      end
    end
    return scene.log()
  end

  function scene.last_trace()
    return scene.traces[#scene.traces]
  end

  return scene
end

local function recording_host(scene)
  return {
    where = bjs.where,
    author = bjs.author,
    after_think = function(callback)
      scene.after_think = scene.is_thinking and callback or nil
      return scene.is_thinking == true
    end,
    trace = function(owner, from, to, reason)
      local switch = (from and from.name or "-") .. " > " .. (to and to.name or "-")
      scene.traces[#scene.traces + 1] = owner.name .. ": " .. switch .. ": " .. reason
    end,
    sign = function(text)
      scene.sign = text
    end,
    warn = function(text)
      scene.warnings[#scene.warnings + 1] = text
    end,
  }
end

---Starts a file of specs.
---@return function spec Runs a spec.
---@return function run Reports on them all. Its result is the file's.
---@return function mistake Runs a spec that must raise a text, on the line marked with `here`.
function harness.suite()
  local passed, failures = 0, {}

  local function spec(name, body)
    local scene, real_host = new_scene(), node.host
    node.host = recording_host(scene)
    exports.host = node.host
    local ok, problem = pcall(body, scene)
    node.host, exports.host = real_host, real_host
    messages.clear()
    if ok then
      passed = passed + 1
    else
      failures[#failures + 1] = name .. ": " .. tostring(problem)
    end
  end

  local function mistake(name, text, body)
    spec(name, function(scene)
      blamed = nil
      local ok, problem = pcall(body, scene)
      assert(not ok, "no error was raised")
      harness.same(tostring(problem):match("^(.-:%d+): "), blamed or "a line marked with here()")
      harness.contains(problem, text)
    end)
  end

  local function run()
    if #failures > 0 then
      error(#failures .. " of " .. passed + #failures .. " specs failed:\n" .. table.concat(failures, "\n"), 0)
    end
    print(passed .. " specs passed")
    return { passed = passed }
  end

  return spec, run, mistake
end

return harness
