-- A plan that a planner has found, and how far it has got.
--
-- For each step it knows what must hold for that step and all after it to meet the goal. So one look at
-- the facts tells whether a step is done, whether luck has made it needless, or whether the plan is broken.

local facts = require("lib.goap_facts")
local node = require("lib.node")
local wording = require("lib.wording")

local goap_plan = {}

---@class StepPlan
---@field goal PlannerGoal
---@field steps Step[]
---@field requires FactValue[][] What must hold at each step. The last entry, after the steps, is the goal's wants.
---@field index integer The step that it is at.
---@field assumed WorldState The facts that cannot be sensed, as its steps have left them.
local StepPlan = {}
StepPlan.__index = StepPlan

---What must hold before a step, for it to run and to leave some values holding.
---@param step Step
---@param after FactValue[]
---@return FactValue[]
local function required_before(step, after)
  local before = {}
  for i, item in ipairs(step.needs) do
    before[i] = item
  end
  for _, item in ipairs(after) do
    if facts.value_in(step.gives, item.fact) == nil and facts.value_in(step.needs, item.fact) == nil then
      before[#before + 1] = item
    end
  end
  return before
end

---@param goal PlannerGoal
---@param steps Step[] At least one.
---@return StepPlan
function goap_plan.new(goal, steps)
  local requires = { [#steps + 1] = goal.wants }
  for i = #steps, 1, -1 do
    requires[i] = required_before(steps[i], requires[i + 1])
  end
  return setmetatable({ goal = goal, steps = steps, requires = requires, index = 1, assumed = 0 }, StepPlan)
end

---The step that it is at, or nothing once the goal is met.
---@return Step?
function StepPlan:step()
  return self.steps[self.index]
end

---Moves on to the last step from which the goal can be met, or past them all if it is met already.
---@param sensed WorldState
function StepPlan:advance(sensed)
  for index = #self.steps + 1, self.index + 1, -1 do
    if not facts.first_unmet(sensed + self.assumed, self.requires[index]) then
      self.index = index
      return
    end
  end
end

---Why it cannot go on, or nothing if it can.
---@param sensed WorldState
---@return string?
function StepPlan:explain_break(sensed)
  local unmet = facts.first_unmet(sensed + self.assumed, self.requires[self.index])
  if not unmet then
    return nil
  end
  local text = wording.quote(facts.word(unmet.fact.name, unmet.value)) .. " no longer holds"
  return unmet.fact.test and text .. ": " .. unmet.fact.test:explain() or text
end

---Runs the step that it is at.
---@param tank Tank
---@return string? failure Says so, if the step failed.
function StepPlan:run(tank)
  local step = self.steps[self.index]
  local status = step:tick(tank)
  if status == "success" then
    self.assumed = facts.apply(self.assumed, step.unsensed)
  end
  return status == "failure" and node.outcome(step, status) or nil
end

---The steps that are left, in words: `to win: fetch ammo, then close in`.
---@return string
function StepPlan:explain()
  local names = {}
  for i = self.index, #self.steps do
    names[#names + 1] = self.steps[i].name
  end
  return "to " .. self.goal.name .. ": " .. table.concat(names, ", then ")
end

---Shows the inspector the plan, as links from its goal through its steps.
function StepPlan:show()
  self.goal.active, self.goal.edges = true, { { to = self.steps[1], label = "first" } }
  for i, step in ipairs(self.steps) do
    step:show_planned(i .. " of " .. #self.steps, self.steps[i + 1])
  end
end

function StepPlan:hide()
  self.goal.active, self.goal.edges = false, nil
  for _, step in ipairs(self.steps) do
    step:show_idle()
  end
end

return goap_plan
