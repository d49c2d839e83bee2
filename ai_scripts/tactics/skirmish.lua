-- Hunting the prey that `tactics.foes` chose, and what that is worth.

local class_play = require("skills.class_play")
local danger = require("tactics.danger")
local factory = require("lib.factory")
local foes = require("tactics.foes")
local footwork = require("tactics.footwork")
local manoeuvre = require("tactics.manoeuvre")
local node = require("lib.node")
local plane = require("tactics.plane")
local role = require("tactics.role")
local switches = require("tactics.switches")

local skirmish = {}

-- What any fight is worth, and what one that it is sure to win adds. A drive of the third halves that.
local LEAST_WORTH = 6
local KILL_WORTH = 60
local HALVING_METRES = 30
-- It is sure to lose with the first lead in toughness, and sure to win with the second.
local HOPELESS_LEAD, SURE_LEAD = -10, 50
-- Catching an enemy with its gun turned away is as good as this much lead.
local SURPRISE = 30
-- Prey is worth up to this share more as its toughness falls between these.
local WEAK_SHARE, HEALTHY, DYING = 0.5, 100, 20

-- It manoeuvres within this many metres of its range, against where the prey will be in this many seconds.
local SLACK_METRES = 10
local AHEAD_SECONDS = 0.7
-- The cost of losing sight of the prey. With longer than the second to reload, it hides instead.
local SIGHT_COST = 15
local LONG_RELOAD = 0.7
-- A tank that hits and runs opens the range to this many metres.
local RUN_METRES = 22
-- One that holds its ground waits for prey that is closing at this speed, and is within this many metres.
local COMING_SPEED, WAIT_METRES = 4, 35
-- With no room to manoeuvre, it drives for a point this many degrees on round the prey.
local CIRCLE_DEGREES = 55

---What a fight with the prey is worth.
---@param tank Tank
---@return number
function skirmish.worth(tank)
  local prey = foes.prey(tank)
  if not prey then
    return 0
  end
  local lead = foes.own_toughness(tank) - prey.toughness + SURPRISE * (1 - prey.attention)
  local prize = KILL_WORTH * (1 + WEAK_SHARE * plane.ramp(prey.toughness, HEALTHY, DYING))
  return LEAST_WORTH + prize * plane.ramp(lead, HOPELESS_LEAD, SURE_LEAD) / (1 + prey.reach / HALVING_METRES)
end

---How many metres to keep from the prey just now.
---@param tank Tank
---@param prey Foe
---@return number
local function range_to(tank, prey)
  local is_losing = prey.attention > 0.5 and prey.toughness > foes.own_toughness(tank)
  return role(tank).hits_and_runs and (is_losing or tank.reloading > LONG_RELOAD) and RUN_METRES or role(tank).range
end

---Keeps the range and a clear shot, out of everyone else's fire.
---@param tank Tank
---@param prey Foe
---@param range number
---@return boolean
local function jockey(tank, prey, range)
  local enemy = prey.contact
  local x, z = enemy.x + enemy.vx * AHEAD_SECONDS, enemy.z + enemy.vz * AHEAD_SECONDS
  local hidden_cost = switches.on.takes_cover and tank.reloading > LONG_RELOAD and -SIGHT_COST or SIGHT_COST
  return manoeuvre.drive(tank, function(path)
    local point = path[#path - 2]
    return math.abs(plane.distance(point.x, point.z, x, z) - range)
      + (tank:line_of_sight(point.x, point.z, x, z) and 0 or hidden_cost)
      + danger.of_being_hit(tank, path)
      + (switches.on.avoids_crossfire and danger.of_fire(tank, path, prey) or 0)
  end)
end

local side = 1

---Drives on round the prey, or else back the other way.
---@param tank Tank
---@param prey Foe
---@param range number
---@return boolean
local function circle(tank, prey, range)
  local enemy = prey.contact
  for _ = 1, 2 do
    local east, south = plane.direction(plane.heading(tank.x - enemy.x, tank.z - enemy.z) + side * CIRCLE_DEGREES)
    local x, z = enemy.x + east * range, enemy.z + south * range
    if tank:line_of_sight(x, z, enemy.x, enemy.z) and footwork.go(tank, x, z, prey) == "moving" then
      return true
    end
    side = -side
  end
  return false
end

---Fights prey that is in sight, and says whether it is near enough for that.
---@param tank Tank
---@param prey Foe
---@return boolean
local function engage(tank, prey)
  local range, metres = range_to(tank, prey), prey.contact.distance
  if role(tank).rams and class_play.charge(tank, prey.contact) then
    return true
  elseif metres <= range + SLACK_METRES then
    return jockey(tank, prey, range) or circle(tank, prey, range)
  elseif role(tank).holds_ground and prey.closing > COMING_SPEED and metres < WAIT_METRES then
    tank:stop()
    return true
  end
  return false
end

---Makes an action that closes with the prey and fights it. It fails with no prey, or no path to it.
---@return Action
function skirmish.attack()
  return node.action("attack", function(tank)
    local prey = foes.prey(tank)
    if not prey then
      return "failure"
    elseif prey.contact.visible and engage(tank, prey) then
      return "running"
    end
    return footwork.go(tank, prey.contact.x, prey.contact.z, prey) == "unreachable" and "failure" or "running"
  end)
end
factory.register("skirmish.attack()", skirmish.attack)

return skirmish
