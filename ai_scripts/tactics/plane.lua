-- Geometry on the map, in plain numbers, so that it makes no garbage.

local plane = {}

local sqrt = math.sqrt

---The distance between two points.
---@param x number
---@param z number
---@param to_x number
---@param to_z number
---@return number
function plane.distance(x, z, to_x, to_z)
  return sqrt((to_x - x) ^ 2 + (to_z - z) ^ 2)
end

---The unit vector of a compass heading.
---@param degrees number
---@return number east
---@return number south
function plane.direction(degrees)
  local radians = math.rad(degrees)
  return math.sin(radians), -math.cos(radians)
end

---The compass heading of a vector.
---@param east number
---@param south number
---@return number degrees
function plane.heading(east, south)
  return math.deg(math.atan2(east, -south))
end

---The turn from one heading to another, from -180 (left) to 180 (right).
---@param from number
---@param to number
---@return number degrees
function plane.turn(from, to)
  return (to - from + 180) % 360 - 180
end

---How near a point is to the line from the origin to another point.
---@param x number
---@param z number
---@param end_x number
---@param end_z number
---@return number metres
---@return number share How far along the line it is nearest, from 0 to 1.
function plane.gap(x, z, end_x, end_z)
  local share = math.max(0, math.min(1, (x * end_x + z * end_z) / (end_x * end_x + end_z * end_z + 1e-6)))
  return sqrt((x - end_x * share) ^ 2 + (z - end_z * share) ^ 2), share
end

---Where a value lies between two others, from 0 at `zero` to 1 at `one`, and no further.
---@param value number
---@param zero number
---@param one number
---@return number
function plane.ramp(value, zero, one)
  return math.max(0, math.min(1, (value - zero) / (one - zero)))
end

return plane
