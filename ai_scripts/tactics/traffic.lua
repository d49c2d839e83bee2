-- Where enemies drive. The tank counts them through each square of the map, and so learns its
-- corners, ramps and lanes as the match goes on. Call `watch` on every think.

local senses = require("skills.senses")

local traffic = {}

-- The side of a square, in metres.
local SQUARE = 3
-- More squares than any map has in a row, so that each square gets a key of its own.
local ROW = 8191
-- After this many squares it starts again, so that a great map cannot use up the script's memory.
local MOST_SQUARES = 20000
-- Each think moves the usual count this share of the way to the count under the tank.
local SMOOTHING = 0.005
-- Every place starts with this count, so that the first enemy to pass does not make it busy.
local PRIOR = 2

---The count of each square, and the square that each enemy was last in.
---@type table<integer, integer>, table<integer, integer>
local counts, last_in = {}, {}
local squares, usual = 0, PRIOR

---@param x number
---@param z number
---@return integer
local function key(x, z)
  return math.floor(x / SQUARE) * ROW + math.floor(z / SQUARE)
end

---The count of the four squares nearest to a point.
---@param x number
---@param z number
---@return number
local function count_near(x, z)
  local first = key(x - SQUARE / 2, z - SQUARE / 2)
  return PRIOR + (counts[first] or 0) + (counts[first + 1] or 0)
    + (counts[first + ROW] or 0) + (counts[first + ROW + 1] or 0)
end

---@param tank Tank
function traffic.watch(tank)
  if squares > MOST_SQUARES then
    counts, squares = {}, 0
  end
  for _, enemy in ipairs(senses.enemies(tank)) do
    local square = key(enemy.x, enemy.z)
    if last_in[enemy.id] ~= square then
      squares = squares + (counts[square] and 0 or 1)
      last_in[enemy.id], counts[square] = square, (counts[square] or 0) + 1
    end
  end
  usual = usual + SMOOTHING * (count_near(tank.x, tank.z) - usual)
end

---How busy a point is, where 1 is as busy as the places that this tank usually drives.
---@param x number
---@param z number
---@return number
function traffic.at(x, z)
  return count_near(x, z) / usual
end

return traffic
