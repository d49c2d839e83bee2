-- What the referees of lessons share: places that differ with each seed, and checks on a learner's brain.

local exports = require("lib.exports")
local goal = require("missions.goal")
local missions = require("missions.mission")
local plane = require("tactics.plane")

local school = {}

---A place, or anything that is at one.
---@alias Spot {x: number, z: number}|Combatant|Box

-- Nothing is put further than this many metres from the map's middle.
local FURTHEST = 40
-- A place keeps this many metres off the straight way between any two others, so no box is taken by accident.
local CLEARANCE = 7
-- A distance that is asked for varies by this share, either way.
local VARIATION = 0.1

---@type Spot
school.MIDDLE = { x = 0, z = 0 }

---A number between two others, by the match's seed.
---@param least number
---@param most number
---@return number
function school.between(least, most)
  return least + math.random() * (most - least)
end

---Puts a list in an order that the seed decides.
---@generic T
---@param list T[]
---@return T[]
function school.shuffle(list)
  for i = #list, 2, -1 do
    local other = math.random(i)
    list[i], list[other] = list[other], list[i]
  end
  return list
end

---@param from Spot
---@param to Spot
---@return number metres
function school.distance(from, to)
  return plane.distance(from.x, from.z, to.x, to.z)
end

---The compass heading from one place to another.
---@param from Spot
---@param to Spot
---@return number degrees
function school.heading(from, to)
  return plane.heading(to.x - from.x, to.z - from.z)
end

---The place that lies some metres from another, on a compass heading.
---@param from Spot
---@param degrees number
---@param metres number
---@return Spot
function school.step(from, degrees, metres)
  local east, south = plane.direction(degrees)
  return { x = from.x + east * metres, z = from.z + south * metres }
end

---@param battle Battle
---@param from Spot
---@param to Spot
---@return boolean
function school.sees(battle, from, to)
  return battle:line_of_sight(from.x, from.z, to.x, to.z)
end

---A place of open ground that passes a test.
---@param battle Battle
---@param fits fun(place: Spot): boolean
---@return Spot
function school.find_place(battle, fits)
  while true do
    local place = { x = school.between(-FURTHEST, FURTHEST), z = school.between(-FURTHEST, FURTHEST) }
    if battle:is_open(place.x, place.z) and fits(place) then
      return place
    end
  end
end

---Whether a place is near the straight way between two others.
---@param place Spot
---@param from Spot
---@param to Spot
---@return boolean
local function is_in_the_way(place, from, to)
  return plane.gap(place.x - from.x, place.z - from.z, to.x - from.x, to.z - from.z) < CLEARANCE
end

---@param place Spot
---@param tank Combatant
---@param others Spot[]
---@return boolean
local function is_clear_of(place, tank, others)
  for i, first in ipairs(others) do
    if is_in_the_way(place, tank, first) or is_in_the_way(first, tank, place) then
      return false
    end
    for j, second in ipairs(others) do
      if i ~= j and (is_in_the_way(place, first, second) or is_in_the_way(first, place, second)) then
        return false
      end
    end
  end
  return true
end

---Whether any box that is already on the map, such as a wreck's salvage, lies on the way to a place.
---@param boxes Box[]
---@param place Spot
---@param starts Spot[] Where the way may start.
---@return boolean
local function passes_a_box(boxes, place, starts)
  for _, box in ipairs(boxes) do
    for _, start in ipairs(starts) do
      if school.distance(box, start) > CLEARANCE and is_in_the_way(box, start, place) then
        return true
      end
    end
  end
  return false
end

---Places in plain view of the player, one at about each distance. None is on the way to another.
---@param battle Battle
---@param distances number[]
---@return Spot[]
function school.places_around(battle, distances)
  local tank, boxes = battle:tank("players"), battle:boxes()
  local places, misses = {}, 0
  while #places < #distances do
    local metres = distances[#places + 1] * school.between(1 - VARIATION, 1 + VARIATION)
    local place = school.step(tank, school.between(0, 360), metres)
    local is_usable = school.distance(place, school.MIDDLE) < FURTHEST and battle:is_open(place.x, place.z)
    local is_apart = is_clear_of(place, tank, places) and not passes_a_box(boxes, place, { tank, unpack(places) })
    if is_usable and is_apart and school.sees(battle, tank, place) then
      table.insert(places, place)
    else
      misses = misses + 1
      -- The first places may have left no room for the rest.
      if misses % 40 == 0 then
        places = {}
      end
    end
  end
  return places
end

---Brings a tank into play with its weak rear toward the player.
---@param battle Battle
---@param who Who
---@param place Spot
---@param life number
function school.set_up_target(battle, who, place, life)
  battle:bring_in(who, place.x, place.z, school.heading(battle:tank("players"), place))
  battle:set_life(who, life)
end

---A lasting goal that fails when the player leaves a circle round the map's middle.
---@param radius number
---@param reason string
---@return Goal
function school.stay_in_the_ring(radius, reason)
  return goal.custom "Stay in the ring" {
    lasting = true,
    check = function(battle)
      battle:mark("hold", 0, 0, radius)
      if school.distance(battle:tank("players"), school.MIDDLE) > radius then
        return "failed", reason
      end
      return "open"
    end,
  }
end

---A mission's `update`, which notes what the player's brain switches to for `school.review`.
---@param battle Battle
function school.note_switches(battle)
  battle.memory.switched_to = battle.memory.switched_to or {}
  for _, event in ipairs(battle:events("switch")) do
    if event.to then
      battle.memory.switched_to[event.to] = true
    end
  end
end

---A last stage, which fails a brain that left all the choices to one function.
---@param least integer How many different parts it must have switched to.
---@param parts string What they are called, such as `"states"`.
---@return Stage
function school.review(least, parts)
  return missions.stage "review" {
    goal.custom("Use " .. least .. " " .. parts) {
      check = function(battle)
        local count = 0
        for _ in pairs(battle.memory.switched_to) do
          count = count + 1
        end
        if count < least then
          return "failed", string.format("Only %d of its %s ever ran. Share the work among %d.", count, parts, least), 0
        end
        return "done"
      end,
    },
  }
end

---The same, for parts that must have these names.
---@param names string[]
---@param part string What one is called, such as `"state"`.
---@return Stage
function school.review_names(names, part)
  return missions.stage "review" {
    goal.custom("Use every " .. part) {
      check = function(battle)
        for _, name in ipairs(names) do
          if not battle.memory.switched_to[name] then
            return "failed", string.format('It never switched to a %s called "%s".', part, name), 0
          end
        end
        return "done"
      end,
    },
  }
end

---The referee of a contest: the player's score against one rival's.
---@param rival string
---@return fun(battle: Battle)
function school.contest(rival)
  return function(battle)
    local ours, theirs = battle:tank("players").score, battle:tank(rival).score
    battle:goal("Outscore " .. rival, "open", ours .. " to " .. theirs)
    if battle.time_left == 0 then
      battle:settle(ours, theirs)
    end
  end
end

return exports.watch("missions.school", school)
