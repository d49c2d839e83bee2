-- One goal of a planner: the facts that it wants, and how badly. A goal only bids; `lib.goap` picks
-- the one to pursue.

local condition = require("lib.condition")
local declare = require("lib.declare")
local facts = require("lib.goap_facts")
local node = require("lib.node")

---@class GoalBody
---@field wants table<string, boolean> It is met when all of these hold.
---@field priority (number|fun(tank: Tank): number)? The highest is pursued. A function is asked only while it bids.
---@field when Test? It bids only while this holds.
---@field releaser_safe boolean? Once pursued it outlives its `when`, but a higher goal can take over.

---@class PlannerGoal: Node
---@field body GoalBody
---@field when Condition?
---@field planner Planner?
---@field wants FactValue[]
---@field steps Step[] Those that could help to meet it, in the order listed.
---@field priority number
---@field bidding boolean True if it is released and not met.
---@field stuck_at number? When no plan was last found for it.
---@field stuck_in WorldState? The state in which none was.
---@field note_index integer The place in its flags for "met" or "no plan".
local Goal = node.class()
Goal.belongs_in = "a planner"

-- With no change in the facts, a goal that had no plan is tried again after this long, as costs may have changed.
local SEARCH_AGAIN_SECONDS = 1

local FIELDS = {
  wants = declare.ANY,
  priority = declare.field_type("a number or a function", function(value)
    return declare.is_number(value) or type(value) == "function"
  end),
  when = declare.ANY,
  releaser_safe = declare.FLAG,
}

---The steps that give a wanted value, or one that such a step needs, and so on. No other is worth searching.
---@param wants FactValue[]
---@param steps Step[]
---@return Step[]
local function relevant_steps(wants, steps)
  local is_relevant = {}
  ---@param items FactValue[]
  local function mark_givers(items)
    for _, item in ipairs(items) do
      for _, step in ipairs(steps) do
        if not is_relevant[step] and facts.value_in(step.gives, item.fact) == item.value then
          is_relevant[step] = true
          mark_givers(step.needs)
        end
      end
    end
  end
  mark_givers(wants)
  local relevant = {}
  for _, step in ipairs(steps) do
    if is_relevant[step] then
      relevant[#relevant + 1] = step
    end
  end
  return relevant
end

---Looks up its facts among a planner's, and picks out the steps that could help.
---@param all Fact[]
---@param steps Step[] Already resolved.
function Goal:resolve(all, steps)
  self.wants = facts.resolve(self, "wants", self.body.wants, all)
  for _, item in ipairs(self.wants) do
    if not (item.value or item.fact.test) then
      declare.fail(self, "wants." .. item.fact.name .. " cannot be false: a fact with no test is false to begin with")
    end
  end
  self.steps = relevant_steps(self.wants, steps)
  if #self.steps == 0 then
    declare.fail(self, "no step gives what it wants: " .. facts.describe(self.body.wants))
  end
end

---Decides whether the goal asks to be pursued in this think, and with what priority.
---@param tank Tank
---@param state WorldState
function Goal:bid(tank, state)
  self.released = not self.when or self.when:holds(tank)
  local is_met = not facts.first_unmet(state, self.wants)
  local is_wanted = self.released or (self.active and self.body.releaser_safe == true)
  self.bidding = is_wanted and not is_met
  local priority = self.body.priority
  if self.bidding and type(priority) == "function" then
    local value = priority(tank)
    if not declare.is_number(value) then
      declare.value(self, "the result of its priority function", value, declare.NUMBER)
    end
    self.priority = value
  end
  if not self.bidding then
    self.stuck_at = nil
  end
  self:show(is_met and "met" or self.stuck_at and "no plan" or nil)
end

---Tells the inspector why the goal is not pursued, if it is for one of these reasons.
---@param note ("met"|"no plan")?
function Goal:show(note)
  self.flags[self.note_index] = note
end

---Notes that a search found no plan.
---@param tank Tank
---@param state WorldState? Without one, not even a change in the facts brings the next search forward.
function Goal:give_up(tank, state)
  self.stuck_at, self.stuck_in = tank.time, state
  self:show("no plan")
end

---Whether a search failed so recently that another would too.
---@param tank Tank
---@param state WorldState
---@return boolean
function Goal:is_stuck(tank, state)
  if not self.stuck_at or node.reached(tank, self.stuck_at + SEARCH_AGAIN_SECONDS) then
    return false
  end
  return self.stuck_in == nil or self.stuck_in == state
end

function Goal:forget()
  self.stuck_at, self.stuck_in = nil, nil
  self:show(nil)
end

---@param subject Subject
---@param body GoalBody
---@return PlannerGoal
local function build(subject, body)
  declare.fields(subject, body, FIELDS)
  facts.check_values(subject, "wants", body.wants)
  if next(body.wants) == nil then
    declare.fail(subject, "it wants nothing, so it is always met")
  end
  local self = node.new(Goal, subject)
  self.body, self.bidding = body, false
  self.priority = type(body.priority) == "number" and body.priority --[[@as number]] or 0
  -- Appending nil appends nothing, so only the flags that apply are kept.
  self.flags = { type(body.priority) == "function" and "computed" or nil }
  self.flags[#self.flags + 1] = body.releaser_safe and "releaser_safe" or nil
  self.flags[#self.flags + 1] = "wants " .. facts.describe(body.wants)
  self.note_index = #self.flags + 1
  if body.when ~= nil then
    self.when = condition.from(subject, "when", body.when)
    self.releaser = self.when.name
  end
  return self
end

---@type fun(name: string): fun(body: GoalBody): PlannerGoal
local goal = node.declarer("goal", build)

return { goal = goal }
