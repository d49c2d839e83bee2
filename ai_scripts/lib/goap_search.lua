-- The A* search for the cheapest steps that lead from one state of the facts to a wanted one.
--
-- It calls none of the script's functions, and the same question always gets the same answer. Its work
-- is counted in tries: one for each step that it tests against a state.

local facts = require("lib.goap_facts")

local search = {}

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

---For each wanted value, the least that it can cost. A step that gives several shares its cost among
---them, so their sum is never too high, and A* finds the cheapest plan.
---@param wants FactValue[]
---@param steps Step[]
---@return number[]
local function least_costs(wants, steps)
  local least, place_of = {}, {}
  for i, item in ipairs(wants) do
    least[i], place_of[item.fact] = math.huge, i
  end
  for _, step in ipairs(steps) do
    local given = {}
    for _, item in ipairs(step.gives) do
      local place = place_of[item.fact]
      if place and wants[place].value == item.value then
        given[#given + 1] = place
      end
    end
    for _, place in ipairs(given) do
      least[place] = math.min(least[place], step.cost / #given)
    end
  end
  return least
end

---The least that is still to pay from a state. It is infinite if no step gives a value that is missing.
---@param state WorldState
---@param wants FactValue[]
---@param least number[]
---@return number
local function estimate(state, wants, least)
  local sum = 0
  for i = 1, #wants do
    if not facts.has(state, wants[i]) then
      sum = sum + least[i]
    end
  end
  return sum
end

---@param last Reached
---@return Step[]
local function steps_to(last)
  local steps, reached = {}, last
  while reached.before do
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
  local least = least_costs(wants, steps)
  local open, cheapest, count = {}, {}, 0

  ---@param state WorldState
  ---@param cost number
  ---@param step Step?
  ---@param before Reached?
  local function reach(state, cost, step, before)
    if cheapest[state] and cheapest[state] <= cost then
      return
    end
    cheapest[state], count = cost, count + 1
    local total = cost + estimate(state, wants, least)
    if total < math.huge then
      push(open, { state = state, cost = cost, total = total, order = count, step = step, before = before })
    end
  end

  reach(start, 0)
  while #open > 0 do
    local here = pop(open)
    if not facts.first_unmet(here.state, wants) then
      return steps_to(here), tries
    end
    -- A state that was since reached more cheaply has been dealt with.
    if here.cost == cheapest[here.state] then
      tries = tries - #steps
      if tries < 0 then
        break
      end
      for _, step in ipairs(steps) do
        if not facts.first_unmet(here.state, step.needs) then
          reach(facts.apply(here.state, step.gives), here.cost + step.cost, step, here)
        end
      end
    end
  end
  return nil, tries
end

return search
