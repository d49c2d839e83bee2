-- One step that a planner may put in a plan: the facts that it needs, those that it gives, what it
-- costs, and the act that carries it out.

local declare = require("lib.declare")
local facts = require("lib.goap_facts")
local node = require("lib.node")
local wording = require("lib.wording")

---@class StepBody
---@field needs table<string, boolean>? Its preconditions, which must hold for as long as it runs.
---@field gives table<string, boolean> Its effects.
---@field cost (number|fun(tank: Tank): number?)? Defaults to 1. A function that returns nothing rules the step out.
---@field act Act What it does.
---@field retry number? For how many seconds after failing it is left out of plans. Defaults to 1.
---@field sign string? What the tank shows while this step runs.

---@class Step: Node
---@field body StepBody
---@field act Node
---@field planner Planner?
---@field needs FactValue[]
---@field gives FactValue[]
---@field unsensed FactValue[] Those of its effects that cannot be sensed.
---@field cost number? Its cost when a plan was last searched for, if it had one.
---@field failed_at number? When it last failed.
---@field idle_flags string[] Its cost and its effects, in words.
local Step = node.class()
Step.belongs_in = "a planner"

local DEFAULT_COST = 1
local DEFAULT_RETRY_SECONDS = 1

local COST = declare.field_type("a number, 0 or more", declare.SECONDS.accepts)

local FIELDS = {
  needs = declare.ANY,
  gives = declare.ANY,
  cost = declare.field_type("a number, 0 or more, or a function", function(value)
    return COST.accepts(value) or type(value) == "function"
  end),
  act = declare.ANY,
  retry = declare.SECONDS,
  sign = declare.SIGN,
}

---Looks up its facts among a planner's.
---@param all Fact[]
function Step:resolve(all)
  self.needs = facts.resolve(self, "needs", self.body.needs or {}, all)
  self.gives = facts.resolve(self, "gives", self.body.gives, all)
  self.unsensed = {}
  for _, item in ipairs(self.gives) do
    if not item.fact.test then
      table.insert(self.unsensed, item)
    end
  end
end

---Brings its cost up to date, and says whether a new plan may use it.
---@param tank Tank
---@return boolean
function Step:offer(tank)
  if self.failed_at and not node.reached(tank, self.failed_at + (self.body.retry or DEFAULT_RETRY_SECONDS)) then
    return false
  end
  local cost_of = self.body.cost
  if type(cost_of) == "function" then
    local cost = cost_of(tank)
    if cost ~= nil then
      declare.value(self, "the result of its cost function", cost, COST)
    end
    self.cost = cost
  end
  return self.cost ~= nil and self.cost < math.huge
end

---Shows the inspector a step that is in no plan.
function Step:show_idle()
  self.flags, self.edges = self.idle_flags, nil
end

---Shows the inspector its place in a plan. A plan may use it more than once.
---@param place string Such as `"2 of 3"`.
---@param following Step?
function Step:show_planned(place, following)
  if not self.edges then
    self.flags, self.edges = { "cost " .. wording.value(self.cost), self.idle_flags[2] }, {}
  end
  table.insert(self.flags, #self.flags - 1, place)
  if following then
    table.insert(self.edges, { to = following, label = "then" })
  end
end

---@param tank Tank
---@return Status
function Step:tick(tank)
  local status = self.act:tick(tank)
  self.failed_at = status == "failure" and tank.time or nil
  return self:report(status)
end

---@param tank Tank
function Step:stop(tank)
  if self.active then
    self.active = false
    self.act:stop(tank)
  end
end

function Step:forget()
  self.failed_at = nil
end

---@param subject Subject
---@param body StepBody
---@return Step
local function build(subject, body)
  declare.fields(subject, body, FIELDS)
  facts.check_values(subject, "gives", body.gives)
  if next(body.gives) == nil then
    declare.fail(subject, "it gives nothing, so no plan could use it")
  elseif body.act == nil then
    declare.fail(subject, "its act is missing or nil; give it act = a node or a function")
  end
  local self = node.new(Step, subject)
  if body.needs ~= nil then
    facts.check_values(subject, "needs", body.needs)
    self.releaser = next(body.needs) and facts.describe(body.needs)
  end
  self.body, self.sign = body, body.sign
  self.act = node.from(subject, "act", body.act)
  self.children = { self.act }
  local cost = body.cost or DEFAULT_COST
  self.cost = type(cost) == "number" and cost or nil
  self.idle_flags = { "cost " .. wording.value(self.cost or "computed"), "gives " .. facts.describe(body.gives) }
  self:show_idle()
  return self
end

---@type fun(name: string): fun(body: StepBody): Step
local step = node.declarer("step", build)

return { step = step }
