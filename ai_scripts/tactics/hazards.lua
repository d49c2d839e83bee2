-- The shots and mines that the tank can see.

local plane = require("tactics.plane")
local senses = require("skills.senses")
local switches = require("tactics.switches")

local hazards = {}

-- A mine that drops out of sight is remembered for this many seconds.
local MINE_MEMORY = 4
-- Only so many mines matter, and only within so many metres.
local MOST_MINES, MINE_METRES = 8, 30
-- Two sightings within this many metres are of one mine.
local SAME_MINE = 1
-- A shell that will pass within this many metres in the next second is a danger.
local SHELL_METRES = 5
-- A rocket is after the tank if it points within this many degrees of it, and more the nearer it is.
local ROCKET_DEGREES, ROCKET_DEGREE_METRES = 8, 200

---@class Mine
---@field x number
---@field z number
---@field seen_at number

---@type Mine[]
local mines = {}

---@type table<string, string>?
local kinds

---The kind of weapon that fired a shot.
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
    if plane.distance(mine.x, mine.z, shot.x, shot.z) < SAME_MINE then
      mine.x, mine.z, mine.seen_at = shot.x, shot.z, tank.time
      return
    end
  end
  if #mines < MOST_MINES then
    mines[#mines + 1] = { x = shot.x, z = shot.z, seen_at = tank.time }
  end
end

---@param tank Tank
local function forget_old_mines(tank)
  for i = #mines, 1, -1 do
    if tank.time - mines[i].seen_at > MINE_MEMORY then
      table.remove(mines, i)
    end
  end
end

---Bullets never count: they are too fast to dodge.
---@param tank Tank
---@param shot Shot
---@param kind string
---@return boolean
local function is_incoming(tank, shot, kind)
  local east, south = tank.x - shot.x, tank.z - shot.z
  if kind == "rocket" then
    local off = plane.turn(plane.heading(shot.vx, shot.vz), plane.heading(east, south))
    return math.abs(off) < ROCKET_DEGREES + ROCKET_DEGREE_METRES / math.max(SHELL_METRES, shot.distance)
  elseif kind == "shell" then
    local gap, share = plane.gap(east, south, shot.vx - tank.vx, shot.vz - tank.vz)
    return gap < SHELL_METRES and share > 0
  end
  return false
end

---The nearest shell or rocket that is coming at the tank. Looking for it also brings the mines up to date.
---@type fun(tank: Tank): Shot?
hazards.incoming = senses.once_a_think(function(tank)
  forget_old_mines(tank)
  for _, mine in ipairs(switches.on.avoids_mines and tank:own_mines() or {}) do
    note_mine(tank, mine)
  end
  local incoming
  for _, shot in ipairs(tank:shots()) do
    local kind = hazards.kind(tank, shot)
    if kind == "mine" and shot.distance < MINE_METRES and switches.on.avoids_mines then
      note_mine(tank, shot)
    elseif not incoming and switches.on.dodges and is_incoming(tank, shot, kind) then
      incoming = shot
    end
  end
  return incoming
end)

---The tank's own mines, and others that are near and in sight or lately seen.
---@param tank Tank
---@return Mine[]
function hazards.mines(tank)
  hazards.incoming(tank)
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
