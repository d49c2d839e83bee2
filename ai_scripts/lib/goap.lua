-- Goal-oriented action planning. A planner searches for the cheapest steps to its most pressing goal.
--
--   planner "soldier" {
--     facts = { armed = is.ammo_at_least(0.1), in_sight = is.enemy_in_sight, won = false },
--     goal "win" { wants = { won = true } },
--     step "fetch ammo" { gives = { armed = true }, cost = 3, act = collect "ammo" },
--     step "look"       { gives = { in_sight = true }, act = search() },
--     step "attack"     { needs = { armed = true, in_sight = true }, gives = { won = true }, act = attack },
--   }
--
-- The facts are sensed on every think, but a plan is kept until its goal is met or outbid, a step fails,
-- or a fact that it relies on changes. At most one step runs per think. The fields are described in
-- `lib.goap_goal` and `lib.goap_step`.

local declare = require("lib.declare")
local exports = require("lib.exports")
local facts = require("lib.goap_facts")
local goap_goal = require("lib.goap_goal")
local goap_plan = require("lib.goap_plan")
local goap_step = require("lib.goap_step")
local node = require("lib.node")
local placement = require("lib.placement")
local search = require("lib.goap_search")
local wording = require("lib.wording")

---@class PlannerBody
---@field facts table<string, Test|false> The test for each fact, or false for one that cannot be sensed.
---@field [integer] PlannerGoal|Step

---@class Planner: Node
---@field facts Fact[]
---@field goals PlannerGoal[]
---@field steps Step[]
---@field state WorldState? The facts, as sensed in the last think.
---@field plan StepPlan?
---@field failure string? Says so, if a step failed in the last think.
---@field current Step? The step that ran in the last think.
local Planner = node.class()

-- The most that a planner's searches may take in one think, which keeps them well inside its budget.
local MOST_TRIES = 1000

---Senses the facts. If they have changed, it shows the inspector which hold, and which steps could start.
---@param tank Tank
function Planner:sense(tank)
  local state = facts.sense(self.facts, tank)
  if state == self.state then
    return
  end
  self.state, self.flags = state, {}
  for _, fact in ipairs(self.facts) do
    if fact.test and fact.test.released then
      table.insert(self.flags, fact.name)
    end
  end
  for _, step in ipairs(self.steps) do
    step.released = not facts.first_unmet(state, step.needs)
  end
end

---@param plan StepPlan?
function Planner:set_plan(plan)
  if self.plan then
    self.plan:hide()
  end
  self.plan, self.failure = plan, nil
  if plan then
    plan:show()
  end
end

---Moves the plan on past the steps that are done, and drops it if it is over.
---@param plan StepPlan
---@return string? news What has changed, if anything has.
function Planner:review(plan)
  local goal, step = plan.goal, plan:step() --[[@as Step]]
  plan:advance(self.state)
  local ending
  if not plan:step() then
    ending = wording.quote(goal.name) .. " is met"
  elseif not goal.bidding then
    ending = wording.quote(goal.name) .. " is no longer released: " .. goal.when:explain()
  elseif plan:step() == step then
    ending = self.failure or plan:explain_break(self.state)
  else
    self.failure = nil
    return wording.quote(step.name) .. " is done"
  end
  if ending then
    self:set_plan(nil)
  end
  return ending
end

---The bidding goal with the highest priority that may have a plan. A tie goes to the one that is
---pursued, then to the earlier one.
---@param tank Tank
---@param pursued PlannerGoal?
---@return PlannerGoal?
function Planner:most_pressing(tank, pursued)
  local best
  for _, goal in ipairs(self.goals) do
    if goal.bidding and not goal:is_stuck(tank, self.state) then
      if not best or goal.priority > best.priority or (goal.priority == best.priority and goal == pursued) then
        best = goal
      end
    end
  end
  return best
end

