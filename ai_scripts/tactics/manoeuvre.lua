-- Driving by trial: the tank plays some moves forward for a second, and makes the cheapest.
--
--   manoeuvre.drive(tank, function(path) return how_far_from_home(path[#path]) end)
--
-- Unlike `tank:go_to`, it chooses which way the hull points, and can reverse and dash. It sees only a
-- second ahead, so it declines on ice or when the tank has stalled, and the caller falls back on `go_to`.

local ground = require("tactics.ground")

local manoeuvre = {}

---A path has a point for each step of this many seconds.
manoeuvre.STEP = 0.15
local STEP, STEPS = manoeuvre.STEP, 7
-- Roughly how any tank handles: metres a second gained and lost in a second, and its share of speed in reverse.
local ACCELERATION, BRAKING, REVERSE = 15, 23, 0.75
-- For this many steps, a dash multiplies its speed and its acceleration by these.
local DASH_STEPS, DASH_SPEED, DASH_ACCELERATION = 3, 1.8, 4.5
-- It steers fully for a turn of this many degrees.
local FULL_LOCK = 22
-- A move must be clear for this many steps, which leaves room to stop. A dash must be clear throughout.
local FEWEST_STEPS = 5
-- A tank may start a little off open ground, so this many metres of a path are not checked.
local GRACE_METRES = 1.2
-- The cost of each step that is blocked, of changing its mind, and of using up its dash.
local BLOCKED_COST = 2
local CHANGE_COST = 0.5
local DASH_COST = 5
-- Driving slower than this for this many seconds, it has stalled, and declines for this many more.
local STALL_SPEED, STALL_SECONDS, REST_SECONDS = 1, 0.8, 1.2
-- A hull that is angled to a threat points this many degrees off it.
local ANGLE = 22

---@class Move
---@field throttle number
---@field turn number It turns this many degrees, and then goes straight.
---@field angled boolean? Whether `turn` is counted from the threat's bearing, and not from the nose.
---@field dash boolean?

---@type Move[]
local MOVES = {}
for _, throttle in ipairs { 1, -1, 0 } do
  for _, turn in ipairs { ANGLE, -ANGLE } do
    MOVES[#MOVES + 1] = { throttle = throttle, turn = turn, angled = true }
  end
  for _, turn in ipairs(throttle == 0 and { 0 } or { 0, 40, -40, 100, -100 }) do
    MOVES[#MOVES + 1] = { throttle = throttle, turn = turn }
  end
  for _, turn in ipairs(throttle == 0 and {} or { 0, 45, -45 }) do
    MOVES[#MOVES + 1] = { throttle = throttle, turn = turn, dash = true }
  end
end

---`east` and `south` are the way that the nose points.
---@alias Waypoint { x: number, z: number, east: number, south: number, speed: number }

---Every move is played into this one list, so that a think makes no garbage.
---@type Waypoint[]
local path = {}
for step = 1, STEPS do
  path[step] = { x = 0, z = 0, east = 0, south = 0, speed = 0 }
end

---Fills in the path of a move. Where it is blocked, the tank stays.
---@param tank Tank
---@param move Move
---@param degrees number How far it turns.
---@return integer steps How many are clear.
local function play(tank, move, degrees)
  local x, z, speed, heading, to_turn = tank.x, tank.z, tank.speed, math.rad(tank.heading), math.rad(degrees)
  local top = tank.max_speed * move.throttle * (move.throttle > 0 and 1 or REVERSE)
  local footing, clear = 1, STEPS
  for step, point in ipairs(path) do
    if clear == STEPS then
      local is_dashing = move.dash and step <= DASH_STEPS
      -- The tracks take most of a step to reach their full rate of turn.
      local most_turn = math.rad(tank.turn_rate) * STEP * (step == 1 and 0.5 or 1)
      local wanted = top * footing * (is_dashing and DASH_SPEED or 1)
      local force = is_dashing and ACCELERATION * DASH_ACCELERATION or wanted * (wanted - speed) <= 0 and BRAKING
      local most_gain = (force or ACCELERATION) * STEP
      local turn = math.max(-most_turn, math.min(most_turn, to_turn))
      local gain = math.max(-most_gain, math.min(most_gain, wanted - speed))
      local metres = (speed + gain / 2) * STEP
      x, z = x + math.sin(heading + turn / 2) * metres, z - math.cos(heading + turn / 2) * metres
      heading, to_turn, speed = heading + turn, to_turn - turn, speed + gain
      local here = ground.footing(tank, x, z)
      if here > ground.SLIPPERY then
        footing = here
      elseif step > 1 and (x - tank.x) ^ 2 + (z - tank.z) ^ 2 > GRACE_METRES ^ 2 then
        clear = step - 1
      end
    end
    point.x, point.z, point.speed = x, z, speed
    point.east, point.south = math.sin(heading), -math.cos(heading)
  end
  return clear
end

---@type Move?
local last
local drove_at, rolling_at, rested_at = -math.huge, 0, 0

---@param tank Tank
---@return boolean
local function is_able(tank)
  local is_driving = last and last.throttle ~= 0 and tank.time - drove_at < STALL_SECONDS
  if math.abs(tank.speed) > STALL_SPEED or not is_driving then
    rolling_at = tank.time
  elseif tank.time - rolling_at > STALL_SECONDS then
    rested_at = tank.time + REST_SECONDS
  end
  local footing = ground.footing(tank, tank.x, tank.z)
  return tank.time >= rested_at and (footing == 0 or footing > ground.SLIPPERY)
end

---Makes the move whose path costs least, and says whether it could.
---@param tank Tank
---@param cost_of fun(path: Waypoint[]): number About 1 for each point of damage that the path risks.
---@param bearing number The bearing of the threat that the hull may be angled to.
---@param may_dash boolean?
---@return boolean
function manoeuvre.drive(tank, cost_of, bearing, may_dash)
  if not is_able(tank) then
    return false
  end
  local best, best_turn, least = nil, 0, math.huge
  for _, move in ipairs(MOVES) do
    if not move.dash or may_dash and tank.dash_in == 0 then
      local turn = move.turn + (move.angled and bearing or 0)
      local clear = play(tank, move, turn)
      if clear >= (move.dash and STEPS or FEWEST_STEPS) then
        local effort = BLOCKED_COST * (STEPS - clear) + (move.dash and DASH_COST or 0)
        local cost = cost_of(path) + effort + (last and last.throttle ~= move.throttle and CHANGE_COST or 0)
        if cost < least then
          best, best_turn, least = move, turn, cost
        end
      end
    end
  end
  last = best
  if best then
    drove_at = tank.time
    tank:drive(best.throttle, best_turn / FULL_LOCK)
    if best.dash then
      tank:dash()
    end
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
