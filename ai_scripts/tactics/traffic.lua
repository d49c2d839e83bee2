local senses = require("skills.senses")
local traffic = {}
local SQUARE = 3
local counts, last = {}, {}
local usual = 0
local function key(x, z) return math.floor(x / SQUARE) * 8191 + math.floor(z / SQUARE) end
local function count(x, z)
  local h = SQUARE / 2
  return (counts[key(x - h, z - h)] or 0) + (counts[key(x + h, z - h)] or 0) + (counts[key(x - h, z + h)] or 0) + (counts[key(x + h, z + h)] or 0)
end
function traffic.watch(tank)
  for _, c in ipairs(senses.enemies(tank)) do
    if c.age == 0 then
      local k = key(c.x, c.z)
      if last[c.id] ~= k then
        last[c.id], counts[k] = k, (counts[k] or 0) + 1
      end
    end
  end
  usual = usual + 0.005 * (count(tank.x, tank.z) - usual)
end
function traffic.at(x, z)
  return (count(x, z) + 2) / (usual + 2)
end
return traffic
