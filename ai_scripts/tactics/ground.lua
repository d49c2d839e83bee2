-- Where the tank can drive, and how well.
--
-- The tactics try a hundred points in a think, and `tank:ground` builds a table each time. So each
-- square metre is asked about once, and remembered for a moment: not for longer, because props move.

local ground = {}

---With no better footing than this, a tank cannot swerve: it is on ice.
ground.SLIPPERY = 0.5

local MEMORY_SECONDS = 3
-- More squares than any map has in a row, so that each square gets a key of its own.
local ROW = 16381

---@type table<number, number>
local footings = {}
local forget_at = 0

---The lesser of the grip and the speed at a point, where 1 is ordinary. It is 0 with no room to drive.
---@param tank Tank
---@param x number
---@param z number
---@return number
function ground.footing(tank, x, z)
  if tank.time > forget_at then
    footings, forget_at = {}, tank.time + MEMORY_SECONDS
  end
  local column, row = math.floor(x), math.floor(z)
  -- Not a whole number: each of the keys 1, 2, 3 and so on can make Lua rebuild the whole table.
  local key = column * ROW + row + 0.5
  local footing = footings[key]
  if not footing then
    local found = tank:ground(column + 0.5, row + 0.5)
    footing = found and found.open and math.min(found.grip, found.speed) or 0
    footings[key] = footing
  end
  return footing
end

return ground
