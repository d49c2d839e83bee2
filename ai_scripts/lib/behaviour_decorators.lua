-- Decorators: nodes with one child, which change when it runs or what its result means. One that
-- repeats its child runs it once per think, so no decorator can spin within a think.

local behaviour_walk = require("lib.behaviour_walk")
local condition = require("lib.condition")
local declare = require("lib.declare")
local factory = require("lib.factory")
local node = require("lib.node")
local wording = require("lib.wording")

local decorators = {}

---@class Decorator: Behaviour
---@field child Node
---@field ready_at number? When a cooldown is over. Unlike `progress`, it outlives a stop.
local Decorator = node.class(behaviour_walk.Behaviour)

function Decorator:forget()
  self.ready_at = nil
end

---@alias DecoratorStep fun(self: Decorator, tank: Tank, walk: Walk): Status

---Describes the call to a decorator, and checks the number that it was given.
---@param word string
---@param where string
---@param amount? any
---@param amount_type? FieldType
---@return Subject
local function called(word, where, amount, amount_type)
  local subject = { kind = word, name = "", where = where }
  if amount_type then
    declare.value(subject, "its first argument", amount, amount_type)
  end
  return subject
end

---@param subject Subject
---@param detail string What follows the decorator's word in its name.
---@param child any
---@param step DecoratorStep
---@return Decorator
local function decorate(subject, detail, child, step)
  local self = node.new(Decorator, { kind = "decorator", name = subject.kind .. detail, where = subject.where })
  self.child, self.step = node.from(subject, "its child", child), step
  self.children = { self.child }
  return node.finish(self)
end

---Makes a decorator that only rewords its child's result.
---@param word string
---@param on_success Status
---@param on_failure Status
---@return fun(child: Act): Decorator
local function rewording(word, on_success, on_failure)
  local results = { running = "running", success = on_success, failure = on_failure }
  return function(child)
    return decorate(called(word, node.host.where(2)), "", child, function(self, tank, walk)
      return results[walk:visit(self.child, tank)]
    end)
  end
end

---Swaps success and failure.
decorators.invert = rewording("invert", "failure", "success")
---Succeeds when its child ends, however it ends.
decorators.succeed = rewording("succeed", "success", "success")
---Fails when its child ends, however it ends.
decorators.fail = rewording("fail", "failure", "failure")
---Starts its child again whenever it ends.
decorators.forever = rewording("forever", "running", "running")
---Starts its child again until it fails, and then succeeds.
decorators.until_failure = rewording("until_failure", "running", "success")

---Makes a decorator that starts its child again after one kind of result, up to a number of runs.
---@param word string
---@param again_after Status
---@return fun(runs: integer, child: Act): Decorator
local function counting(word, again_after)
  return function(runs, child)
    local subject = called(word, node.host.where(2), runs, declare.COUNT)
    return decorate(subject, " " .. runs, child, function(self, tank, walk)
      local status = walk:visit(self.child, tank)
      if status == again_after then
        self.progress = (self.progress or 0) + 1
        status = self.progress < runs and "running" or status
      end
      if status ~= "running" then
        self.progress = nil
      end
      return status
    end)
  end
end

---Succeeds when its child has succeeded a number of times, and fails as soon as it fails.
decorators.times = counting("times", "success")
---Gives its child a number of tries, and succeeds as soon as it succeeds.
decorators.retry = counting("retry", "failure")

---Fails, and stops its child, if that has not ended in time.
---@param seconds number
---@param child Act
---@return Decorator
function decorators.timeout(seconds, child)
  local subject = called("timeout", node.host.where(2), seconds, declare.SECONDS)
  return decorate(subject, " " .. wording.value(seconds) .. " s", child, function(self, tank, walk)
    self.progress = self.progress or tank.time
    local status = "failure" ---@type Status
    if node.reached(tank, self.progress + seconds) then
      walk:note(self)
    else
      status = walk:visit(self.child, tank)
    end
    if status ~= "running" then
      self.progress = nil
    end
    return status
  end)
end

---After its child succeeds, fails for a time without running it.
---@param seconds number
---@param child Act
---@return Decorator
function decorators.cooldown(seconds, child)
  local subject = called("cooldown", node.host.where(2), seconds, declare.SECONDS)
  return decorate(subject, " " .. wording.value(seconds) .. " s", child, function(self, tank, walk)
    if self.ready_at and not node.reached(tank, self.ready_at) then
      walk:note(self)
      return "failure"
    end
    local status = walk:visit(self.child, tank)
    if status == "success" then
      self.ready_at = tank.time + seconds
    end
    return status
  end)
end

---Runs its child only while a condition holds, and fails as soon as it does not.
---@param test Test
---@param child Act
---@return Decorator
function decorators.guard(test, child)
  local subject = called("guard", node.host.where(2))
  local when = condition.from(subject, "its first argument", test)
  local guard = decorate(subject, " " .. when.name, child, function(self, tank, walk)
    self.released = when:holds(tank)
    walk:note(when)
    return self.released and walk:visit(self.child, tank) or "failure"
  end)
  guard.releaser = when.name
  return guard
end

for _, word in ipairs({ "invert", "succeed", "fail", "forever", "until_failure" }) do
  factory.register(word .. "(child)", decorators[word])
end
for _, word in ipairs({ "times", "retry", "timeout", "cooldown" }) do
  factory.register(word .. "(3, child)", decorators[word])
end
factory.register("guard(test, child)", decorators.guard)

return decorators
