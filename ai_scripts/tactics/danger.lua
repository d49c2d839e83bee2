-- What a path of `tactics.manoeuvre` risks, in about the damage that it would bring.

local foes = require("tactics.foes")
local hazards = require("tactics.hazards")
local manoeuvre = require("tactics.manoeuvre")
local plane = require("tactics.plane")
local switches = require("tactics.switches")

local danger = {}

local STEP = manoeuvre.STEP
local MINE_COST = 55
local SHOT_COST = 18
-- A tank whose middle passes within the first distance of one is hit, and beyond the second it is safe.
local MINE_HIT, MINE_MISS = 2.4, 4
local SHELL_HIT, SHELL_MISS = 1.2, 3.2
-- A rocket turns after the tank, and makes up this many metres of a miss for each second that it has left.
local HOMING = 4
-- The cost of an enemy's full attention on the tank's side, at close range.
local FIRE_COST = 10
-- A hull shows only its front to a gun whose bearing has more than this cosine, and only its side below the second.
local FRONT_ON, SIDE_ON = 0.88, 0.7
-- Shells that miss the narrow front glance off, which leaves this share of its damage.
local NARROW = 0.75

---What damage from a place would be multiplied by, as the hull stands at a point of a path.
---@param tank Tank
---@param point Waypoint
---@param x number
---@param z number
---@return number
local function exposure(tank, point, x, z)
  if not switches.on.angles_hull then
    return 1
  end
  local east, south = x - point.x, z - point.z
  local facing = (east * point.east + south * point.south) / math.max(1, math.sqrt(east ^ 2 + south ^ 2))
  local sides = tank.sides
  local endwise = (facing > 0 and sides.front or sides.rear) * NARROW
  -- The last term leads a turn the right way from any angle.
  return sides.side + (endwise - sides.side) * plane.ramp(math.abs(facing), SIDE_ON, FRONT_ON) - 0.1 * facing
end

---@param tank Tank
---@param path Waypoint[]
---@param shot Shot
---@return number
local function from_a_shot(tank, path, shot)
  local pace = math.max(1, math.sqrt(shot.vx ^ 2 + shot.vz ^ 2))
  local steps = shot.distance / pace / STEP
  local step = math.max(1, math.min(#path, math.floor(steps + 0.5)))
  local point = path[step]
  local late = (steps - step) * STEP * point.speed
  local east, south = point.x + point.east * late - shot.x, point.z + point.south * late - shot.z
  local miss = math.abs(east * shot.vz - south * shot.vx) / pace
  if hazards.kind(tank, shot) == "rocket" then
    local is_hidden = not tank:line_of_sight(shot.x, shot.z, point.x, point.z)
    miss = is_hidden and SHELL_MISS or miss - HOMING * steps * STEP
  end
  return SHOT_COST * plane.ramp(miss, SHELL_MISS, SHELL_HIT) * exposure(tank, point, shot.x, shot.z)
end

---What a path risks from an incoming shot, and from mines.
---@param tank Tank
---@param path Waypoint[]
---@return number
function danger.of_being_hit(tank, path)
  local least = math.huge
  for _, mine in ipairs(hazards.mines(tank)) do
    for step = 2, #path do
      least = math.min(least, (path[step].x - mine.x) ^ 2 + (path[step].z - mine.z) ^ 2)
    end
  end
  local shot = hazards.incoming(tank)
  return MINE_COST * plane.ramp(math.sqrt(least), MINE_MISS, MINE_HIT) + (shot and from_a_shot(tank, path, shot) or 0)
end

---What a path risks from an enemy's gun.
---@param tank Tank
---@param path Waypoint[]
---@param foe Foe
---@return number
function danger.of_fire(tank, path, foe)
  local point, enemy = path[#path - 1], foe.contact
  local force = foes.force(plane.distance(point.x, point.z, enemy.x, enemy.z))
  return FIRE_COST * foe.threat * force * exposure(tank, point, enemy.x, enemy.z)
end

return danger
