-- Named tests, so that a trace can say why a brain chose what it did.
--
--   local hurt = condition("life is low", function(tank)
--     local share = tank.life / tank.max_life
--     return share < 0.3, share           -- shown as: life is low (0.23)
--   end)
--   local cornered = condition.all(hurt, condition.none(way_out))
--
-- Asking only stores the answer and its value; words are made of them when a switch needs a
-- reason. A condition is also a node, which succeeds when it holds and fails otherwise.

local declare = require("lib.declare")
local exports = require("lib.exports")
local factory = require("lib.factory")
local node = require("lib.node")
local unused = require("lib.unused")
local wording = require("lib.wording")

---Answers yes or no, and may add a number or a constant string to show in the trace. On a
---transition that waits for a message, it is also given the message's data.
---@alias TestFunction fun(tank: Tank, data: any): any, (number|string)?

---Wherever a condition is expected, a plain function will do.
---@alias Test Condition|TestFunction

---@class ConditionLibrary
---@overload fun(name: string, test: TestFunction): Condition
local condition = {}

---@class Condition: Node
---@field test TestFunction
---@field value (number|string)? What the test returned beside its last answer.
local Condition = node.class()
Condition.is_shareable = true

---The declarations whose tests have been warned of, by line.
---@type table<string, boolean>
local warned = {}

---Warns once if a test gave a condition, or a function that makes one, in place of an answer.
---@param asked Condition
---@param answer any
local function check_answer(asked, answer)
  -- `rawget`, because any other table is a fair answer, and may have an `__index` that raises.
  local is_condition = type(answer) == "table" and rawget(answer, "kind") == "condition" and answer.holds
  if is_condition and answer.unused_from then
    -- Or else `lib.unused` would warn of the same slip.
    unused.note_use(answer)
  end
  local example = factory.example(answer)
  if (is_condition or example) and not warned[asked.where] then
    warned[asked.where] = true
    node.host.warn(asked.where .. ": the test returns " .. (example and "a function" or declare.describe(answer))
      .. ", not an answer, so it always counts as true; ask it with " .. (example or "") .. ":holds(tank)")
  end
end

---Asks the test.
---@param tank Tank
---@param data? any
---@return boolean
function Condition:holds(tank, data)
  if self.unused_from then
    unused.note_use(self)
  end
  local answer, value = self.test(tank, data)
  if answer and answer ~= true then
    check_answer(self, answer)
  end
  self.released, self.value = answer and true or false, value
  return self.released
end

---The last answer in words, whichever way it went: `life is low (0.23)` or `life is low: no (0.8)`.
---@return string
function Condition:explain()
  return wording.with_value(self.released and self.name or self.name .. ": no", self.value)
end

---@param tank Tank
---@return Status
function Condition:tick(tank)
  return self:report(self:holds(tank) and "success" or "failure")
end

function Condition:stop()
  self.active, self.released = false, nil
end

---@param subject Subject
---@param test any
---@return Condition
local function new_condition(subject, test)
  declare.value(subject, "its test", test, declare.FUNCTION)
  local self = node.new(Condition, subject)
  self.test, self.releaser = test, subject.name
  return self
end

---Names a test. `condition(name, test)` does the same.
---@param name string Best worded as a fact, such as `"life is low"`.
---@param test TestFunction
---@return Condition
function condition.new(name, test)
  return node.finish(new_condition(node.subject("condition", name, node.host.where(2)), test))
end

---Accepts a condition or a plain function from a declaration, and fails on anything else.
---@param subject Subject The declaration it was given to.
---@param what string Its part there, such as `"when"`.
---@param value any
---@return Condition
function condition.from(subject, what, value)
  if type(value) == "function" then
    declare.called(subject, what, value)
    return new_condition({ kind = "condition", name = subject.where, where = subject.where }, value)
  elseif not declare.is(value, "condition") then
    declare.fail(subject, what .. " must be a condition or a function, got " .. declare.describe(value))
  end
  unused.note_parent(value)
  return value
end

---A condition made of others. It asks them in order, and no further than it needs to.
---@class Combination: Condition
---@field parts Condition[]
---@field logic Logic
---@field decider Condition? The part that settled the last answer, if one did alone.
local Combination = node.class(Condition)

---How a combination reads its parts.
---@class Logic
---@field word string The function that declares it.
---@field prefix string Goes before each part's name.
---@field joiner string Goes between the parts' names.
---@field decisive boolean The answer from one part that settles the matter.
---@field verdict boolean The combination's answer when a part settles it.

local ALL = { word = "all", prefix = "", joiner = " and ", decisive = false, verdict = false }
local ANY = { word = "any", prefix = "", joiner = " or ", decisive = true, verdict = true }
local NONE = { word = "none", prefix = "not ", joiner = " and ", decisive = true, verdict = false }

---@param tank Tank
---@param data? any
---@return boolean
function Combination:holds(tank, data)
  if self.unused_from then
    unused.note_use(self)
  end
  local logic = self.logic
  for _, part in ipairs(self.parts) do
    if part:holds(tank, data) == logic.decisive then
      self.decider, self.released = part, logic.verdict
      return self.released
    end
  end
  self.decider, self.released = nil, not logic.verdict
  return self.released
end

---Names only the parts that mattered.
---@return string
function Combination:explain()
  if self.decider then
    return self.decider:explain()
  end
  local reasons = {}
  for i, part in ipairs(self.parts) do
    reasons[i] = part:explain()
  end
  return table.concat(reasons, " and ")
end

---@param logic Logic
---@param where string
---@param ... Test
---@return Condition
local function combine(logic, where, ...)
  local subject = { kind = "condition." .. logic.word, name = "", where = where }
  local parts, names = {}, {}
  -- Counting the arguments catches a nil among them, and asking for one catches an empty call.
  for i = 1, math.max(1, select("#", ...)) do
    local part = condition.from(subject, "argument " .. i, (select(i, ...)))
    local bracketed = logic == NONE or getmetatable(part) == Combination and #rawget(part, "parts") > 1
    parts[i], names[i] = part, logic.prefix .. (bracketed and "(" .. part.name .. ")" or part.name)
  end
  local self = node.new(Combination, { kind = "condition", name = table.concat(names, logic.joiner), where = where })
  self.parts, self.logic, self.releaser = parts, logic, self.name
  return node.finish(self)
end

---Holds when every one of its arguments does.
---@param ... Test
---@return Condition
function condition.all(...)
  return combine(ALL, node.host.where(2), ...)
end

---Holds when at least one of its arguments does.
---@param ... Test
---@return Condition
function condition.any(...)
  return combine(ANY, node.host.where(2), ...)
end

---Holds when none of its arguments does. With one argument, it is `not`.
---@param ... Test
---@return Condition
function condition.none(...)
  return combine(NONE, node.host.where(2), ...)
end

factory.register('condition("name", test)', condition.new)
factory.register("all(a, b)", condition.all)
factory.register("any(a, b)", condition.any)
factory.register("none(a)", condition.none)

setmetatable(condition --[[@as table]], {
  -- Not a call to `condition.new`, which would take this line for the declaration's.
  __call = function(_, name, test)
    return node.finish(new_condition(node.subject("condition", name, node.host.where(2)), test))
  end,
})

exports.watch("lib.condition", condition --[[@as table]])

return condition
