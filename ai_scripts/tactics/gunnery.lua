-- Which weapon to fire at the enemy that `tactics.sights` chose.
--
-- Only the last blow scores, and a heavy shot leaves the gun useless for a second or more. So the tank
-- wears an enemy down with bullets, and keeps the heavy shot for the moment when it will be the last.

local arms = require("tactics.arms")
local condition = require("lib.condition")
local factory = require("lib.factory")
local foes = require("tactics.foes")
local node = require("lib.node")
local senses = require("skills.senses")
local sights = require("tactics.sights")
local wounds = require("tactics.wounds")

local gunnery = {}

-- A shot that is less likely to hit than this is not worth its reload, unless it would be the last.
local LEAST_CHANCE = 0.38
local LEAST_FINISHING_CHANCE = 0.2
-- Rivals' bullets go on for this share of a shot's flight, and for no more than this many seconds of it.
local RIVAL_SHARE, LONGEST_FLIGHT = 0.8, 1.2
-- Rivals stop short to finish with a rocket, so they do only this share of the work for a weaker shot.
local STOP_SHORT = 0.3
-- A reload counts for this share of its length even when the shot hits, for the next enemy's sake.
local RELOAD_SHARE = 0.1
-- Beyond this many metres it tries to finish an enemy only with nobody within the second, and keeps its last rockets.
local LONG_SHOT_METRES, QUIET_METRES, KEPT_ROCKETS = 42, 35, 2
-- With nobody within this many metres, there is time to reload a heavy weapon before the fight.
local ALONE_METRES = 45
-- Beyond this many metres it keeps this many bullets back.
local SPRAY_METRES, KEPT_BULLETS = 31, 20

---@param tank Tank
---@return number
local function metres_to_nearest(tank)
  return foes.all(tank)[1].contact.distance
end

---The toughness that an enemy will have left when a shot that is ordered now lands.
---@param tank Tank
---@param foe Foe
---@param weapon Weapon
---@return number
local function left_on_landing(tank, foe, weapon)
  local own, others = wounds.rates(foe.contact)
  local flight = math.min(LONGEST_FLIGHT, foe.contact.distance / weapon.speed)
  local rocket = weapon.kind ~= "rocket" and arms.loaded(tank, "rocket")
  if rocket and foe.toughness > (weapon.damage + rocket.damage) / 2 then
    others = others * STOP_SHORT
  end
  return foe.toughness - (own + others) * arms.REACTION - others * RIVAL_SHARE * flight
end

---@param tank Tank
---@param mark Mark
---@param weapon Weapon
---@return boolean
local function may_finish_with(tank, mark, weapon)
  local is_kept = weapon.kind == "rocket" and tank.ammo[weapon.name] <= KEPT_ROCKETS
  return (mark.is_clear or weapon.kind == "bullet")
    and (mark.foe.contact.distance < LONG_SHOT_METRES or metres_to_nearest(tank) > QUIET_METRES and not is_kept)
    and left_on_landing(tank, mark.foe, weapon) <= arms.damage(tank, weapon)
end

---Of the weapons that would destroy the mark with one hit, the one that would do it soonest.
---@type fun(tank: Tank): Weapon?
local finisher = senses.once_a_think(function(tank)
  local mark, best, least = sights.mark(tank), nil, math.huge
  if not mark then
    return nil
  end
  local metres = mark.foe.contact.distance
  for _, weapon in ipairs(tank.weapons) do
    local chance = arms.chance(tank, weapon, metres)
    if chance >= LEAST_FINISHING_CHANCE and may_finish_with(tank, mark, weapon) then
      local seconds = metres / weapon.speed + (1 / chance - 1 + RELOAD_SHARE) * weapon.reload
      if seconds < least then
        best, least = weapon, seconds
      end
    end
  end
  return best
end)

---@param tank Tank
---@param mark Mark
---@return Weapon?
local function to_wear_down(tank, mark)
  local metres = mark.foe.contact.distance
  local weapon = arms.loaded(tank, "bullet")
  local has_bullets = weapon and (metres < SPRAY_METRES or tank.ammo[weapon.name] > KEPT_BULLETS)
  if not has_bullets or metres_to_nearest(tank) > ALONE_METRES then
    weapon = mark.is_clear and (arms.loaded(tank, "shell") or arms.loaded(tank, "rocket")) or nil
  end
  return weapon and arms.chance(tank, weapon, metres) >= LEAST_CHANCE and weapon or nil
end

---@param tank Tank
---@param weapon Weapon?
local function shoot(tank, weapon)
  sights.aim(tank)
  if weapon then
    tank:select_weapon(weapon.name)
    tank:fire()
  end
end

gunnery.can_finish = condition("one hit would destroy an enemy", function(tank)
  local weapon = finisher(tank)
  return weapon ~= nil, weapon and weapon.name
end)

---Makes an action that fires the last shot. It never ends.
---@return Action
function gunnery.finish_off()
  return node.action("fire the last shot", function(tank)
    shoot(tank, finisher(tank))
    return "running"
  end)
end
factory.register("gunnery.finish_off()", gunnery.finish_off)

---Makes an action that keeps the gun on an enemy, and fires when that is worth it. It never ends.
---@return Action
function gunnery.wear_down()
  return node.action("fire at will", function(tank)
    local mark = sights.mark(tank)
    shoot(tank, mark and to_wear_down(tank, mark))
    return "running"
  end)
end
factory.register("gunnery.wear_down()", gunnery.wear_down)

return gunnery
