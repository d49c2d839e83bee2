local boxes = require("skills.boxes")
local foes = require("tactics.foes")
local footwork = require("tactics.footwork")
local hazards = require("tactics.hazards")
local node = require("lib.node")
local plane = require("tactics.plane")
local senses = require("skills.senses")

local supplies = {}

local SURVEY_SECONDS = 0.5
local BOX = 50
local LIFE = 1.2
local ARMOUR = 1.3
local AMMO = 40
local BOOST = 1.3
local HALVING = 13
local RISK = 1.5
local LOST_RACE = 0.3
local LOYALTY = 1.25
local HIDDEN = 1.15
local TURN = 15
local TIMERS = true
local WAIT = 1.3
local BOOSTS = { ["double damage"] = 100, ["rapid fire"] = 80, shield = 70, repair = 50, cloak = 50, speed = 25 }

local function worth(tank, kind)
  if kind == "life" then
    return LIFE * math.min(BOX, tank.max_life - tank.life) * (1 + plane.ramp(tank.life + tank.armour, 70, 20))
  elseif kind == "armour" then
    return ARMOUR * math.min(BOX, tank.max_armour - tank.armour)
  elseif kind == "ammo" then
    return AMMO * (0.4 * plane.ramp(tank.ammo.mine, 6, 4) + 0.6 * plane.ramp(tank.ammo.rocket, 3, 0) + plane.ramp(tank.ammo["machine gun"], 50, 10)) + 100 * plane.ramp(senses.ammo(tank), 0.12, 0)
  end
  return BOOST * (BOOSTS[kind] or 30)
end

local taken_at, respawn = {}, {}
local function stock(tank)
  local list, present = tank:bonuses(), {}
  for _, box in ipairs(list) do
    present[box.id] = true
    if taken_at[box.id] and tank.time > 1 then
      respawn[box.kind] = math.min(respawn[box.kind] or math.huge, math.max(8, tank.time - taken_at[box.id]))
    end
    taken_at[box.id] = nil
  end
  for _, spot in ipairs(senses.spots(tank)) do
    if not present[spot.id] then
      taken_at[spot.id] = not (boxes.just_took(tank, spot.kind) and tank:distance_to(spot.x, spot.z) < 6) and taken_at[spot.id] or tank.time
      local wait = respawn[spot.kind] and taken_at[spot.id] + respawn[spot.kind] - tank.time
      if TIMERS and wait and wait < 6 and wait > -1 then
        list[#list + 1] = { id = spot.id, kind = spot.kind, x = spot.x, z = spot.z, distance = tank:distance_to(spot.x, spot.z), wait = math.max(0, wait) }
      end
    end
  end
  return list
end

local function appeal(tank, box, value, options)
  local metres = box.distance + TURN * math.abs(tank:bearing_to(box.x, box.z)) / 180
  local danger = 0
  local own = foes.own_toughness(tank)
  for _, foe in ipairs(foes.all(tank)) do
    local c = foe.contact
    local theirs = plane.distance(c.x, c.z, box.x, box.z)
    if theirs < box.distance - 3 and (box.wait or 0) * tank.max_speed < box.distance and theirs < 35 and (box.x - c.x) * c.vx + (box.z - c.z) * c.vz > 3 * theirs then
      value = value * LOST_RACE
    end
    if options.retreats then
      local gap = plane.gap(c.x - tank.x, c.z - tank.z, box.x - tank.x, box.z - tank.z)
      danger = danger + (foes.force(gap) - foes.force(c.distance)) * plane.ramp(foe.toughness - own, -30, 40)
    end
  end
  if options.avoids_mines then
    for _, mine in ipairs(hazards.mines(tank)) do
      if plane.distance(mine.x, mine.z, box.x, box.z) < 2.5 then return 0 end
    end
  end
  if not tank:line_of_sight(tank.x, tank.z, box.x, box.z) then
    local g = tank:ground(box.x, box.z)
    metres = metres * HIDDEN + (g and 3 * math.abs(g.height - tank.y + 1) or 0)
  end
  metres = metres + WAIT * math.max(0, (box.wait or 0) * tank.max_speed - metres)
  return value / (1 + metres / HALVING) / (1 + RISK * danger)
end

function supplies.new(options)
  local best, most, due = nil, 0, 0
  local survey = senses.once_a_think(function(tank)
    if node.reached(tank, due) or boxes.just_took(tank) then
      local last = best and best.id
      best, most, due = nil, 0, tank.time + SURVEY_SECONDS
      for _, box in ipairs(stock(tank)) do
        local value = worth(tank, box.kind) * (box.id == last and LOYALTY or 1)
        if value / (1 + box.distance / HALVING) > most then
          value = appeal(tank, box, value, options)
          if value > most and tank:can_reach(box.x, box.z) then
            best, most = box, value
          end
        end
      end
    end
    return best
  end)
  return {
    box = survey,
    appeal = function(tank) survey(tank) return most end,
    fetch = function()
      return node.action("fetch", function(tank)
        local box = survey(tank)
        if not box or footwork.go(tank, box.x, box.z, options) == "unreachable" then return false end
      end)
    end,
  }
end

return supplies
