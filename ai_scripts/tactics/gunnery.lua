-- Working the gun: every think it weighs each weapon against each enemy, and takes the best shot.
--
-- A shot is worth the damage that it should do, by the distance and the side that the enemy shows, and
-- more if it would be the last. A barrel beside an enemy is a target too.

local factory = require("lib.factory")
local foes = require("tactics.foes")
local node = require("lib.node")
local plane = require("tactics.plane")
local radio = require("tactics.radio")
local senses = require("skills.senses")
local switches = require("tactics.switches")
local weapons = require("skills.weapons")

local gunnery = {}

-- A gun order takes effect after about this many seconds, at normal skill.
local REACTION = 0.35
-- A shell is this much less likely to hit a tank that is crossing its line at full speed.
local CROSSING_SHARE = 0.3
-- A shot that should do less than this share of its weapon's damage is not worth its round.
local LEAST_SHARE = 0.12
-- Damage is worth up to this much more as an enemy's toughness falls between these.
local WEAK_WORTH = 2.5
local HEALTHY, DYING = 110, 20
-- What the worth is multiplied by for the present target, for the team's, and for each degree of turret travel.
local LOYALTY = 2
local TEAMWORK = 1.3
local DEGREE_SHARE = 0.002
-- A barrel is about this strong, and is shot within this many metres.
local BARREL_DAMAGE, BARREL_METRES = 75, 40

---@class Chance
---@field foe Foe
---@field weapon Weapon
---@field worth number
---@field barrel Prop?

---@param tank Tank
---@param foe Foe
---@return number
local function appeal(tank, foe)
  local enemy = foe.contact
  local travel = math.abs(plane.turn(tank.turret, tank.heading + enemy.bearing))
  return (1 + WEAK_WORTH * plane.ramp(foe.toughness, HEALTHY, DYING))
    * (1 - DEGREE_SHARE * travel)
    * (enemy.id == tank.memory.shoot_at and LOYALTY or 1)
    * (radio.is_called(tank, enemy.id) and TEAMWORK or 1)
end

---Whether the line of fire will be clear when an order takes effect. With the radar, that lets the tank
---open fire just as an enemy comes round a corner.
---@param tank Tank
---@param enemy Contact
---@return boolean
local function will_be_clear(tank, enemy)
  local x, z = enemy.x + enemy.vx * REACTION, enemy.z + enemy.vz * REACTION
  return tank:line_of_sight(tank.x + tank.vx * REACTION, tank.z + tank.vz * REACTION, x, z)
end

---@param tank Tank
---@param best Chance?
---@return Chance?
local function better_by_a_barrel(tank, best)
  local shell = switches.on.shoots_barrels and weapons.loaded(tank, "shell")
  for _, barrel in ipairs(shell and tank:props("barrel", BARREL_METRES) or {}) do
    ---@cast shell Weapon
    for _, foe in ipairs(barrel.distance > 1.5 * barrel.splash and foes.all(tank) or {}) do
      local enemy = foe.contact
      local share = 1 - plane.distance(barrel.x, barrel.z, enemy.x + enemy.vx, enemy.z + enemy.vz) / barrel.splash
      local worth = BARREL_DAMAGE * share / shell.reload * appeal(tank, foe)
      -- The line stops short, or the barrel itself would block it.
      local short = 1.5 / barrel.distance
      local x, z = barrel.x + (tank.x - barrel.x) * short, barrel.z + (tank.z - barrel.z) * short
      if worth > (best and best.worth or 10) and enemy.age == 0 and tank:line_of_sight(tank.x, tank.z, x, z) then
        best = { foe = foe, weapon = shell, worth = worth, barrel = barrel }
      end
    end
  end
  return best
end

---The best shot that there is now, if any is worth its round.
---@type fun(tank: Tank): Chance?
gunnery.best = senses.once_a_think(function(tank)
  local best
  for _, foe in ipairs(foes.all(tank)) do
    local enemy = foe.contact
    if enemy.age == 0 and not enemy.shielded and will_be_clear(tank, enemy) then
      local weakness = switches.on.flanks and enemy.visible and tank.sides[enemy.side] or 1
      local crossing = math.abs(enemy.vx * (enemy.z - tank.z) - enemy.vz * (enemy.x - tank.x)) / enemy.distance
      local ease = 1 - CROSSING_SHARE * plane.ramp(crossing, 0, tank.max_speed)
      for _, weapon in ipairs(tank.weapons) do
        local share = weapons.effect(tank, weapon, enemy.distance) * weakness * (weapon.kind == "shell" and ease or 1)
        local worth = share * weapons.damage_rate(tank, weapon) * appeal(tank, foe)
        if share >= LEAST_SHARE and worth > (best and best.worth or 0) then
          best = { foe = foe, weapon = weapon, worth = worth }
        end
      end
    end
  end
  return better_by_a_barrel(tank, best)
end)

---@param tank Tank
local function work_the_gun(tank)
  local chance = gunnery.best(tank)
  local foe = chance and chance.foe or foes.prey(tank)
  tank.memory.shoot_at = foe and foe.contact.id
  if chance and chance.barrel then
    tank:aim_at(chance.barrel.x, chance.barrel.z, chance.barrel.y)
  elseif foe then
    tank:aim_at_tank(foe.contact.id)
  else
    tank:aim_ahead()
  end
  local mine = switches.on.lays_mines and not tank.shielded and weapons.mine_for_pursuer(tank)
  local weapon = mine or chance and chance.weapon
  if weapon then
    tank:select_weapon(weapon.name)
    tank:fire()
  end
end

---Makes an action that works the gun. It never ends.
---@return Action
function gunnery.fire_at_will()
  return node.action("fire at will", function(tank)
    work_the_gun(tank)
    return "running"
  end)
end
factory.register("gunnery.fire_at_will()", gunnery.fire_at_will)

return gunnery
