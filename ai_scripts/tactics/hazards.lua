-- The shots and mines that the tank can see.

local plane = require("tactics.plane")
local senses = require("skills.senses")

local hazards = {}

-- A mine that drops out of sight is remembered for this many seconds.
local MINE_MEMORY = 4
-- Only so many mines matter, and only within so many metres.
local MOST_MINES, MINE_METRES = 8, 30

---@class Mine
---@field x number
---@field z number
---@field seen_at number

---@type Mine[]
local mines = {}

---@type table<string, string>?
local kinds

---@param tank Tank
---@param shot Shot
---@return string
function hazards.kind(tank, shot)
  if not kinds then
    kinds = {}
    for _, weapon in ipairs(tank.weapons) do
      kinds[weapon.name] = weapon.kind
    end
  end
  return kinds[shot.weapon]
end

---@param tank Tank
---@param shot Shot
local function note_mine(tank, shot)
  for _, mine in ipairs(mines) do
    if plane.distance(mine.x, mine.z, shot.x, shot.z) < 1 then
      mine.x, mine.z, mine.seen_at = shot.x, shot.z, tank.time
      return
    end
  end
  if #mines < MOST_MINES then
    mines[#mines + 1] = { x = shot.x, z = shot.z, seen_at = tank.time }
  end
end

---The shells and rockets in flight. Bullets are left out: they are too fast to dodge.
---@type fun(tank: Tank): Shot[]
hazards.shots = senses.once_a_think(function(tank)
  for i = #mines, 1, -1 do
    if tank.time - mines[i].seen_at > MINE_MEMORY then
      table.remove(mines, i)
    end
  end
  local flying = {}
  for _, shot in ipairs(tank:shots()) do
    local kind = hazards.kind(tank, shot)
    if kind == "mine" then
      if shot.distance < MINE_METRES then
        note_mine(tank, shot)
      end
    elseif kind ~= "bullet" then
      flying[#flying + 1] = shot
    end
  end
  return flying
end)

---Other tanks' mines that are near, in sight or lately seen.
---@param tank Tank
---@return Mine[]
function hazards.mines(tank)
  hazards.shots(tank)
  return mines
end

---How near the straight line from the tank to a point passes to a mine.
---@param tank Tank
---@param x number
---@param z number
---@return number metres
function hazards.mine_gap(tank, x, z)
  local least = math.huge
  for _, mine in ipairs(hazards.mines(tank)) do
    local gap, share = plane.gap(mine.x - tank.x, mine.z - tank.z, x - tank.x, z - tank.z)
    -- A line that leads away from a mine is safe, however near it starts.
    if share > 0 and gap < least then
      least = gap
    end
  end
  return least
end

return hazards
