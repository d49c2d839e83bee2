-- A planner's facts, and the states of the world that they describe.
--
-- Each fact is one bit of a number, so a whole state is a number too: the search can compare states,
-- and use them as keys, without making a table for each.

local condition = require("lib.condition")
local declare = require("lib.declare")
local wording = require("lib.wording")

local facts = {}

-- A number holds 53 bits exactly.
local MOST_FACTS = 48

---The sum of the bits of the facts that are true.
---@alias WorldState number

---@class Fact
---@field name string
---@field bit number A power of two.
---@field test Condition? Without one it cannot be sensed, and only a step's success makes it true.

---A fact and a value for it, such as `armed = true`.
---@class FactValue
---@field fact Fact
---@field value boolean

---Whether a fact has a value in a state.
---@param state WorldState
---@param item FactValue
---@return boolean
function facts.has(state, item)
  local bit = item.fact.bit
  return (state % (2 * bit) >= bit) == item.value
end

---The first of some values that does not hold in a state, or nothing if all do.
---@param state WorldState
---@param items FactValue[]
---@return FactValue?
function facts.first_unmet(state, items)
  for i = 1, #items do
    -- As `facts.has`, without the call: this is the search's innermost loop.
    local bit = items[i].fact.bit
    if (state % (2 * bit) >= bit) ~= items[i].value then
      return items[i]
    end
  end
  return nil
end

---A state with some values set.
---@param state WorldState
---@param items FactValue[]
---@return WorldState
function facts.apply(state, items)
  for i = 1, #items do
    local item = items[i]
    if not facts.has(state, item) then
      state = state + (item.value and item.fact.bit or -item.fact.bit)
    end
  end
  return state
end

---The value that a list gives a fact, or nothing if it does not name it.
---@param items FactValue[]
---@param fact Fact
---@return boolean?
function facts.value_in(items, fact)
  for i = 1, #items do
    if items[i].fact == fact then
      return items[i].value
    end
  end
  return nil
end

---Asks every fact that has a test. The others are false.
---@param all Fact[]
---@param tank Tank
---@return WorldState
function facts.sense(all, tank)
  local state = 0
  for _, fact in ipairs(all) do
    if fact.test and fact.test:holds(tank) then
      state = state + fact.bit
    end
  end
  return state
end

---One value in words: `armed` or `not armed`.
---@param name string
---@param value boolean
---@return string
function facts.word(name, value)
  return value and name or "not " .. name
end

---Values as they were declared, in words: `armed and not seen`.
---@param values table<string, boolean>
---@return string
function facts.describe(values)
  local words = {}
  for i, name in ipairs(wording.names(values)) do
    words[i] = facts.word(name, values[name])
  end
  return table.concat(words, " and ")
end

---Fails unless a table has names for keys.
---@param subject Subject
---@param what string The table's field.
---@param named any
---@param example string
local function check_names(subject, what, named, example)
  if type(named) ~= "table" or getmetatable(named) then
    declare.fail(subject, what .. " must be a table such as " .. example .. ", got " .. declare.describe(named))
  end
  for name, value in pairs(named) do
    if not declare.NAME.accepts(name) then
      declare.fail(subject, what .. " must be a table such as " .. example .. ", but it lists "
        .. declare.describe(value))
    end
  end
end

---Checks the form of a `needs`, `gives` or `wants`. Its names can be checked only by the planner.
---@param subject Subject
---@param what string
---@param values any
function facts.check_values(subject, what, values)
  check_names(subject, what, values, "{ armed = true }")
  for _, name in ipairs(wording.names(values)) do
    declare.value(subject, what .. "." .. name, values[name], declare.FLAG)
  end
end

---Makes a planner's facts, in alphabetical order.
---@param subject Subject
---@param tests table<string, Test|false>
---@return Fact[]
function facts.declare(subject, tests)
  check_names(subject, "facts", tests, "{ armed = a condition }")
  local all = {}
  for i, name in ipairs(wording.names(tests)) do
    local test = tests[name] and condition.from(subject, "facts." .. name, tests[name]) or nil
    all[i] = { name = name, bit = 2 ^ (i - 1), test = test }
  end
  if #all == 0 or #all > MOST_FACTS then
    declare.fail(subject, "it must have from 1 to " .. MOST_FACTS .. " facts, and has " .. #all)
  end
  return all
end

---Looks up the facts that a goal or a step names, and fails on one that the planner lacks.
---@param subject Subject
---@param what string
---@param values table<string, boolean>
---@param all Fact[]
---@return FactValue[]
function facts.resolve(subject, what, values, all)
  local by_name = {}
  for _, fact in ipairs(all) do
    by_name[fact.name] = fact
  end
  local items = {}
  for i, name in ipairs(wording.names(values)) do
    if not by_name[name] then
      declare.fail(subject, "unknown fact " .. wording.quote(name) .. " in " .. what .. "; "
        .. wording.suggest(name, wording.names(by_name)))
    end
    items[i] = { fact = by_name[name], value = values[name] }
  end
  return items
end

return facts
