-- Driving somewhere without running over the tank's own mines, and fighting on the way.

local exports = require("lib.exports")
local stance = require("skills.stance")
local target = require("skills.target")

local routes = {}

-- A route keeps this many metres from a mine, and each metre inside counts as this many.
local MINE_METRES, MINE_COST = 3.5, 20
-- Only so many are minded, which leaves a script most of its places to avoid.
local MOST_MINES = 4

local avoided_at

---Like `tank:go_to`, round the mines that the tank has laid.
---@param tank Tank
---@param x number
---@param z number
---@return Journey
function routes.go(tank, x, z)
  if avoided_at ~= tank.time then
    avoided_at = tank.time
    local mines = tank:own_mines()
    for i = math.max(1, #mines - MOST_MINES + 1), #mines do
      tank:avoid(mines[i].x, mines[i].z, MINE_METRES, MINE_COST)
    end
  end
  return tank:go_to(x, z)
end

---The same, but it halts for each shot on the way.
---@param tank Tank
---@param x number
---@param z number
---@return Journey
function routes.fight_through(tank, x, z)
  local journey = routes.go(tank, x, z)
  if journey == "moving" then
    stance.halt_to_fire(tank, target.to_shoot(tank), tank:distance_to(x, z))
  end
  return journey
end

return exports.watch("skills.routes", routes)
