-- How to stand in a fight: with the thick front toward the enemy, at the right distance, and still
-- at the moment of firing, because a braced shot is stronger and truer.

local exports = require("lib.exports")
local weapons = require("skills.weapons")

local stance = {}

-- The hull points this many degrees off the enemy, so that a shell that misses the front glances off the side.
local ANGLE = 15
-- It steers fully when it is this many degrees off that, and drives only within the second.
local FULL_LOCK, FACING = 25, 60
-- It backs away inside this share of its distance, and closes beyond the second.
local TOO_NEAR, TOO_FAR = 0.85, 1.15
-- It looks for room this many metres off, and further for this many seconds of its speed.
local LOOK_METRES, LOOK_SECONDS = 3, 0.5
-- With less grip than this, it could not stop in time.
local SLIPPERY = 0.5
-- It starts to brake this many seconds before the gun is loaded, and waits no longer than the second for the shot.
local BRAKING_SECONDS = 0.55
local LONGEST_HALT = 1.2
-- It does not halt within this many metres of where it is going.
local NEARLY_THERE = 10

---Whether the tank has firm ground to drive on, ahead for a throttle of 1 and astern for -1.
---@param tank Tank
---@param throttle number
---@return boolean
local function has_room(tank, throttle)
  local metres = throttle * (LOOK_METRES + LOOK_SECONDS * math.abs(tank.speed))
  local heading = math.rad(tank.heading)
  local ground = tank:ground(tank.x + math.sin(heading) * metres, tank.z - math.cos(heading) * metres)
  return ground ~= nil and ground.open and ground.grip > SLIPPERY
end

---Whether the gun is about to fire a shot at an enemy that is worth standing still for.
---@param tank Tank
---@param enemy Contact?
---@return boolean
local function shot_is_due(tank, enemy)
  local weapon = enemy and tank.reloading < BRAKING_SECONDS and weapons.best_against(tank, enemy)
  return weapon and weapon.braced > 0 and weapon.reload > 2 * BRAKING_SECONDS or false
end

local halt_until = 0

---Halts a journey for a shot at an enemy, if one is due. Call it on every think of the journey, after `go_to`.
---@param tank Tank
---@param enemy Contact?
---@param metres_to_go number
---@return boolean halted
function stance.halt_to_fire(tank, enemy, metres_to_go)
  if metres_to_go < NEARLY_THERE or not shot_is_due(tank, enemy) then
    halt_until = tank.time + LONGEST_HALT
  elseif tank.time < halt_until then
    tank:stop()
    return true
  end
  return false
end

---Faces an enemy, and keeps about `metres` from it where there is room.
---@param tank Tank
---@param enemy Contact
---@param metres number
function stance.face(tank, enemy, metres)
  local turn = enemy.bearing - (enemy.bearing > 0 and ANGLE or -ANGLE)
  local throttle = enemy.distance < metres * TOO_NEAR and -1 or enemy.distance > metres * TOO_FAR and 1 or 0
  if math.abs(turn) > FACING or shot_is_due(tank, enemy) or throttle ~= 0 and not has_room(tank, throttle) then
    throttle = 0
  end
  tank:drive(throttle, turn / FULL_LOCK)
end

return exports.watch("skills.stance", stance)
