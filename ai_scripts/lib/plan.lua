-- Reactive plans. On every think each rule bids, and the one with the highest priority runs.
--
--   plan "survive" {
--     rule "heal"  { when = hurt, priority = by_missing_life, releaser_safe = true, act = collect_life },
--     rule "fight" { priority = 30, act = plan "fight" { ... } },
--   }
--
-- Exactly one rule runs per think. When its act ends, the plan chooses afresh on the next. The plan
-- itself ends when a rule says so (`result`, `ends_plan`), and fails when no rule is released or
-- every released rule has just failed. The fields of a rule are described in `lib.plan_rule`.

local declare = require("lib.declare")
local exports = require("lib.exports")
local node = require("lib.node")
local plan_rule = require("lib.plan_rule")
local wording = require("lib.wording")

---@class Plan: Node
---@field children Rule[]
---@field current Rule? The rule that ran in the last think.
local Plan = node.class()

---Whether a rule is in this think's contest.
---@param rule Rule
---@param tank Tank
---@return boolean
local function contends(rule, tank)
  return rule.bidding and not rule:is_resting(tank)
end

---The contender with the highest priority. A tie goes to the running rule, then to the earlier one.
---@param rules Rule[]
---@param tank Tank
---@return Rule?
local function highest(rules, tank)
  local best
  for _, rule in ipairs(rules) do
    if rule.bidding and not (rule.failed_at and rule:is_resting(tank)) then
      if not best or rule.priority > best.priority or (rule.priority == best.priority and rule.running) then
        best = rule
      end
    end
  end
  return best
end

---The total weight of the contenders at one priority. It is 0 if none of them was given a weight.
---@param rules Rule[]
---@param tank Tank
---@param priority number
---@return number
local function total_weight(rules, tank, priority)
  local total, weighted = 0, false
  for _, rule in ipairs(rules) do
    if rule.priority == priority and contends(rule, tank) then
      total = total + (rule.body.weight or 1)
      weighted = weighted or rule.body.weight ~= nil
    end
  end
  return weighted and total or 0
end

---Draws lots among the rules that tie with the best one, if they have weights.
---@param rules Rule[]
---@param tank Tank
---@param best Rule
---@return Rule
local function draw_lots(rules, tank, best)
  local total = total_weight(rules, tank, best.priority)
  if total == 0 then
    return best
  end
  local lot = math.random() * total
  for _, rule in ipairs(rules) do
    if rule.priority == best.priority and contends(rule, tank) then
      lot = lot - (rule.body.weight or 1)
      if lot < 0 then
        return rule
      end
    end
  end
  return best
end

---With only failed rules left, they take turns: trying again is better than standing idle.
---@param rules Rule[]
---@return Rule?
local function longest_rested(rules)
  local best
  for _, rule in ipairs(rules) do
    if rule.bidding and (not best or rule.failed_at < best.failed_at) then
      best = rule
    end
  end
  return best
end

---The rule that should run in this think.
---@param tank Tank
---@return Rule?
function Plan:choose(tank)
  local rules, current = self.children, self.current
  if current and current:is_interrupt_safe() then
    for _, rule in ipairs(rules) do
      rule:stand_by(tank)
    end
    return current
  end
  for _, rule in ipairs(rules) do
    rule:bid(tank)
  end
  local best = highest(rules, tank)
  if not best then
    return longest_rested(rules)
  end
  return best.running and best or draw_lots(rules, tank, best)
end

---Why the last rule is over, or nothing if it wanted to go on.
---@param last Rule?
---@return string?
local function explain_end(last)
  if last and not last.running then
    return node.outcome(last, last.status)
  elseif last and not last.bidding then
    return wording.quote(last.name) .. " is no longer released: " .. last.when:explain()
  end
  return nil
end

---How the winner beat its strongest rival, or nothing if it had none.
---@param rules Rule[]
---@param tank Tank
---@param winner Rule
---@return string?
local function explain_contest(rules, tank, winner)
  local others = {}
  for _, rule in ipairs(rules) do
    if rule ~= winner then
      others[#others + 1] = rule
    end
  end
  local rival = highest(others, tank)
  if not rival then
    return nil
  end
  local priority, name = "priority " .. wording.value(winner.priority), wording.quote(rival.name)
  if winner.priority > rival.priority then
    return priority .. " beats " .. name .. " at " .. wording.value(rival.priority)
  end
  local drawn = total_weight(rules, tank, winner.priority) > 0
  return priority .. " ties with " .. name .. (drawn and ", drawn by weight" or ", listed first")
end

---@param tank Tank
---@param winner Rule?
---@return string
function Plan:explain(tank, winner)
  -- Appending nil appends nothing, so only the parts that apply are kept.
  local parts = { explain_end(self.current) }
  if winner then
    parts[#parts + 1] = winner:explain(tank)
    parts[#parts + 1] = explain_contest(self.children, tank, winner)
  else
    parts[#parts + 1] = "no rule is released"
  end
  return #parts > 0 and table.concat(parts, "; ") or "no other rule is released"
end

Plan.switch = node.switch

---Whether any rule but one is left to try.
---@param rules Rule[]
---@param tank Tank
---@param failed Rule
---@return boolean
local function has_alternative(rules, tank, failed)
  for _, rule in ipairs(rules) do
    -- A rule that stood by for an interrupt-safe one was not asked, so it may yet be released.
    if rule ~= failed and (rule.released == nil or rule.released or rule.bidding) and not rule:is_resting(tank) then
      return true
    end
  end
  return false
end

---@param tank Tank
---@return Status
function Plan:tick(tank)
  local rule = self:choose(tank)
  if rule ~= self.current then
    self:switch(tank, rule, self:explain(tank, rule))
  end
  if not rule then
    return self:report("failure")
  end
  local status = rule:tick(tank)
  if rule:ends_plan_with(status) or (status == "failure" and not has_alternative(self.children, tank, rule)) then
    return self:report(status)
  end
  return self:report("running")
end

---@param tank Tank
function Plan:stop(tank)
  self.active = false
  if self.current then
    self:switch(tank, nil, "stopped")
  end
  for _, rule in ipairs(self.children) do
    rule.released = nil
  end
end

---@param subject Subject
---@param body Rule[]
---@return Plan
local function build(subject, body)
  local rules = declare.body(subject, body, {})
  if #rules == 0 then
    declare.fail(subject, 'it is empty; give it at least one rule "name" { ... }')
  end
  for i, rule in ipairs(rules) do
    if not declare.is(rule, "rule") then
      declare.fail(subject, "item " .. i .. " must be a rule, got " .. declare.describe(rule))
    end
  end
  declare.unique(rules)
  local self = node.new(Plan, subject)
  self.children = rules
  return self
end

---@type fun(name: string): fun(rules: Rule[]): Plan
local plan = node.declarer("plan", build)

return exports.watch("lib.plan", { plan = plan, rule = plan_rule.rule })
