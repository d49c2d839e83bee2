-- One rule of a reactive plan: when it wants to run, how badly, and what it does. A rule only bids;
-- `lib.plan` picks the winner.

local condition = require("lib.condition")
local declare = require("lib.declare")
local node = require("lib.node")
local wording = require("lib.wording")

---@class RuleBody
---@field when Test? The releaser. Without one the rule is always released.
---@field priority (number|fun(tank: Tank): number)? The highest wins. A function is asked only while the rule bids.
---@field act Act? What it does. This may be another plan.
---@field result ("success"|"failure")? In place of an act: ends the plan with this result.
---@field ends_plan ("success"|"failure"|"either")? Which results of the act end the plan and are passed up.
---@field releaser_safe boolean? Once started it outlives its releaser, but a higher rule can pre-empt it.
---@field interrupt_safe boolean? Once started it runs until its act ends.
---@field sticky number? Once released it stays so until it runs, for at most this many seconds.
---@field weight number? Its share in a random choice among rules of equal priority.
---@field retry number? For how many seconds after failing it gives way to every other rule. Defaults to 1.
---@field sign string? What the tank shows while this rule runs.

---@class Rule: Node
---@field body RuleBody
---@field when Condition?
---@field act Node
---@field priority number
---@field bidding boolean True if it asked to run in this think.
---@field running boolean True from its first tick until its act ends or it is stopped.
---@field triggered_at number|false When a sticky rule was last released without getting to run.
---@field failed_at number|false When it last failed.
local Rule = node.class()
Rule.belongs_in = "a plan"

local DEFAULT_RETRY_SECONDS = 1

local FIELDS = {
  when = declare.ANY,
  priority = declare.field_type("a number or a function", function(value)
    return declare.is_number(value) or type(value) == "function"
  end),
  act = declare.ANY,
  result = declare.RESULT,
  ends_plan = declare.one_of({ "success", "failure", "either" }),
  releaser_safe = declare.FLAG,
  interrupt_safe = declare.FLAG,
  sticky = declare.SECONDS,
  weight = declare.WEIGHT,
  retry = declare.SECONDS,
  sign = declare.SIGN,
}

---Asks the releaser, and keeps a sticky rule's trigger up to date.
---@param tank Tank
function Rule:listen(tank)
  self.released = not self.when or self.when:holds(tank)
  local sticky = self.body.sticky
  if sticky and self.released then
    self.triggered_at = tank.time
  elseif self.triggered_at and node.reached(tank, self.triggered_at + sticky) then
    self.triggered_at = false
  end
end

---Decides whether the rule asks to run in this think, and with what priority.
---@param tank Tank
function Rule:bid(tank)
  self:listen(tank)
  self.bidding = self.released or self.triggered_at ~= false or (self.running and self.body.releaser_safe == true)
  local priority = self.bidding and self.body.priority
  if type(priority) == "function" then
    local value = priority(tank)
    -- A finite number needs no closer look.
    if type(value) ~= "number" or value * 0 ~= 0 then
      declare.value(self, "the result of its priority function", value, declare.NUMBER)
    end
    self.priority = value
  end
end

---Sits out a think in which no rule may take over. A sticky rule still listens: that is its purpose.
---@param tank Tank
function Rule:stand_by(tank)
  self.bidding, self.released = false, nil
  if self.body.sticky then
    self:listen(tank)
  end
end

---Whether it failed so recently that the other rules should have their turn.
---@param tank Tank
---@return boolean
function Rule:is_resting(tank)
  return self.failed_at ~= false and not node.reached(tank, self.failed_at + (self.body.retry or DEFAULT_RETRY_SECONDS))
end

---Whether a result of this rule is the whole plan's result.
---@param status Status
---@return boolean
function Rule:ends_plan_with(status)
  local ends_plan = self.body.result or self.body.ends_plan
  return status ~= "running" and (ends_plan == status or ends_plan == "either")
end

---@return boolean
function Rule:is_interrupt_safe()
  return self.running and (self.body.interrupt_safe or node.Node.is_interrupt_safe(self))
end

---@param tank Tank
---@return Status
function Rule:tick(tank)
  self.triggered_at = false
  local status = self.act:tick(tank)
  self.running = status == "running"
  -- A failure that is passed up is the parent's to deal with, so the rule keeps its rank here.
  self.failed_at = status == "failure" and not self:ends_plan_with(status) and tank.time
  return self:report(status)
end

---@param tank Tank
function Rule:stop(tank)
  if self.active then
    self.active, self.running = false, false
    self.act:stop(tank)
  end
end

function Rule:forget()
  self.triggered_at, self.failed_at = false, false
end

---Why it is bidding, or nothing for a rule that always does.
---@param tank Tank
---@return string?
function Rule:explain(tank)
  if self.when and not self.released and self.triggered_at then
    return self.when.name .. " " .. wording.value(tank.time - self.triggered_at) .. " s ago (sticky)"
  end
  return self.when and self.when:explain()
end

---@param body RuleBody
---@return string[]
local function list_flags(body)
  local flags = { type(body.priority) == "function" and "computed" or nil }
  for _, field in ipairs({ "releaser_safe", "interrupt_safe", "sticky", "weight", "retry", "ends_plan" }) do
    local value = body[field]
    if value then
      flags[#flags + 1] = value == true and field or field .. " " .. wording.value(value)
    end
  end
  return flags
end

---@param subject Subject
---@param body RuleBody
---@return Node
local function make_act(subject, body)
  local result = body.result
  if not result then
    if body.act == nil then
      declare.fail(subject, "its act is missing or nil; give it act = a node or a function")
    end
    return node.from(subject, "act", body.act)
  end
  if body.act ~= nil or body.ends_plan then
    declare.fail(subject, "result takes the place of act and ends_plan; to pass an act's result up, use ends_plan")
  end
  local act = node.from(subject, "result", function()
    return result
  end)
  act.name = result
  return act
end

---@param subject Subject
---@param body RuleBody
---@return Rule
local function build(subject, body)
  declare.fields(subject, body, FIELDS)
  local self = node.new(Rule, subject)
  self.body, self.flags, self.sign = body, list_flags(body), body.sign
  self.bidding, self.running, self.triggered_at, self.failed_at = false, false, false, false
  self.priority = type(body.priority) == "number" and body.priority --[[@as number]] or 0
  self.act = make_act(subject, body)
  self.children = { self.act }
  if body.when ~= nil then
    self.when = condition.from(subject, "when", body.when)
    self.releaser = self.when.name
  end
  return self
end

---@type fun(name: string): fun(body: RuleBody): Rule
local rule = node.declarer("rule", build)

return { rule = rule }
