-- The A* search for the cheapest steps that lead from one state of the facts to a wanted one.
--
-- It calls none of the script's functions, and the same question always gets the same answer. Its work
-- is counted in tries: one for each step that it tests against a state.

local facts = require("lib.goap_facts")

local search = {}

-- Costs are counted in whole thousandths. Rounding errors would break the ties between equal plans,
-- and the search would then look at every one of them.
local COST_SCALE = 1000
-- A step that names more facts than this takes another try for each so many.
local FACTS_PER_TRY = 4

---A step, as one search sees it.
---@class Candidate
---@field step Step
---@field cost number In thousandths.
---@field meets FactValue[] The wanted values that it gives.
---@field spoils FactValue[] Those whose opposite it gives.

---A state that the search has reached, and how.
---@class Reached
---@field state WorldState
---@field cost number Of the steps so far.
---@field total number That, and the estimate for the rest.
---@field order integer How many were reached before it.
---@field step Step? The last of the steps.
---@field before Reached? Where that step was taken.

---Which of two to look at first. Of equal totals the one further along wins, and then the one found first.
---@param a Reached
---@param b Reached
---@return boolean
local function precedes(a, b)
  if a.total ~= b.total then
    return a.total < b.total
  elseif a.cost ~= b.cost then
    return a.cost > b.cost
  end
  return a.order < b.order
end

---@param heap Reached[] A binary heap, with the first to look at on top.
---@param reached Reached
local function push(heap, reached)
  local index = #heap + 1
  while index > 1 do
    local parent = math.floor(index / 2)
    if not precedes(reached, heap[parent]) then
      break
    end
    heap[index], index = heap[parent], parent
  end
  heap[index] = reached
end

---@param heap Reached[] Not empty.
---@return Reached
local function pop(heap)
  local first, last = heap[1], table.remove(heap)
  if first == last then
    return first
  end
  local index = 1
  while 2 * index <= #heap do
    local child = 2 * index
    if child < #heap and precedes(heap[child + 1], heap[child]) then
      child = child + 1
    end
    if not precedes(heap[child], last) then
      break
    end
    heap[index], index = heap[child], child
  end
  heap[index] = last
  return first
end

---Prepares the steps for a search.
---@param steps Step[]
---@param wants FactValue[]
---@return Candidate[]
local function list_candidates(steps, wants)
  local candidates, want_for = {}, {}
  for _, want in ipairs(wants) do
    want_for[want.fact] = want
  end
  for i, step in ipairs(steps) do
    local meets, spoils = {}, {}
    for _, item in ipairs(step.gives) do
      local want = want_for[item.fact]
      if want then
        table.insert(want.value == item.value and meets or spoils, want)
      end
    end
    candidates[i] = { step = step, cost = math.floor(step.cost * COST_SCALE + 0.5), meets = meets, spoils = spoils }
  end
  return candidates
end

---The least that each wanted value can cost, which is infinite if no step gives it. A step that gives several
---shares its cost among them, so their sum is never too high, and A* finds the cheapest plan.
---@param candidates Candidate[]
---@param wants FactValue[]
---@return table<FactValue, number>
local function least_costs(candidates, wants)
  local least = {}
  for _, want in ipairs(wants) do
    least[want] = math.huge
  end
  for _, candidate in ipairs(candidates) do
    for _, want in ipairs(candidate.meets) do
      least[want] = math.min(least[want], math.floor(candidate.cost / #candidate.meets))
    end
  end
  return least
end

---The least that it costs to meet those of some wanted values that a state lacks.
---@param state WorldState
---@param wants FactValue[]
---@param least table<FactValue, number>
---@return number
local function estimate(state, wants, least)
  local sum = 0
  for i = 1, #wants do
    if not facts.has(state, wants[i]) then
      sum = sum + least[wants[i]]
    end
  end
  return sum
end

---The estimate after a step. It looks only at what the step changes, so a goal of many facts is no slower.
---@param here Reached
---@param candidate Candidate
---@param least table<FactValue, number>
---@return number
local function estimate_after(here, candidate, least)
  local rest = here.total - here.cost - estimate(here.state, candidate.meets, least)
  for i = 1, #candidate.spoils do
    local want = candidate.spoils[i]
    if facts.has(here.state, want) then
      rest = rest + least[want]
    end
  end
  return rest
end

---How many tries it takes to test every step against one state.
---@param steps Step[]
---@return integer
local function tries_per_state(steps)
  local tries = 0
  for _, step in ipairs(steps) do
    tries = tries + math.ceil((#step.needs + #step.gives) / FACTS_PER_TRY)
  end
  return tries
end

---@param last Reached
---@return Step[]
local function steps_to(last)
  local steps = {}
  ---@type Reached?
  local reached = last
  while reached and reached.before do
    table.insert(steps, 1, reached.step)
    reached = reached.before
  end
  return steps
end

---Finds the cheapest plan.
---@param start WorldState
---@param wants FactValue[]
---@param steps Step[] Those that it may use, each with its cost.
---@param tries integer The most that it may take.
---@return Step[]? plan Nothing if there is none, or if it ran out of tries.
---@return integer tries_left Below 0 if it ran out.
function search.cheapest(start, wants, steps, tries)
  local candidates = list_candidates(steps, wants)
  local least, price = least_costs(candidates, wants), tries_per_state(steps)
  local open, cheapest, count = {}, { [start] = 0 }, 0

  ---@param here Reached
  ---@param candidate Candidate
  local function take(here, candidate)
    local state, cost = facts.apply(here.state, candidate.step.gives), here.cost + candidate.cost
    if cheapest[state] and cheapest[state] <= cost then
      return
    end
    cheapest[state], count = cost, count + 1
    local total = cost + estimate_after(here, candidate, least)
    push(open, { state = state, cost = cost, total = total, order = count, step = candidate.step, before = here })
  end

  push(open, { state = start, cost = 0, total = estimate(start, wants, least), order = 0 })
  while #open > 0 and open[1].total < math.huge do
    local here = pop(open)
    -- A state that was since reached more cheaply has been dealt with.
    if here.cost == cheapest[here.state] then
      if not facts.first_unmet(here.state, wants) then
        return steps_to(here), tries
      end
      tries = tries - price
      if tries < 0 then
        break
      end
      for _, candidate in ipairs(candidates) do
        if not facts.first_unmet(here.state, candidate.step.needs) then
          take(here, candidate)
        end
      end
    end
  end
  return nil, tries
end

return search
