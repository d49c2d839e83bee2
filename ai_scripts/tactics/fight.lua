local class_play = require("skills.class_play")
local foes = require("tactics.foes")
local footwork = require("tactics.footwork")
local harm = require("tactics.harm")
local manoeuvre = require("tactics.manoeuvre")
local node = require("lib.node")
local plane = require("tactics.plane")

local fight = {}

local mines = require("tactics.mines")
local CUT = 0
local SHELTER = 0
local RANGE = 7
local SLACK = 9
local RANGE_COST = 1
local SIGHT = 10
local DANGER = 16
local COVER = 0.3
local BEAM = 1.5
local FRAIL = 60
local AHEAD = 0.7

local function exposure(tank, path, options, prey, fear)
  local total = 0
  local frail = options.dodges and foes.own_toughness(tank) < FRAIL
  for _, foe in ipairs(foes.all(tank)) do
    local c = foe.contact
    if c.distance > 42 then break end
    local x, z = c.x + c.vx * AHEAD, c.z + c.vz * AHEAD
    local cost = 0
    if foe ~= prey and (options.avoids_crossfire or not prey) then
      cost = fear * DANGER * foe.threat * plane.ramp(plane.distance(path.x[7], path.z[7], x, z), 45, 10)
    end
    if frail and c.distance < 25 then
      cost = cost + BEAM * foe.attention * (13 - harm.across(path, 4, c.x + c.vx * 0.5, c.z + c.vz * 0.5))
    end
    if foe ~= prey and cost > 2 and options.takes_cover and not tank:line_of_sight(path.x[6], path.z[6], x, z) then
      cost = cost * COVER
    end
    if SHELTER > 0 and foe.closing > 0 and mines.shelters(tank, c, path.x[7], path.z[7]) then cost = cost - SHELTER end
    total = total + cost
  end
  return total
end

function fight.skirmish(options)
  local side = 1
  return node.action("skirmish", function(tank)
    local prey = foes.prey(tank)
    if not prey then return false end
    local c = prey.contact
    if options.plays_class and class_play.charge(tank, c) then return end
    if c.distance > RANGE + SLACK or not c.visible then
      local ahead = c.age == 0 and math.min(CUT, c.distance / 25) or 0
      local to_x, to_z = c.x + c.vx * ahead, c.z + c.vz * ahead
      if not (tank:can_reach(to_x, to_z) and tank:line_of_sight(c.x, c.z, to_x, to_z)) then to_x, to_z = c.x, c.z end
      if footwork.go(tank, to_x, to_z, options, prey) == "unreachable" then return false end
      return
    end
    local x, z = c.x + c.vx * AHEAD, c.z + c.vz * AHEAD
    if not manoeuvre.drive(tank, function(_, path)
      return harm.along(tank, path, options) + exposure(tank, path, options, prey, 1)
        + RANGE_COST * math.abs(plane.distance(path.x[6], path.z[6], x, z) - RANGE)
        + (tank:line_of_sight(path.x[5], path.z[5], x, z) and 0 or SIGHT)
    end) then
      for _ = 1, 2 do
        local east, south = plane.direction(plane.heading(tank.x - c.x, tank.z - c.z) + side * 55)
        x, z = c.x + east * RANGE, c.z + south * RANGE
        if tank:line_of_sight(x, z, c.x, c.z) and footwork.go(tank, x, z, options, prey) == "moving" then return end
        side = -side
      end
      footwork.go(tank, c.x, c.z, options, prey)
    end
  end)
end

local PULL = 0.8
function fight.run(options, stock)
  return node.action("run", function(tank)
    local box = stock.box(tank)
    if not manoeuvre.drive(tank, function(_, path)
      return harm.along(tank, path, options) + exposure(tank, path, options, nil, 2)
        + (box and PULL * plane.distance(path.x[8], path.z[8], box.x, box.z) or 0)
    end) then
      if not box or footwork.go(tank, box.x, box.z, options) == "unreachable" then return false end
    end
  end)
end

return fight
