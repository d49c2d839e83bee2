-- The goals of a mission. Each is declared with the words that the player reads:
--
--   goal.reach "Reach the gate" { at = { 0, 20 }, radius = 5 }
--
-- `who` is the players unless it is given. A place is `{ x, z }`, or a function of the battle that returns x and z
-- when the goal begins. A lasting goal is never done: it can only fail the mission.

local declare = require("lib.declare")
local exports = require("lib.exports")

local goal = {}

---Says how a goal stands. With `"open"` it may give its progress, and with `"failed"` the reason and when it went
---wrong. `state` is the goal's own to fill, and has the time at which it `began`.
---@alias GoalCheck fun(battle: Battle, state: table): GoalState, string?, number?

---@class Goal: Subject
---@field check GoalCheck
---@field lasting boolean

local USUAL_RADIUS = 4

local WHO = declare.field_type("a tank's id or name, or a team's", function(value)
  return type(value) == "string" or type(value) == "number"
end)
local PLACE = declare.field_type("{ x, z }, or a function that returns x and z", function(value)
  local is_pair = type(value) == "table" and declare.is_number(value[1]) and declare.is_number(value[2])
  return is_pair or type(value) == "function"
end)

---Makes the function that declares one kind of goal.
---@param fields table<string, FieldType>
---@param needed string[]
---@param check fun(body: table, battle: Battle, state: table): GoalState, string?, number?
---@param lasting? boolean
---@return fun(text: string): fun(body: table): Goal
local function kind(fields, needed, check, lasting)
  return function(text)
    local title = { kind = "goal", name = type(text) == "string" and text or "", where = bjs.where(2) }
    declare.value(title, "its text", text, declare.NAME)
    return declare.unfinished(title, function(subject, body)
      declare.fields(subject, body, fields)
      for _, field in ipairs(needed) do
        if body[field] == nil then
          declare.fail(subject, "it needs `" .. field .. "`")
        end
      end
      return {
        kind = subject.kind,
        name = subject.name,
        where = subject.where,
        lasting = lasting or body.lasting or false,
        check = function(battle, state)
          return check(body, battle, state)
        end,
      }
    end)
  end
end

---Marks a goal's circle, and returns the first of its tanks that is inside.
---@param mark MarkKind
---@param body table
---@param battle Battle
---@param state table
---@return Combatant?
local function first_inside(mark, body, battle, state)
  if not state.x and type(body.at) == "function" then
    state.x, state.z = body.at(battle)
  end
  local x, z = state.x or body.at[1], state.z or body.at[2]
  local radius = body.radius or USUAL_RADIUS
  battle:mark(mark, x, z, radius, body.label)
  for _, tank in ipairs(battle:tanks(body.who or "players")) do
    if tank.alive and (tank.x - x) ^ 2 + (tank.z - z) ^ 2 <= radius ^ 2 then
      return tank
    end
  end
end

---@param count number
---@param wanted number
---@return GoalState
---@return string?
local function counted(count, wanted)
  return count >= wanted and "done" or "open", wanted > 1 and count .. " of " .. wanted or nil
end

---@param left number Seconds.
---@return GoalState
---@return string
local function counted_down(left)
  return left <= 0 and "done" or "open", math.ceil(left) .. " s"
end

---Counts in `state.count` the events of a kind that are about a goal's tanks, and pass a test.
---@param event_kind string
---@param body table
---@param battle Battle
---@param state table
---@param test? fun(event: BattleEvent, battle: Battle): boolean
---@return number
local function count_events(event_kind, body, battle, state, test)
  -- The events of its first look came before it began.
  if not state.count then
    state.count = 0
    return 0
  end
  for _, event in ipairs(battle:events(event_kind)) do
    for _, tank in ipairs(battle:tanks(body.who or "players")) do
      if event.tank == tank.id and (not test or test(event, battle)) then
        state.count = state.count + 1
      end
    end
  end
  return state.count
end

---Done when one of `who` is within `radius` of `at`.
goal.reach = kind(
  { at = PLACE, radius = declare.WEIGHT, who = WHO, label = declare.NAME },
  { "at" },
  function(body, battle, state)
    return first_inside("reach", body, battle, state) and "done" or "open"
  end
)

