-- Where the tank can drive, and how well.
--
--   local metres = ground.run(tank, east, south, 12)
--
-- The tactics try a hundred points in a think, and `tank:ground` builds a table each time. The ground
-- never changes, so each square metre of it is asked about once and remembered.

local ground = {}

---With no better footing than this, a tank cannot swerve: it is on ice.
ground.SLIPPERY = 0.5

-- After this many squares it forgets them all, so that a great map cannot use up the script's memory.
local MOST_SQUARES = 30000
-- More squares than any map has in a row, so that each square gets a key of its own.
local ROW = 16381
-- The step along a line, in metres.
local STRIDE = 1.5

---@type table<number, number>
local footings = {}
local squares = 0

---The lesser of the grip and the speed at a point, where 1 is ordinary. It is 0 with no room to drive.
---@param tank Tank
---@param x number
---@param z number
---@return number
function ground.footing(tank, x, z)
  local column, row = math.floor(x), math.floor(z)
  -- Not a whole number: each of the keys 1, 2, 3 and so on can make Lua rebuild the whole table.
  local key = column * ROW + row + 0.5
  local footing = footings[key]
  if not footing then
    if squares == MOST_SQUARES then
      footings, squares = {}, 0
    end
    local found = tank:ground(column + 0.5, row + 0.5)
    footing = found and found.open and math.min(found.grip, found.speed) or 0
    footings[key], squares = footing, squares + 1
  end
  return footing
end

---How far the tank could drive from where it is, in the direction of a unit vector.
---@param tank Tank
---@param east number
---@param south number
---@param most number It looks no further than this many metres.
---@return number metres
function ground.run(tank, east, south, most)
  for metres = STRIDE, most, STRIDE do
    if ground.footing(tank, tank.x + east * metres, tank.z + south * metres) == 0 then
      return metres - STRIDE
    end
  end
  return most
end

return ground
