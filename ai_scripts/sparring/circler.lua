-- Drives round the middle of the map, and turns back now and then. It never fires.

local plane = require("tactics.plane")

local RADIUS = 22
-- It makes for the point of its circle that is this many degrees ahead.
local LEAD_DEGREES = 35

local way = math.random(2) == 1 and 1 or -1
local turns_at = math.random(4, 9)

---@param tank Tank
return function(tank)
  if tank.time > turns_at then
    way, turns_at = -way, tank.time + math.random(5, 10)
  end
  local east, south = plane.direction(plane.heading(tank.x, tank.z) + way * LEAD_DEGREES)
  tank:go_to(east * RADIUS, south * RADIUS)
end
