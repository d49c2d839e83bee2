local foes = require("tactics.foes")
local plane = require("tactics.plane")
local senses = require("skills.senses")
local traffic = require("tactics.traffic")

local mines = {}
local REACTION, TOSS = 0.37, 2.9
local GAP = 2
local FAR = 0
local NEAR = 9
local BUSY = 1.6
local DOOMED = 45

local MELEE = 0
local DOOMED_FIRE = 0.3
local SPOT = 3
local laid, stock = {}, 0
mines.laid = senses.once_a_think(function(tank)
  local now = tank.ammo.mine
  if now < stock and tank.reloading > 0.4 then
    local east, south = plane.direction(tank.heading)
    laid[#laid + 1] = { x = tank.x - tank.vx * 0.05 - east * TOSS, z = tank.z - tank.vz * 0.05 - south * TOSS, time = tank.time }
  end
  stock = now
  for i = #laid, 1, -1 do
    local m = laid[i]
    local gone = tank.time - m.time > 30
    for _, foe in ipairs(foes.all(tank)) do
      gone = gone or tank.time - m.time > 0.8 and plane.distance(m.x, m.z, foe.contact.x, foe.contact.z) < 3.3
    end
    if gone then table.remove(laid, i) end
  end
  return laid
end)

function mines.shelters(tank, c, x, z)
  for _, m in ipairs(mines.laid(tank)) do
    local gap, share = plane.gap(m.x - c.x, m.z - c.z, x - c.x, z - c.z)
    if gap < 2.3 and share > 0 and share < 0.8 then return true end
  end
  return false
end

function mines.is_wanted(tank, mine, idle)
  local east, south = plane.direction(tank.heading)
  local x, z = tank.x + tank.vx * REACTION - east * TOSS, tank.z + tank.vz * REACTION - south * TOSS
  local foe = foes.all(tank)[1]
  if foe and foe.contact.distance < MELEE and tank.speed > 5 and foe.closing > 0 and math.abs(foe.contact.bearing) > 100 then return true end
  if tank.life + tank.armour < DOOMED and foes.fire(tank) > DOOMED_FIRE then return true end
  if not idle then return false end
  if tank.ammo[mine.name] > 4 or traffic.at(x, z) > BUSY then return true end
  for _, spot in ipairs(senses.spots(tank)) do
    if (x - spot.x) ^ 2 + (z - spot.z) ^ 2 < SPOT ^ 2 then return true end
  end
  return false
end
return mines
