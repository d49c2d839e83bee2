-- Running away.
--
--   state "run" { act = flee(), to "hide" { on = "success" } }
--
-- It looks at a ring of places around the tank and drives to the safest: far from every enemy, and
-- best of all hidden from the nearest. It succeeds once no enemy is in sight or on radar.

local factory = require("lib.factory")
local node = require("lib.node")
local routes = require("skills.routes")
local senses = require("skills.senses")

local RING_METRES = 22
local RING_PLACES = 10
-- A place that the nearest enemy cannot see is as good as one this many metres further from it.
local COVER_METRES = 12
-- It keeps to a choice for this many seconds, so that it does not dither between two.
local COMMIT_SECONDS = 1.5

---How far a place is from the enemy nearest to it.
---@param tank Tank
---@param x number
---@param z number
---@return number
local function room_at(tank, x, z)
  local least = math.huge
  for _, enemy in ipairs(senses.enemies(tank)) do
    least = math.min(least, (enemy.x - x) ^ 2 + (enemy.z - z) ^ 2)
  end
  return math.sqrt(least)
end

---@param tank Tank
---@param threat Contact
local function drive_to_safety(tank, threat)
  local best_x, best_z, most = tank.x, tank.z, 0
  for i = 1, RING_PLACES do
    local angle = 2 * math.pi * i / RING_PLACES
    local x, z = tank.x + RING_METRES * math.cos(angle), tank.z + RING_METRES * math.sin(angle)
    if tank:can_reach(x, z) then
      local safety = room_at(tank, x, z) + (tank:line_of_sight(threat.x, threat.z, x, z) and 0 or COVER_METRES)
      if safety > most then
        best_x, best_z, most = x, z, safety
      end
    end
  end
  routes.go(tank, best_x, best_z)
end

---Makes an action that flees.
---@return Action
local function flee()
  local choose_at = 0
  return node.action("flee", {
    sign = "fleeing",
    start = function(tank)
      choose_at = tank.time
    end,
    tick = function(tank)
      local threat = senses.nearest_enemy(tank)
      if not threat then
        return "success"
      end
      if node.reached(tank, choose_at) then
        drive_to_safety(tank, threat)
        choose_at = tank.time + COMMIT_SECONDS
      end
      return "running"
    end,
  })
end

return factory.register("flee()", flee)
