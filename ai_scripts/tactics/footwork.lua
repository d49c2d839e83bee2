local foes = require("tactics.foes")
local harm = require("tactics.harm")
local hazards = require("tactics.hazards")
local manoeuvre = require("tactics.manoeuvre")
local plane = require("tactics.plane")

local footwork = {}
local MINE_BERTH = 3.5
local CROSSFIRE_METRES = 18
local CROSSFIRE_COST = 2.5
local ROUTE_ROUND = true
local PROGRESS = 0.6

function footwork.go(tank, x, z, options, prey)
  if harm.is_near(tank, options) and manoeuvre.drive(tank, function(_, path)
    return harm.along(tank, path, options) + PROGRESS * plane.distance(path.x[8], path.z[8], x, z)
  end) then
    return "moving"
  end
  if options.avoids_mines then
    for _, mine in ipairs(hazards.mines(tank)) do
      tank:avoid(mine.x, mine.z, MINE_BERTH, 20)
    end
  end
  if ROUTE_ROUND and options.avoids_crossfire and tank:distance_to(x, z) > 16 then
    for _, foe in ipairs(foes.all(tank)) do
      local c = foe.contact
      if foe ~= prey and c.distance < 45 and foe.toughness > foes.own_toughness(tank) - 20 and plane.distance(c.x, c.z, x, z) > CROSSFIRE_METRES then
        tank:avoid(c.x, c.z, CROSSFIRE_METRES, CROSSFIRE_COST)
      end
    end
  end
  return tank:go_to(x, z)
end

return footwork
