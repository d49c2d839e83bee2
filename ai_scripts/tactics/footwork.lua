-- Getting somewhere unhurt: routes that keep out of crossfire, and reflexes for what is about to hit.

local danger = require("tactics.danger")
local factory = require("lib.factory")
local foes = require("tactics.foes")
local hazards = require("tactics.hazards")
local manoeuvre = require("tactics.manoeuvre")
local node = require("lib.node")
local plane = require("tactics.plane")
local switches = require("tactics.switches")

local footwork = {}

-- A route keeps this many metres from a mine, and each metre inside counts as this many.
local MINE_METRES, MINE_COST = 3.5, 20
-- The same for an enemy who is within the third distance, unless it is weaker than the tank by the lead.
local CROSSFIRE_METRES, CROSSFIRE_COST, NEAR_METRES, SAFE_LEAD = 18, 2.5, 45, 20
-- A tank faster than this swerves if, in this many seconds, it would pass this near a mine.
local ROLLING, LOOK_SECONDS, TOO_NEAR = 3, 0.65, 2.8
-- While it swerves, each metre from its goal costs this much.
local METRE_COST = 0.6

local goal = { x = 0, z = 0, time = -1 }

---@param tank Tank
---@param x number
---@param z number
---@param prey Foe?
local function avoid_crossfire(tank, x, z, prey)
  for _, foe in ipairs(foes.all(tank)) do
    local enemy = foe.contact
    local is_feared = foe ~= prey and foe.toughness > foes.own_toughness(tank) - SAFE_LEAD
    if is_feared and enemy.distance < NEAR_METRES and plane.distance(enemy.x, enemy.z, x, z) > CROSSFIRE_METRES then
      tank:avoid(enemy.x, enemy.z, CROSSFIRE_METRES, CROSSFIRE_COST)
    end
  end
end

---Like `tank:go_to`, by a route that keeps away from dangerous enemies.
---@param tank Tank
---@param x number
---@param z number
---@param prey? Foe An enemy that it need not keep away from.
---@return Journey
function footwork.go(tank, x, z, prey)
  goal.x, goal.z, goal.time = x, z, tank.time
  if switches.on.avoids_crossfire and tank:distance_to(x, z) > CROSSFIRE_METRES then
    avoid_crossfire(tank, x, z, prey)
  end
  return tank:go_to(x, z)
end

---@param tank Tank
---@return boolean
local function is_about_to_be_hit(tank)
  local x, z = tank.x + tank.vx * LOOK_SECONDS, tank.z + tank.vz * LOOK_SECONDS
  return hazards.incoming(tank) ~= nil or math.abs(tank.speed) > ROLLING and hazards.mine_gap(tank, x, z) < TOO_NEAR
end

---@param tank Tank
local function swerve(tank)
  -- A skill that drove by itself left no goal, so the tank makes for where it was heading.
  if goal.time ~= tank.time then
    goal.x, goal.z = tank.x + 2 * tank.vx, tank.z + 2 * tank.vz
  end
  manoeuvre.drive(tank, function(path)
    return danger.of_being_hit(tank, path) + METRE_COST * plane.distance(path[#path].x, path[#path].z, goal.x, goal.z)
  end)
end

---Makes an action that keeps any route off mines, and takes the tracks when something is about to
---hit. Run it after whatever drives. It never ends.
---@param is_racing fun(tank: Tank): boolean Whether a swerve or a detour would cost more than the hit.
---@return Action
function footwork.reflexes(is_racing)
  return node.action("dodge", function(tank)
    if is_racing(tank) then
      return "running"
    end
    for _, mine in ipairs(hazards.mines(tank)) do
      tank:avoid(mine.x, mine.z, MINE_METRES, MINE_COST)
    end
    if not (tank.shielded or manoeuvre.has_driven(tank)) and is_about_to_be_hit(tank) then
      swerve(tank)
    end
    return "running"
  end)
end
factory.register("footwork.reflexes(is_racing)", footwork.reflexes)

return footwork
