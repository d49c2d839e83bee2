-- Driving by trial: the tank plays a dozen moves forward for a second, and makes the cheapest.
--
--   manoeuvre.drive(tank, function(path) return how_far_from_home(path[#path]) end)
--
-- Unlike `tank:go_to`, it keeps its speed through a change of mind. It sees only a second ahead, so
-- it declines on ice, in a corner or when the tank has stalled, and the caller falls back on `go_to`.

local ground = require("tactics.ground")

local manoeuvre = {}

---A path has a point for each step of this many seconds.
manoeuvre.STEP = 0.15
local STEP, STEPS = manoeuvre.STEP, 8

-- Roughly how any tank handles: metres a second gained and lost in a second, and its share of speed in reverse.
local ACCELERATION, BRAKING, REVERSE = 15, 23, 0.75
-- Quicker tanks turn quicker: radians a second, for each metre a second of top speed.
local TURN_RATE = 0.162
local SPEED_BOOST = 1.45
-- It steers fully for a turn of this many degrees.
local FULL_LOCK = 25

-- A move must be clear for this many steps, which leaves room to stop.
local FEWEST_STEPS = 4
-- A tank may start a little off open ground, so this many metres of a path are not checked.
local GRACE_METRES = 1.2
-- The cost of each step that is blocked, of a right angle, of reversing, and of changing its mind.
local BLOCKED_COST, TURN_COST, REVERSE_COST, CHANGE_COST = 4, 1.5, 6, 1
-- Slower than this for this many seconds, it has stalled, and declines for this many more.
local STALL_SPEED, STALL_SECONDS, REST_SECONDS = 2.5, 0.6, 1.2

---@class Move
---@field throttle number
---@field turn number It turns this many degrees, and then goes straight.

---@type Move[]
local MOVES = {}
for _, turn in ipairs { 0, 20, -20, 45, -45, 80, -80, 130, -130 } do
  MOVES[#MOVES + 1] = { throttle = 1, turn = turn }
end
for _, turn in ipairs { 0, 60, -60 } do
  MOVES[#MOVES + 1] = { throttle = -1, turn = turn }
end

---@alias Waypoint { x: number, z: number, vx: number, vz: number }

---Every move is played into this one list, so that a think makes no garbage.
---@type Waypoint[]
local path = {}
for step = 1, STEPS do
  path[step] = { x = 0, z = 0, vx = 0, vz = 0 }
end

---Fills in the path of a move. Where it is blocked, the tank stays.
---@param tank Tank
---@param move Move
---@return integer steps How many are clear.
local function play(tank, move)
  local x, z, speed, heading, to_turn = tank.x, tank.z, tank.speed, math.rad(tank.heading), math.rad(move.turn)
  local top = tank.max_speed * (move.throttle > 0 and 1 or -REVERSE) * (tank.boosts.speed and SPEED_BOOST or 1)
  local footing, clear = 1, STEPS
  for step, point in ipairs(path) do
    local vx, vz = 0, 0
    if clear == STEPS then
      -- The tracks take most of a step to reach their full rate of turn.
      local most_turn = TURN_RATE * tank.max_speed * STEP * (step == 1 and 0.5 or 1)
      local most_gain = (speed * top < 0 and BRAKING or ACCELERATION) * STEP
      local turn = math.max(-most_turn, math.min(most_turn, to_turn))
      local gain = math.max(-most_gain, math.min(most_gain, top * footing - speed))
      vx, vz = math.sin(heading + turn / 2) * (speed + gain / 2), -math.cos(heading + turn / 2) * (speed + gain / 2)
      x, z, heading, to_turn, speed = x + vx * STEP, z + vz * STEP, heading + turn, to_turn - turn, speed + gain
      local here = ground.footing(tank, x, z)
      if here > ground.SLIPPERY then
        footing = here
      elseif step > 1 and (x - tank.x) ^ 2 + (z - tank.z) ^ 2 > GRACE_METRES ^ 2 then
        clear = step - 1
      end
    end
    point.x, point.z, point.vx, point.vz = x, z, vx, vz
  end
  return clear
end

---@type Move?
local last
local drove_at, rolling_at, rested_at = -math.huge, 0, 0

---@param tank Tank
---@return boolean
local function is_able(tank)
  if math.abs(tank.speed) > STALL_SPEED or tank.time - drove_at > STALL_SECONDS then
    rolling_at = tank.time
  elseif tank.time - rolling_at > STALL_SECONDS then
    rested_at = tank.time + REST_SECONDS
  end
  local footing = ground.footing(tank, tank.x, tank.z)
  return tank.time >= rested_at and (footing == 0 or footing > ground.SLIPPERY)
end

---@param move Move
---@return number
local function effort(move)
  local changes = last and (move.turn * last.turn < 0 or move.throttle ~= last.throttle)
  return TURN_COST * math.abs(move.turn) / 90 + (move.throttle < 0 and REVERSE_COST or 0)
    + (changes and CHANGE_COST or 0)
end

---Makes the move whose path costs least, and says whether it could.
---@param tank Tank
---@param cost_of fun(path: Waypoint[]): number About 1 for each point of damage that the path risks.
---@return boolean
function manoeuvre.drive(tank, cost_of)
  if not is_able(tank) then
    return false
  end
  local best, least = nil, math.huge
  for _, move in ipairs(MOVES) do
    local clear = play(tank, move)
    local cost = clear >= FEWEST_STEPS and effort(move) + BLOCKED_COST * (STEPS - clear) + cost_of(path) or math.huge
    if cost < least then
      best, least = move, cost
    end
  end
  last = best
  if best then
    drove_at = tank.time
    tank:drive(best.throttle, best.turn / FULL_LOCK)
  end
  return best ~= nil
end

---Whether it has made a move in this think.
---@param tank Tank
---@return boolean
function manoeuvre.has_driven(tank)
  return drove_at == tank.time
end

return manoeuvre
