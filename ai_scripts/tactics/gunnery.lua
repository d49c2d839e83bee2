local foes = require("tactics.foes")
local forecast = require("skills.forecast")
local mines = require("tactics.mines")
local node = require("lib.node")
local plane = require("tactics.plane")
local traffic = require("tactics.traffic")
local weapons = require("skills.weapons")

local gunnery = {}

local REACTION = 0.35
local SHELL_SURE = 17
local BULLET_SURE = 16
local ROCKET_SURE = 22
local LEAST_CHANCE = 0.38
local FINISH_CHANCE = 0.25
local FINISH_LEAD = 0.25
local FLIGHT_SHARE = 0.4
local MOST_RATE = 28
local FINISH_TO = 42
local ALONE = 48
local IDLE = 15
local LOYALTY = 0.9
local ATTACKER = 0.15
local TOUGH_BIAS = 10
local RANGE_BIAS = 18
local SLEW = 0.15
local RANGE_POWER = 1.3
local SHELL_FROM = 45
local SHELL_ABOVE = 65
local SAVE_BULLETS = 20
local NO_MINE = 55
local LOCK = 0.15
local AIMED_MINES = true
local KEEP_SHIELD = 60

local function chance(tank, weapon, c)
  if weapon.kind == "mine" or tank.ammo[weapon.name] == 0 or c.distance > weapon.range * 0.93 then
    return 0
  end
  return math.min(1, (weapon.kind == "bullet" and BULLET_SURE or weapon.kind == "shell" and SHELL_SURE or ROCKET_SURE) / math.max(1, c.distance))
end

local function will_be_clear(tank, c)
  local t = REACTION + math.min(0.3, c.distance / 80)
  return tank:line_of_sight(tank.x + tank.vx * REACTION, tank.z + tank.vz * REACTION, c.x + c.vx * t, c.z + c.vz * t)
end

local function pick(tank)
  local best, least, best_clear = nil, math.huge, false
  for _, foe in ipairs(foes.all(tank)) do
    local c = foe.contact
    local slew = math.abs(plane.turn(tank.turret, tank.heading + c.bearing))
    local effort = ((foe.toughness + TOUGH_BIAS) * math.max(1, math.max(0, c.distance - 0.5 * foe.closing) / RANGE_BIAS) ^ RANGE_POWER + SLEW * slew) * (1 - ATTACKER * foe.attention)
      * (c.id == tank.memory.shoot_at and LOYALTY or 1) * (c.distance > 34 and foe.toughness > 40 and 2 or 1)
    if effort < least and c.age == 0 and not c.shielded then
      local clear = will_be_clear(tank, c)
      effort = effort * (clear and 1 or 2)
      if effort < least and (clear or c.visible) then
        best, least, best_clear = foe, effort, clear
      end
    end
  end
  tank.memory.shoot_at = best and best.contact.id
  return best, best_clear
end

local function choose(tank, foe, clear)
  local c = foe.contact
  local power = (tank.boosts["double damage"] or 0) > 0.5 and 2 or 1
  local rate = math.min(MOST_RATE * power, forecast.damage_rate(tank, c))
  local nearest = foes.all(tank)[1].contact.distance
  local finisher, soonest = nil, math.huge
  local best, most = nil, 0
  for _, weapon in ipairs(tank.weapons) do
    local p = chance(tank, weapon, c)
    if p > 0 and (clear or weapon.kind == "bullet") then
      local flight = c.distance / weapon.speed
      local left = foe.toughness - rate * (FINISH_LEAD + FLIGHT_SHARE * flight)
      local seconds = flight + (1 / p - 1 + LOCK) * weapon.reload
      if p >= FINISH_CHANCE and (c.distance < FINISH_TO or nearest > 35) and left <= weapon.damage * power and seconds < soonest then
        finisher, soonest = weapon, seconds
      end
      local dps = p * weapon.damage / weapon.reload / (c.distance < weapon.splash + 1 and 2 or 1)
      local fits = weapon.kind == "bullet" and (c.distance < 31 or foe.toughness < 60 or tank.ammo[weapon.name] > SAVE_BULLETS) or weapon.kind == "shell" and nearest > SHELL_FROM and foe.toughness > SHELL_ABOVE or tank.ammo["machine gun"] == 0 and (weapon.kind == "shell" or tank.ammo.cannon == 0)
        or nearest > ALONE and (weapon.kind == "shell" or tank.ammo[weapon.name] > 3)
      if weapon.kind == "shell" and c.distance > SHELL_FROM then dps = dps * 1.4 end
      if fits and p >= LEAST_CHANCE and dps > most then
        best, most = weapon, dps
      end
    end
  end
  return finisher or best, finisher ~= nil
end

function gunnery.new(options)
  return node.action("work the gun", function(tank)
    traffic.watch(tank)
    mines.laid(tank)
    local foe, clear = pick(tank)
    local watched = foe or foes.all(tank)[1]
    if watched then tank:aim_at_tank(watched.contact.id) else tank:aim_ahead() end
    local weapon, finishing
    if foe then
      weapon, finishing = choose(tank, foe, clear)
    end
    local mine = options.lays_mines and not finishing and not tank.shielded and not (foe and foe.toughness < NO_MINE and foe.contact.distance < 35) and weapons.mine(tank)
    if mine and mines.is_wanted(tank, mine, not foe or foe.contact.distance > IDLE) then
      weapon = mine
    end
    if tank.shielded and not finishing and foe and foe.contact.distance > KEEP_SHIELD then weapon = nil end
    if weapon then
      tank:select_weapon(weapon.name)
      tank:fire()
    end
  end)
end

return gunnery
