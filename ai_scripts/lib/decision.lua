-- Decision trees. On every think the questions are asked from the top, down to one leaf.
--
--   ask "seen" {
--     test = enemy_seen,
--     yes = range "distance" { value = enemy_distance, below(10, back_off), below(40, shoot), otherwise = chase },
--     no = random "pastime" { hold = 5, chance(3, patrol), chance(1, lurk) },
--   }
--
-- As a node, a tree ticks its leaf and passes the result up, and fails if the answer has no branch.
-- Listed in a state or a machine, its leaves are `to "state" {}`, and no branch means "stay".

local condition = require("lib.condition")
local declare = require("lib.declare")
local exports = require("lib.exports")
local factory = require("lib.factory")
local node = require("lib.node")
local tree = require("lib.decision_tree")
local wording = require("lib.wording")

local decision = {}

local DEFAULT_HOLD_SECONDS = 2

---One answer of a `range`, `choose` or `random`, and where it leads.
---@class Branch: Subject
---@field key any The limit, value or weight.
---@field child Node

---@param word string
---@param what string What its first argument is called.
---@param key_type FieldType
---@return fun(key: any, outcome: Outcome): Branch
local function branch_declarer(word, what, key_type)
  return factory.register(word .. "(...)", function(key, outcome)
    local branch = { kind = word, name = "", where = node.host.where(2), key = key }
    declare.value(branch, what, key, key_type)
    branch.name, branch.child = tostring(key), tree.outcome_from(branch, "its second argument", outcome)
    return branch
  end)
end

---Checks a body, and returns its branches.
---@param subject Subject
---@param body table
---@param fields table<string, FieldType>
---@param word string The kind of branch that it takes.
---@return Branch[]
local function branches_of(subject, body, fields, word)
  local branches = declare.body(subject, body, fields)
  for i = 1, math.max(1, #branches) do
    if not declare.is(branches[i], word) then
      declare.fail(subject, "item " .. i .. " must be " .. word .. "(...), got " .. declare.describe(branches[i]))
    end
  end
  if fields.value then
    declare.value(subject, "value", body.value, declare.FUNCTION)
  end
  return branches
end

---@class AskBody
---@field test Test The question.
---@field yes Outcome?
---@field no Outcome?

local ASK_FIELDS = { test = declare.ANY, yes = declare.ANY, no = declare.ANY }

---A yes-or-no decision.
---@type fun(name: string): fun(body: AskBody): Decision
decision.ask = node.declarer("ask", function(subject, body)
  declare.fields(subject, body, ASK_FIELDS)
  local test = condition.from(subject, "test", body.test)
  local self = tree.new(subject, body.yes == nil and "yes" or "no")
  local yes, no = self:add(subject, "yes", body.yes), self:add(subject, "no", body.no)
  if not (yes or no) then
    declare.fail(subject, "it is empty; give it yes =, no = or both")
  end
  self.releaser = test.name
  self.question = function(_, tank)
    self.released = test:holds(tank)
    if self.released then
      return yes, test.value
    end
    return no, test.value
  end
  return self
end)

---@class ValueBody
---@field value fun(tank: Tank): any What to decide on.
---@field otherwise Outcome? Taken when no branch fits, or the value is nil.
---@field [integer] Branch

local VALUE_FIELDS = { value = declare.FUNCTION, otherwise = declare.ANY }

---A branch of a `range`, for values under a limit and not under the limit before it.
---@type fun(limit: number, outcome: Outcome): Branch
decision.below = branch_declarer("below", "its limit", declare.NUMBER)

---A decision by the range that a number falls in. Its branches are `below(limit, outcome)`, lowest first.
---@type fun(name: string): fun(body: ValueBody): Decision
decision.range = node.declarer("range", function(subject, body)
  local branches = branches_of(subject, body, VALUE_FIELDS, "below")
  local self = tree.new(subject, "otherwise")
  for i, branch in ipairs(branches) do
    local previous = branches[i - 1]
    if previous and branch.key <= previous.key then
      declare.fail(branch, "it can never be taken; limits must rise, and the one before is " .. previous.name)
    end
    self:add(subject, (previous and previous.name .. " to " or "below ") .. branch.name, branch.child)
  end
  local otherwise = self:add(subject, "otherwise", body.otherwise)
  self.question = function(_, tank)
    local value = body.value(tank)
    if value == nil then
      return otherwise
    end
    declare.value(subject, "the result of value", value, declare.NUMBER)
    for i, branch in ipairs(branches) do
      if value < branch.key then
        return i, value
      end
    end
    return otherwise, value
  end
  return self
end)

local CASE_KEY = declare.field_type("a string, a number or a boolean", function(key)
  return type(key) == "string" or type(key) == "boolean" or declare.is_number(key)
end)

---A branch of a `choose`, for one value.
---@type fun(value: string|number|boolean, outcome: Outcome): Branch
decision.case = branch_declarer("case", "its value", CASE_KEY)

---A multi-way decision. Its branches are `case(value, outcome)`.
---@type fun(name: string): fun(body: ValueBody): Decision
decision.choose = node.declarer("choose", function(subject, body)
  local branches = branches_of(subject, body, VALUE_FIELDS, "case")
  declare.unique(branches)
  local self, by_value = tree.new(subject, "otherwise"), {}
  for _, branch in ipairs(branches) do
    by_value[branch.key] = self:add(subject, branch.name, branch.child)
  end
  local otherwise = self:add(subject, "otherwise", body.otherwise)
  self.question = function(_, tank)
    local value = body.value(tank)
    if by_value[value] then
      return by_value[value]
    end
    return otherwise, value
  end
  return self
end)

---@class RandomBody
---@field hold number? For how many seconds an answer is kept, so that the tank does not dither. Defaults to 2.
---@field [integer] Branch

---A branch of a `random`, taken in proportion to its weight.
---@type fun(weight: number, outcome: Outcome): Branch
decision.chance = branch_declarer("chance", "its weight", declare.WEIGHT)

---@param branches Branch[]
---@param total number The sum of their weights.
---@return integer
local function draw_lots(branches, total)
  local lot = math.random() * total
  for i = 1, #branches - 1 do
    lot = lot - branches[i].key
    if lot < 0 then
      return i
    end
  end
  return #branches
end

---A random decision. Its branches are `chance(weight, outcome)`.
---@type fun(name: string): fun(body: RandomBody): Decision
decision.random = node.declarer("random", function(subject, body)
  local branches = branches_of(subject, body, { hold = declare.SECONDS }, "chance")
  local self, hold, total = tree.new(subject, "none"), body.hold or DEFAULT_HOLD_SECONDS, 0
  for _, branch in ipairs(branches) do
    total = total + branch.key
  end
  for _, branch in ipairs(branches) do
    self:add(subject, wording.value(100 * branch.key / total) .. "% chance", branch.child)
  end
  self.flags = { "hold " .. wording.value(hold) }
  self.question = function(_, tank)
    if not self.held_until or node.reached(tank, self.held_until) then
      self.held, self.held_until = draw_lots(branches, total), tank.time + hold
    end
    return self.held
  end
  return self
end)

return exports.watch("lib.decision", decision)
