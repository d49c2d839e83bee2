-- Playing the class. A tank goes by its numbers and not its class's name, so a new class needs no
-- change here.

local class_play = require("skills.class_play")
local switches = require("tactics.switches")

---@class Role
---@field range number How many metres it keeps from its prey.
---@field armour_greed number What it multiplies the worth of armour by.
---@field holds_ground boolean? It lets an enemy who is coming come, rather than driving out to meet it.
---@field hits_and_runs boolean? It breaks off while its gun reloads, or when a tougher prey turns on it.
---@field rams boolean? It charges when it has a clear run.

-- The nearest gun lands the last blow, so most classes fight from this many metres.
local CLOSE_METRES = 8

---@type table<string, Role>
local ROLES = {
  brawler = { range = CLOSE_METRES, armour_greed = 1 },
  raider = { range = CLOSE_METRES, armour_greed = 1, hits_and_runs = true },
  anchor = { range = CLOSE_METRES, armour_greed = 1.6, holds_ground = true },
  marksman = { range = 18, armour_greed = 1 },
  rammer = { range = CLOSE_METRES, armour_greed = 1, rams = true },
}

-- In metres a second: a tank this fast is quick, and one this slow is heavy.
local QUICK, SLOW = 15, 10

---@param tank Tank
---@return Role
local function role(tank)
  if not switches.on.plays_class then
    return ROLES.brawler
  elseif tank.ram > 0 then
    return ROLES.rammer
  elseif class_play.is_marksman(tank) then
    return ROLES.marksman
  end
  return tank.max_speed >= QUICK and ROLES.raider or tank.max_speed <= SLOW and ROLES.anchor or ROLES.brawler
end

return role
