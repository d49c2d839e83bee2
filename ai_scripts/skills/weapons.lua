-- Choosing a weapon.
--
--   local weapon = weapons.best_against(tank, enemy)
--
-- Only the last blow scores. So a tank wears its enemy down at the best rate that it can, and changes
-- to a heavy shot the moment that one will be enough. Weapons are judged by their kind and their
-- numbers, never by name, so one that is added to the rules is used like the rest.

local exports = require("lib.exports")
local forecast = require("skills.forecast")
local senses = require("skills.senses")

local weapons = {}

-- For each kind that can be aimed: up to how many metres it nearly always hits.
local SURE_METRES = { shell = 20, bullet = 19, rocket = 22 }
-- A shot that is less likely to hit than this is not worth its reload, unless it would be the last.
local LEAST_CHANCE = 0.55
local LEAST_FINISHING_CHANCE = 0.25
-- An enemy goes on taking damage for about this many seconds while the gunner reacts,
local REACTION_SECONDS = 0.25
-- and at this share of the rate during the shot's flight, when our own fire has stopped.
local FLIGHT_SHARE = 0.4
-- An enemy that is no tougher than this is nearly finished.
local NEARLY_FINISHED = 50
-- One that will take more damage than this during a reload is under fire.
local UNDER_FIRE = 5
-- A mine is dropped for an enemy within this many metres, and this many degrees of dead astern.
local MINE_METRES = 25
local MINE_DEGREES = 35

---A rough chance that a shot hits, from 0 to 1. It is 0 for a weapon that is empty.
---@param tank Tank
---@param weapon Weapon
---@param enemy Contact
---@return number
local function hit_chance(tank, weapon, enemy)
  local sure = SURE_METRES[weapon.kind]
  if not sure or tank.ammo[weapon.name] == 0 or enemy.distance > weapon.range then
    return 0
  end
  return math.min(1, sure / math.max(1, enemy.distance))
end

---Of the weapons that would destroy an enemy with one hit, the one that would do it soonest.
---@param tank Tank
---@param enemy Contact
---@return Weapon?
local function to_finish(tank, enemy)
  local best, least = nil, math.huge
  local toughness, damage_rate = senses.toughness(tank, enemy), forecast.damage_rate(tank, enemy)
  for _, weapon in ipairs(tank.weapons) do
    local chance = hit_chance(tank, weapon, enemy)
    if chance >= LEAST_FINISHING_CHANCE then
      local flight = enemy.distance / weapon.speed
      local seconds = flight + (1 / chance - 1) * weapon.reload
      local left = toughness - damage_rate * (REACTION_SECONDS + FLIGHT_SHARE * flight)
      if left <= weapon.damage and seconds < least then
        best, least = weapon, seconds
      end
    end
  end
  return best
end

---Whether the gun would still be reloading while somebody else finished an enemy off.
---@param weapon Weapon
---@param toughness number
---@param damage_rate number
---@return boolean
local function would_miss_the_kill(weapon, toughness, damage_rate)
  local damage = damage_rate * weapon.reload
  return damage > UNDER_FIRE and toughness - damage < NEARLY_FINISHED
end

---The weapon that would do an enemy the most damage a second.
---@param tank Tank
---@param enemy Contact
---@param least_chance number
---@return Weapon?
local function to_wear_down(tank, enemy, least_chance)
  local best, most = nil, 0
  local toughness, damage_rate = senses.toughness(tank, enemy), forecast.damage_rate(tank, enemy)
  for _, weapon in ipairs(tank.weapons) do
    local chance = hit_chance(tank, weapon, enemy)
    -- A blast that would reach the tank itself is worth half as much.
    local rate = chance * weapon.damage / weapon.reload / (enemy.distance < weapon.splash and 2 or 1)
    if chance >= least_chance and rate > most and not would_miss_the_kill(weapon, toughness, damage_rate) then
      best, most = weapon, rate
    end
  end
  return best
end

---The loaded weapon to fire at an enemy now. Nothing if it is better to wait.
---@param tank Tank
---@param enemy Contact
---@param long_shots? boolean Whether to fire even when a hit is unlikely.
---@return Weapon?
function weapons.best_against(tank, enemy, long_shots)
  return to_finish(tank, enemy) or to_wear_down(tank, enemy, long_shots and 0 or LEAST_CHANCE)
end

---Whether an enemy is so weak that the gun should attend to nothing else.
---@param tank Tank
---@param enemy Contact
---@return boolean
function weapons.can_soon_finish(tank, enemy)
  return senses.toughness(tank, enemy) < NEARLY_FINISHED
end

---The first weapon of a kind that has ammo.
---@param tank Tank
---@param kind "shell"|"bullet"|"rocket"|"mine"
---@return Weapon?
function weapons.loaded(tank, kind)
  for _, weapon in ipairs(tank.weapons) do
    if weapon.kind == kind and tank.ammo[weapon.name] > 0 then
      return weapon
    end
  end
  return nil
end

---A mine, if the tank has one.
---@param tank Tank
---@return Weapon?
function weapons.mine(tank)
  return weapons.loaded(tank, "mine")
end

---A mine, if the tank has one and an enemy is close behind it.
---@param tank Tank
---@return Weapon?
function weapons.mine_for_pursuer(tank)
  local enemy = senses.nearest_enemy(tank)
  local pursued = enemy and enemy.distance <= MINE_METRES and math.abs(enemy.bearing) >= 180 - MINE_DEGREES
  return pursued and weapons.mine(tank) or nil
end

return exports.watch("skills.weapons", weapons)
