-- Looking for a fight when no enemy is in sight or on radar.
--
--   act = search()
--
-- It follows clues first: where an enemy was last sensed, and where a shot was heard. With none left
-- it tours the bonus spots, since every tank comes to those sooner or later. It never ends.

local factory = require("lib.factory")
local node = require("lib.node")
local routes = require("skills.routes")
local senses = require("skills.senses")

-- A place counts as searched from this many metres away.
local SEARCHED_METRES = 6
-- A map with fewer bonus spots than this is toured by random places, so that none of it is missed.
local FEWEST_SPOTS = 4
-- On any other map, this share of the stops is random, for an enemy who keeps away from the boxes.
local DETOUR_SHARE = 0.25

---@class Place
---@field x number
---@field z number

---@class Search
---@field goal Place? Where it is heading.
---@field clue_time number When the freshest clue that it has used was fresh.
---@field stop integer The bonus spot that the tour reached last.

---The freshest sign of an enemy, if it is fresher than any followed so far.
---@param search Search
---@param tank Tank
---@return Place?
local function take_clue(search, tank)
  local clue
  for _, enemy in ipairs(senses.enemies(tank)) do
    -- Whole seconds, so that rounding cannot make an old clue look new.
    local sensed_at = math.floor(tank.time - enemy.age + 0.01)
    if sensed_at > search.clue_time then
      clue, search.clue_time = { x = enemy.x, z = enemy.z }, sensed_at
    end
  end
  for _, event in ipairs(senses.events(tank)) do
    -- Only shots, heard or felt, come with a place.
    if event.x and tank.time >= search.clue_time + 1 then
      clue, search.clue_time = event --[[@as Place]], tank.time
    end
  end
  return clue
end

---@param search Search
---@param tank Tank
---@return Place
local function next_stop(search, tank)
  local spots = senses.spots(tank)
  if #spots < FEWEST_SPOTS or math.random() < DETOUR_SHARE then
    return { x = (math.random() - 0.5) * tank.map.width, z = (math.random() - 0.5) * tank.map.depth }
  end
  search.stop = search.stop % #spots + 1
  return spots[search.stop] --[[@as Place]]
end

---Makes an action that searches the map.
---@return Action
local function new_search()
  ---@type Search
  local search = { clue_time = -1, stop = math.random(100) }
  return node.action("search", {
    sign = "searching",
    tick = function(tank)
      local goal = take_clue(search, tank) or search.goal or next_stop(search, tank)
      local on_the_way = routes.go(tank, goal.x, goal.z) == "moving"
        and tank:distance_to(goal.x, goal.z) > SEARCHED_METRES
      search.goal = on_the_way and goal or nil
      return "running"
    end,
    stop = function()
      search.goal = nil
    end,
  })
end

return factory.register("search()", new_search)
