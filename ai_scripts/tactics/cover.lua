-- Hiding from the enemy that outmatches the tank, behind whatever blocks its view.

local condition = require("lib.condition")
local factory = require("lib.factory")
local foes = require("tactics.foes")
local footwork = require("tactics.footwork")
local ground = require("tactics.ground")
local node = require("lib.node")
local plane = require("tactics.plane")

local cover = {}

-- It looks along this many lines, at every so many metres up to the last.
local LINES, STRIDE, FURTHEST = 12, 4, 16
-- A place must be hidden for this many metres to either side, or the hull would stick out.
local MARGIN = 2
-- Turning right round is as bad as driving this many metres.
local TURN_METRES = 12
-- It keeps to a choice for this many seconds.
local COMMIT_SECONDS = 0.5

---@param tank Tank
---@param x number
---@param z number
---@param enemy Contact
---@return boolean
local function is_hidden(tank, x, z, enemy)
  local east, south = plane.direction(plane.heading(x - enemy.x, z - enemy.z) + 90)
  return not tank:line_of_sight(enemy.x, enemy.z, x + east * MARGIN, z + south * MARGIN)
    and not tank:line_of_sight(enemy.x, enemy.z, x - east * MARGIN, z - south * MARGIN)
    and not tank:line_of_sight(enemy.x, enemy.z, x, z)
end

---The hidden place that is soonest reached, of those that are no nearer to the enemy.
---@param tank Tank
---@param enemy Contact
---@return Place?
local function find(tank, enemy)
  local best, least = nil, math.huge
  for line = 1, LINES do
    local turn = 360 * line / LINES - 180
    local east, south = plane.direction(tank.heading + turn)
    for metres = STRIDE, ground.run(tank, east, south, FURTHEST), STRIDE do
      local x, z = tank.x + east * metres, tank.z + south * metres
      local effort = metres + TURN_METRES * math.abs(turn) / 180
      local is_away = plane.distance(x, z, enemy.x, enemy.z) >= enemy.distance
      if effort < least and is_away and is_hidden(tank, x, z, enemy) then
        best, least = { x = x, z = z }, effort
      end
    end
  end
  return best
end

---@type Place?
local place
local choose_at = 0

---@param tank Tank
---@return Place?
local function hiding_place(tank)
  local hunter = foes.hunter(tank)
  if hunter and node.reached(tank, choose_at) then
    local still_good = place and tank:distance_to(place.x, place.z) <= FURTHEST
      and is_hidden(tank, place.x, place.z, hunter.contact)
    place, choose_at = still_good and place or find(tank, hunter.contact), tank.time + COMMIT_SECONDS
  end
  return hunter and place
end

cover.is_near = condition("there is cover near", function(tank)
  local found = hiding_place(tank)
  return found ~= nil, found and tank:distance_to(found.x, found.z)
end)

---Makes an action that drives into cover and stays there. It fails if there is none.
---@return Action
function cover.hide()
  return node.action("hide", function(tank)
    local found = hiding_place(tank)
    if not found or footwork.go(tank, found.x, found.z) == "unreachable" then
      return "failure"
    end
    tank:draw_circle(found.x, found.z, MARGIN, "green")
    return "running"
  end)
end
factory.register("cover.hide()", cover.hide)

return cover
