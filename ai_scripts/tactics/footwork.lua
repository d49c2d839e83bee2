-- Getting somewhere unhurt: routes that keep off mines, and reflexes for what is about to hit.

local danger = require("tactics.danger")
local factory = require("lib.factory")
local foes = require("tactics.foes")
local gunnery = require("tactics.gunnery")
local hazards = require("tactics.hazards")
local manoeuvre = require("tactics.manoeuvre")
local node = require("lib.node")
local plane = require("tactics.plane")
local stance = require("skills.stance")
local switches = require("tactics.switches")

local footwork = {}

-- A route keeps this many metres from a mine, and each metre inside counts as this many.
local MINE_METRES, MINE_COST = 3.5, 20
-- A tank faster than this swerves if, in this many seconds, it would pass this near a mine.
local ROLLING, LOOK_SECONDS, TOO_NEAR = 3, 0.65, 2.8
-- While it swerves, each metre from its goal costs this much.
local METRE_COST = 0.6

-- At a halt it turns to face a gun within this many degrees of its nose, and steers fully for a turn of the second.
local HALT_DEGREES, FULL_LOCK = 75, 25

local goal = { x = 0, z = 0, time = -1 }

---Like `tank:go_to`, with a halt for each good shot.
---@param tank Tank
---@param x number
---@param z number
---@return Journey
function footwork.go(tank, x, z)
  goal.x, goal.z, goal.time = x, z, tank.time
  local journey = tank:go_to(x, z)
  local chance, worst = gunnery.best(tank), switches.on.angles_hull and foes.worst(tank)
  local is_waiting = journey ~= "moving"
  local is_halted = not is_waiting and stance.halt_to_fire(tank, chance and chance.foe.contact, tank:distance_to(x, z))
  if worst and (is_waiting or is_halted and math.abs(worst.contact.bearing) < HALT_DEGREES) then
    tank:drive(0, worst.contact.bearing / FULL_LOCK)
  end
  return journey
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
  local worst = foes.worst(tank)
  manoeuvre.drive(tank, function(path)
    return danger.of_being_hit(tank, path) + METRE_COST * plane.distance(path[#path].x, path[#path].z, goal.x, goal.z)
  end, worst and worst.contact.bearing or 0, true)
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
