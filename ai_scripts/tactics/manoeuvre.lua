local ground = require("tactics.ground")
local plane = require("tactics.plane")

local manoeuvre = {}

local STEP, STEPS = 0.15, 8
manoeuvre.STEP, manoeuvre.STEPS = STEP, STEPS
local ACCELERATION, BRAKING, REVERSE = 15, 23, 0.75
local TURN_RATE = 9.3
local FEWEST_STEPS = 4
local BLOCKED_COST = 4
local TURN_COST = 1.5
local REVERSE_COST = 6
local CHANGE_COST = 1

local sin, cos, min, max = math.sin, math.cos, math.min, math.max

local MOVES = {}
for _, turn in ipairs { 0, 20, -20, 45, -45, 80, -80, 130, -130 } do
  MOVES[#MOVES + 1] = { throttle = 1, turn = turn }
end
for _, turn in ipairs { 0, 60, -60 } do
  MOVES[#MOVES + 1] = { throttle = -1, turn = turn }
end

local path = { x = {}, z = {}, vx = {}, vz = {} }

local function play(tank, move)
  local x, z, speed = tank.x, tank.z, tank.speed
  local heading, left = math.rad(tank.heading), math.rad(move.turn)
  local top = tank.max_speed * (move.throttle > 0 and 1 or -REVERSE) * (tank.boosts.speed and 1.45 or 1)
  local rate, pace, clear = math.rad(TURN_RATE * tank.max_speed) * STEP, 1, STEPS
  for step = 1, STEPS do
    local vx, vz = 0, 0
    if clear == STEPS then
      local most = step == 1 and rate / 2 or rate
      local turn = max(-most, min(most, left))
      local change = (speed * top < 0 and BRAKING or ACCELERATION) * STEP
      change = max(-change, min(change, top * pace - speed))
      vx, vz = sin(heading + turn / 2) * (speed + change / 2), -cos(heading + turn / 2) * (speed + change / 2)
      heading, left, speed = heading + turn, left - turn, speed + change
      x, z = x + vx * STEP, z + vz * STEP
      local grip = ground.grip(tank, x, z)
      if grip > 0.5 then
        pace = grip
      elseif step > 1 and (x - tank.x) ^ 2 + (z - tank.z) ^ 2 > 1.5 then
        clear = step - 1
        if clear < FEWEST_STEPS then return clear end
      end
    end
    path.x[step], path.z[step], path.vx[step], path.vz[step] = x, z, vx, vz
  end
  return clear
end

local last, stalled_since, rest_until, drove_at = nil, 0, 0, -1

function manoeuvre.drive(tank, judge)
  if math.abs(tank.speed) > 2.5 or tank.time - drove_at > 0.5 then
    stalled_since = tank.time
  elseif tank.time - stalled_since > 0.6 then
    rest_until = tank.time + 1.2
  end
  local grip = ground.grip(tank, tank.x, tank.z)
  if tank.time < rest_until or grip > 0 and grip <= 0.5 then
    return false
  end
  local best, least = nil, math.huge
  for _, move in ipairs(MOVES) do
    local cost = TURN_COST * math.abs(move.turn) / 90 + (move.throttle < 0 and REVERSE_COST or 0)
      + (last and (move.turn * last.turn < 0 or move.throttle ~= last.throttle) and CHANGE_COST or 0)
    local clear = play(tank, move)
    cost = cost + BLOCKED_COST * (STEPS - clear)
    if clear >= FEWEST_STEPS then
      cost = cost + judge(tank, path)
      if cost < least then
        best, least = move, cost
      end
    end
  end
  last = best
  if best then
    drove_at = tank.time
    tank:drive(best.throttle, best.turn / 25)
  end
  return best ~= nil
end

return manoeuvre
