-- Where the tank can drive in a straight line.
--
--   local metres = ground.run(tank, tank.x, tank.z, east, south, 12)
--
-- The tactics try dozens of lines a second, and `tank:ground` builds a table each time. The ground
-- never changes, so each square of it is asked about once and remembered.

local ground = {}

-- The side of a square, and the step along a line, in metres.
local SQUARE, STRIDE = 1, 1.5
-- After this many squares it forgets them all, so that a great map cannot use up the script's memory.
local MOST_SQUARES = 30000
-- With less grip than this, a tank slides too far to swerve.
local FIRM_GRIP = 0.5

local floor = math.floor

---@type table<integer, number>
local grips = {}
local squares = 0

---The grip at a point. It is 0 where the tank has no room to drive.
---@param tank Tank
---@param x number
---@param z number
---@return number
function ground.grip(tank, x, z)
  local column, row = floor(x / SQUARE), floor(z / SQUARE)
  local key = column * 8191 + row
  local grip = grips[key]
  if not grip then
    if squares == MOST_SQUARES then
      grips, squares = {}, 0
    end
    local found = tank:ground((column + 0.5) * SQUARE, (row + 0.5) * SQUARE)
    grip = found and found.open and math.min(found.grip, found.speed) or 0
    grips[key], squares = grip, squares + 1
  end
  return grip
end

---Whether a point is open, and neither icy nor deep in mud.
---@param tank Tank
---@param x number
---@param z number
---@return boolean
function ground.is_firm(tank, x, z)
  return ground.grip(tank, x, z) > FIRM_GRIP
end

---How far the tank could drive from where it is, in the direction of a unit vector.
---@param tank Tank
---@param east number
---@param south number
---@param most number It looks no further than this many metres.
---@param firm? boolean Whether to stop at ground that is not firm, too.
---@return number metres
function ground.run(tank, east, south, most, firm)
  local x, z, least = tank.x, tank.z, firm and FIRM_GRIP or 0
  for metres = STRIDE, most, STRIDE do
    if ground.grip(tank, x + east * metres, z + south * metres) <= least then
      return metres - STRIDE
    end
  end
  return most
end

return ground