---Done when `who` have been within `radius` of `at` for `seconds` in all.
goal.hold = kind(
  { at = PLACE, radius = declare.WEIGHT, seconds = declare.SECONDS, who = WHO, label = declare.NAME },
  { "at", "seconds" },
  function(body, battle, state)
    state.held = state.held or 0
    if first_inside("hold", body, battle, state) then
      state.held = state.held + battle.time - (state.looked or battle.time)
    end
    state.looked = battle.time
    return counted_down(body.seconds - state.held)
  end
)

---Done when none of `who` is in play, and each has been destroyed. They are marked, unless `hidden`.
goal.destroy = kind({ who = WHO, hidden = declare.FLAG, label = declare.NAME }, { "who" }, function(body, battle)
  local tanks = battle:tanks(body.who)
  local destroyed = 0
  for _, tank in ipairs(tanks) do
    if tank.deaths > 0 and not tank.alive then
      destroyed = destroyed + 1
    end
  end
  if not body.hidden then
    battle:mark_tanks("destroy", body.who, body.label)
  end
  return counted(destroyed, #tanks)
end)

---Done when `who` have taken `count` boxes, of any kind or of one `bonus`.
goal.collect = kind({ bonus = declare.NAME, count = declare.COUNT, who = WHO }, {}, function(body, battle, state)
  local taken = count_events("pickup", body, battle, state, function(event)
    return event.bonus == (body.bonus or event.bonus)
  end)
  return counted(taken, body.count or 1)
end)

---Done when `count` events of a `kind` have happened to `who`, and have passed any `test(event, battle)`.
goal.event = kind(
  { kind = declare.NAME, count = declare.COUNT, who = WHO, test = declare.FUNCTION },
  { "kind" },
  function(body, battle, state)
    return counted(count_events(body.kind, body, battle, state, body.test), body.count or 1)
  end
)

---Done after `seconds`.
goal.survive = kind({ seconds = declare.SECONDS }, { "seconds" }, function(body, battle, state)
  return counted_down(state.began + body.seconds - battle.time)
end)

---Your own: `check` is a `GoalCheck`. It may be `lasting`.
goal.custom = kind({ check = declare.FUNCTION, lasting = declare.FLAG }, { "check" }, function(body, battle, state)
  return body.check(battle, state)
end)

---Lasting. It fails if one of `who` is destroyed.
goal.protect = kind({ who = WHO, label = declare.NAME }, { "who" }, function(body, battle)
  for _, tank in ipairs(battle:tanks(body.who)) do
    if tank.deaths > 0 then
      return "failed", tank.name .. " was destroyed."
    end
  end
  battle:mark_tanks("protect", body.who, body.label)
  return "open"
end, true)

---Lasting. It fails if one of `who` comes within `radius` of `at`.
goal.keep_out = kind(
  { at = PLACE, radius = declare.WEIGHT, who = WHO, label = declare.NAME, reason = declare.NAME },
  { "at" },
  function(body, battle, state)
    local intruder = first_inside("avoid", body, battle, state)
    if intruder then
      return "failed", body.reason or intruder.name .. " entered forbidden ground."
    end
    return "open"
  end,
  true
)

---Lasting. It fails after `seconds`.
goal.deadline = kind({ seconds = declare.SECONDS, reason = declare.NAME }, { "seconds" }, function(body, battle, state)
  local standing, left = counted_down(state.began + body.seconds - battle.time)
  if standing == "done" then
    return "failed", body.reason or ("It took over " .. body.seconds .. " seconds.")
  end
  return "open", left
end, true)

---Lasting. It fails unless the brain of each script in a player's seat is of this `kind`, such as `"machine"`.
goal.use_brain = kind({ kind = declare.NAME }, { "kind" }, function(body, battle)
  for _, player in ipairs(battle:tanks("players")) do
    local brain = battle:brain(player.id)
    if brain and brain.kind ~= body.kind then
      return "failed", "The script must return a " .. body.kind .. ", and it returns a " .. brain.kind .. "."
    end
  end
  return "open"
end, true)

return exports.watch("missions.goal", goal)