---Searches for a goal's plan, and adopts it if there is one.
---@param tank Tank
---@param goal PlannerGoal
---@param tries integer
---@return integer tries_left
function Planner:search(tank, goal, tries)
  local offered = {}
  for _, step in ipairs(goal.steps) do
    if step:offer(tank) then
      offered[#offered + 1] = step
    end
  end
  local steps, tries_left = search.cheapest(self.state, goal.wants, offered, tries)
  if steps then
    goal:forget()
    self:set_plan(goap_plan.new(goal, steps))
  elseif tries_left >= 0 then
    goal:give_up(tank, self.state)
  else
    -- So that the other goals have their turn between the errors.
    goal:give_up(tank, nil)
    declare.fail(goal, "planning took more than " .. MOST_TRIES .. " tries in one think; "
      .. "give its steps more needs, or move some into a planner of their own, as the act of one step")
  end
  return tries_left
end

---Leaves the planner with a plan for the most pressing goal that has one. A plan in hand needs no search.
---@param tank Tank
---@param pursued PlannerGoal?
function Planner:choose(tank, pursued)
  local tries, goal = MOST_TRIES, self:most_pressing(tank, pursued)
  while goal and not (self.plan and self.plan.goal == goal) do
    tries = self:search(tank, goal, tries)
    goal = self:most_pressing(tank, pursued)
  end
end

---Whether any goal bids.
---@param left_out? PlannerGoal
---@return boolean
function Planner:has_bid(left_out)
  for _, goal in ipairs(self.goals) do
    if goal.bidding and goal ~= left_out then
      return true
    end
  end
  return false
end

---Whether there is nothing to do because the goals that are released are met, and not because none is.
---@return boolean
function Planner:is_content()
  for _, goal in ipairs(self.goals) do
    if goal.released then
      return not self:has_bid()
    end
  end
  return false
end

---@param news string? What became of the last plan, unless it was outbid.
---@param pursued PlannerGoal? That plan's goal.
---@return string
function Planner:explain(news, pursued)
  -- Appending nil appends nothing, so only the parts that apply are kept.
  local parts, plan = { news }, self.plan
  if plan and pursued and not news then
    parts[1] = "priority " .. wording.value(plan.goal.priority) .. " beats " .. wording.quote(pursued.name)
      .. " at " .. wording.value(pursued.priority)
  end
  for _, goal in ipairs(self.goals) do
    if goal.stuck_at and (not plan or goal.priority >= plan.goal.priority) then
      parts[#parts + 1] = "no plan to " .. goal.name
    end
  end
  parts[#parts + 1] = plan and plan:explain()
  return #parts > 0 and table.concat(parts, "; ") or "no goal bids"
end

Planner.switch = node.switch

---@param tank Tank
---@return Status
function Planner:tick(tank)
  self:sense(tank)
  for _, goal in ipairs(self.goals) do
    goal:bid(tank, self.state)
  end
  local last = self.plan
  local pursued, news = last and last.goal, last and self:review(last)
  -- A goal that cannot be sensed bids again as soon as it is met, and would never let the planner end.
  local is_finished = last ~= nil and not last:step() and not self:has_bid(pursued)
  if not is_finished then
    self:choose(tank, pursued)
  end
  local plan = self.plan
  local step = plan and plan:step()
  if step ~= self.current then
    self:switch(tank, step, self:explain(news, pursued))
  elseif plan and plan.goal ~= pursued then
    -- The new plan starts with the step that is running, which goes on undisturbed.
    node.host.trace(self, step, step, self:explain(news, pursued))
  end
  if not plan then
    return self:report((is_finished or self:is_content()) and "success" or "failure")
  end
  self.failure = plan:run(tank)
  return self:report("running")
end

---@param tank Tank
function Planner:stop(tank)
  self.active, self.state, self.flags = false, nil, nil
  self:set_plan(nil)
  if self.current then
    self:switch(tank, nil, "stopped")
  end
  for _, child in ipairs(self.children) do
    child.released = nil
  end
end

---Sorts a planner's items into goals and steps.
---@param items any[]
function Planner:adopt(items)
  self.children, self.goals, self.steps = items, {}, {}
  for i, item in ipairs(items) do
    if not (declare.is(item, "goal") or declare.is(item, "step")) then
      declare.fail(self, "item " .. i .. " must be a goal or a step, got " .. declare.describe(item))
    elseif item.planner and item.planner ~= self then
      -- Its facts are those of one planner, so it cannot serve two even in turn.
      placement.refuse(item, item.planner, self)
    end
    item.planner = self
    table.insert(item.kind == "goal" and self.goals or self.steps, item)
  end
  if #self.goals == 0 or #self.steps == 0 then
    declare.fail(self, 'give it at least one goal "name" { ... } and one step "name" { ... }')
  end
  declare.unique(self.goals)
  declare.unique(self.steps)
end

---@param subject Subject
---@param body PlannerBody
---@return Planner
local function build(subject, body)
  local self = node.new(Planner, subject)
  self:adopt(declare.body(subject, body, { facts = declare.ANY }))
  self.facts = facts.declare(subject, body.facts)
  for _, step in ipairs(self.steps) do
    step:resolve(self.facts)
  end
  for _, goal in ipairs(self.goals) do
    goal:resolve(self.facts, self.steps)
  end
  return self
end

---@type fun(name: string): fun(body: PlannerBody): Planner
local planner = node.declarer("planner", build)

return exports.watch("lib.goap", { planner = planner, goal = goap_goal.goal, step = goap_step.step })
