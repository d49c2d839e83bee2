-- Fighting as the tank is built to. It goes by a class's numbers and not its name, so a new class
-- needs no change here.

local exports = require("lib.exports")

local class_play = {}

-- A gun whose shells fly faster than this, in metres a second, is used from this many times as far.
local FAST_SHOT, STAND_OFF = 50, 1.3

-- A charge starts within this many metres, and needs at least this many to gather speed.
local CHARGE_METRES, RUN_UP_METRES = 26, 6
-- It dashes the last this many metres.
local DASH_METRES = 12
-- It steers fully when it is this many degrees off, and gives up when it is this many.
local FULL_LOCK, WIDE = 18, 50
-- The ground ahead is tried at steps of this many metres.
local STRIDE = 3

---Whether its first gun that fires shells is a sniper's.
---@param tank Tank
---@return boolean
function class_play.is_marksman(tank)
  for _, weapon in ipairs(tank.weapons) do
    if weapon.kind == "shell" then
      return weapon.speed > FAST_SHOT
    end
  end
  return false
end

---How far this tank should keep from its target, when an ordinary one keeps `metres`.
---@param tank Tank
---@param metres number
---@return number
function class_play.stand_off(tank, metres)
  return class_play.is_marksman(tank) and metres * STAND_OFF or metres
end

---Whether there is open ground with good grip all the way to a point, and a little past it.
---@param tank Tank
---@param x number
---@param z number
---@return boolean
local function has_a_clear_run(tank, x, z)
  local length = math.max(1, tank:distance_to(x, z))
  for metres = STRIDE, length + STRIDE, STRIDE do
    local ground = tank:ground(tank.x + (x - tank.x) * metres / length, tank.z + (z - tank.z) * metres / length)
    if not (ground and ground.open and ground.grip > 0.5) then
      return false
    end
  end
  return true
end

---Drives straight into an enemy, if the tank is built to ram and has the chance. It works the tracks
---itself, because `go_to` would steer round.
---@param tank Tank
---@param enemy Contact
---@return boolean charging
function class_play.charge(tank, enemy)
  if tank.ram == 0 or not enemy.visible or enemy.shielded or enemy.distance > CHARGE_METRES then
    return false
  end
  local seconds = enemy.distance / tank.max_speed / 2
  local x, z = enemy.x + enemy.vx * seconds, enemy.z + enemy.vz * seconds
  local bearing, stalled = tank:bearing_to(x, z), enemy.distance < RUN_UP_METRES and tank.speed < tank.max_speed / 2
  if stalled or not has_a_clear_run(tank, x, z) then
    return false
  end
  if math.abs(bearing) < FULL_LOCK and enemy.distance < DASH_METRES then
    tank:dash()
  end
  tank:drive(math.abs(bearing) < WIDE and 1 or 0.2, bearing / FULL_LOCK)
  return true
end

return exports.watch("skills.class_play", class_play)
