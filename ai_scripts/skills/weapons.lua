-- Choosing a weapon.
--
--   local weapon = weapons.best_against(tank, enemy)
--
-- Each weapon has a distance at which it is best, and ammo is scarce, so a poor shot is not taken.
-- Weapons are judged by their kind and their numbers, never by name, so one that is added to the
-- rules is used like the rest.

local exports = require("lib.exports")
local senses = require("skills.senses")

local weapons = {}

-- For each kind that can be aimed: up to how many metres it nearly always hits.
local SURE_METRES = { shell = 22, bullet = 20, rocket = 45 }
-- A shot that should do less than this share of its whole damage is not worth its round, unless it would be the last.
local LEAST_EFFECT = 0.45
local LEAST_FINISHING_EFFECT = 0.3
-- A tank that is slower than this fires braced shots.
local BRACED_BELOW = 2.5
-- An enemy that is no tougher than this is nearly finished.
local NEARLY_FINISHED = 35
-- A mine is dropped at this speed, for an enemy within this many metres and this many degrees of dead astern.
local MINE_SPEED, MINE_METRES, MINE_DEGREES = 4, 20, 35

---The share of its damage that a weapon does at a distance.
---@param weapon Weapon
---@param metres number
---@return number
function weapons.strength(weapon, metres)
  local share = 1
  if metres < weapon.best_from then
    share = metres / weapon.best_from
  elseif metres > weapon.best_to then
    share = math.max(0, 2 - metres / weapon.best_to)
  end
  return weapon.weakest + (1 - weapon.weakest) * share
end

---Its strength, times a rough chance that it hits. It is 0 for a mine, and for a weapon that is empty.
---@param tank Tank
---@param weapon Weapon
---@param metres number
---@return number
function weapons.effect(tank, weapon, metres)
  local sure = SURE_METRES[weapon.kind]
  if not sure or tank.ammo[weapon.name] == 0 or metres > weapon.range then
    return 0
  end
  return weapons.strength(weapon, metres) * sure / math.max(sure, metres)
end

---The damage that a weapon does in a second if every shot hits, from the tank as it is moving now.
---@param tank Tank
---@param weapon Weapon
---@return number
function weapons.damage_rate(tank, weapon)
  return weapon.damage / weapon.reload * (math.abs(tank.speed) < BRACED_BELOW and 1 + weapon.braced or 1)
end

---The loaded weapon that would do an enemy the most damage a second. Nothing if it is better to wait.
---@param tank Tank
---@param enemy Contact
---@param long_shots? boolean Whether to fire even a poor shot.
---@return Weapon?
function weapons.best_against(tank, enemy, long_shots)
  local least = weapons.can_soon_finish(tank, enemy) and LEAST_FINISHING_EFFECT or LEAST_EFFECT
  local best, most = nil, 0
  for _, weapon in ipairs(tank.weapons) do
    local effect = weapons.effect(tank, weapon, enemy.distance)
    -- A blast that would reach the tank itself is worth half as much.
    if effect > 0 and (long_shots or effect >= least) then
      local rate = effect * weapons.damage_rate(tank, weapon) / (enemy.distance < 2 * weapon.splash and 2 or 1)
      if rate > most then
        best, most = weapon, rate
      end
    end
  end
  return best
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

---A mine, if the tank has one and is running from an enemy close behind it.
---@param tank Tank
---@return Weapon?
function weapons.mine_for_pursuer(tank)
  local enemy = senses.nearest_enemy(tank)
  local pursued = enemy and enemy.distance <= MINE_METRES and math.abs(enemy.bearing) >= 180 - MINE_DEGREES
  return pursued and tank.speed > MINE_SPEED and weapons.mine(tank) or nil
end

return exports.watch("skills.weapons", weapons)
