-- What a path of `tactics.manoeuvre` risks, in about the damage that it would bring.

local foes = require("tactics.foes")
local hazards = require("tactics.hazards")
local manoeuvre = require("tactics.manoeuvre")
local plane = require("tactics.plane")
local switches = require("tactics.switches")

local danger = {}

local STEP = manoeuvre.STEP

local MINE_COST, SHELL_COST, ROCKET_COST = 55, 20, 36
-- A tank whose middle passes within the first distance of one is hit, and beyond the second it is safe.
local MINE_HIT, MINE_MISS = 2.4, 4
local SHELL_HIT, SHELL_MISS = 0.8, 3.2
-- A rocket cannot turn in time for a tank that crosses its path at about this speed. The first is too slow.
local CAUGHT_SPEED, ESCAPE_SPEED = 10, 13
-- Drawing away from it as well helps, by this share.
local AWAY_SHARE = 0.2
-- Each metre inside this berth of another tank costs this much.
local BERTH, BUMP_COST = 5, 3
-- No path gets near anything that is further than this many metres.
local PATH_METRES = 18

-- The cost of an enemy's full attention at close range. It fades to nothing over these distances.
local FIRE_COST = 16
local FIRE_NEAR, FIRE_FAR = 10, 45
-- Cover leaves this share of it. A smaller cost than the second is not worth a ray.
local COVER_SHARE, WORTH_A_RAY = 0.3, 2

---How fast a point of a path is crossing the line from a place.
---@param point Waypoint
---@param x number
---@param z number
---@return number
local function crossing_speed(point, x, z)
  local east, south = point.x - x, point.z - z
  local across, away = point.vx * south - point.vz * east, point.vx * east + point.vz * south
  return (math.abs(across) + AWAY_SHARE * away) / math.max(1, math.sqrt(east ^ 2 + south ^ 2))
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
  if step > 2 and not tank:line_of_sight(shot.x, shot.z, path[step - 1].x, path[step - 1].z) then
    return 0
  elseif hazards.kind(tank, shot) == "rocket" then
    local earlier = path[math.max(1, step - 2)]
    local speed = (crossing_speed(point, shot.x, shot.z) + crossing_speed(earlier, shot.x, shot.z)) / 2
    -- Half of the cost falls with any speed at all, which turns the tank the right way from a standstill.
    return ROCKET_COST * (plane.ramp(speed, ESCAPE_SPEED, 0) + plane.ramp(speed, ESCAPE_SPEED, CAUGHT_SPEED)) / 2
  end
  local late = (steps - step) * STEP
  local east, south = point.x + point.vx * late - shot.x, point.z + point.vz * late - shot.z
  return SHELL_COST * plane.ramp(math.abs(east * shot.vz - south * shot.vx) / pace, SHELL_MISS, SHELL_HIT)
end

---@param tank Tank
---@param path Waypoint[]
---@return number
local function from_mines(tank, path)
  local least = math.huge
  for _, mine in ipairs(hazards.mines(tank)) do
    if (mine.x - tank.x) ^ 2 + (mine.z - tank.z) ^ 2 < PATH_METRES ^ 2 then
      for step = 2, #path - 1 do
        least = math.min(least, (path[step].x - mine.x) ^ 2 + (path[step].z - mine.z) ^ 2)
      end
    end
  end
  return MINE_COST * plane.ramp(math.sqrt(least), MINE_MISS, MINE_HIT)
end

---@param path Waypoint[]
---@param other Contact
---@return number
local function from_a_crash(path, other)
  local total = 0
  for step = 2, other.distance < PATH_METRES and #path - 2 or 0, 2 do
    local x, z = other.x + other.vx * step * STEP, other.z + other.vz * step * STEP
    total = total + BUMP_COST * math.max(0, BERTH - plane.distance(path[step].x, path[step].z, x, z))
  end
  return total
end

---What a path risks from an incoming shot, from mines, and from running into an enemy.
---@param tank Tank
---@param path Waypoint[]
---@return number
function danger.of_being_hit(tank, path)
  local shot = hazards.incoming(tank)
  local total = (shot and from_a_shot(tank, path, shot) or 0) + from_mines(tank, path)
  for _, foe in ipairs(foes.all(tank)) do
    total = total + from_a_crash(path, foe.contact)
  end
  return total
end

---What the end of a path risks from the enemies' guns.
---@param tank Tank
---@param path Waypoint[]
---@param except? Foe One to leave out.
---@return number
function danger.of_fire(tank, path, except)
  local total, point, seconds = 0, path[#path - 1], STEP * #path / 2
  for _, foe in ipairs(foes.all(tank)) do
    local enemy = foe.contact
    if foe ~= except and enemy.distance < FIRE_FAR then
      local x, z = enemy.x + enemy.vx * seconds, enemy.z + enemy.vz * seconds
      local cost = FIRE_COST * foe.threat * plane.ramp(plane.distance(point.x, point.z, x, z), FIRE_FAR, FIRE_NEAR)
      local hidden = cost > WORTH_A_RAY and switches.on.takes_cover and not tank:line_of_sight(point.x, point.z, x, z)
      total = total + cost * (hidden and COVER_SHARE or 1)
    end
  end
  return total
end

return danger
