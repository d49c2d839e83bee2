-- Choosing a weapon.
--
--   local weapon = weapons.best_against(tank, enemy)
--
-- Weapons are judged by their kind and their numbers, never by name, so one that is added to the
-- rules is used like the rest.

local senses = require("skills.senses")

local weapons = {}

-- For each kind that can be aimed: up to how many metres it nearly always hits.
local SURE_METRES = { shell = 20, bullet = 14, rocket = 30 }
-- A shot that is less likely to hit than this is not worth its ammo.
local LEAST_CHANCE = 0.3
-- A mine is dropped for an enemy within this many metres, and this many degrees of dead astern.
local MINE_METRES = 10
local MINE_DEGREES = 40

---A rough chance that a shot hits, from 0 to 1.
---@param weapon Weapon
---@param distance number
---@return number
local function hit_chance(weapon, distance)
  local sure = SURE_METRES[weapon.kind]
  if not sure or distance > weapon.range then
    return 0
  end
  return math.min(1, sure / math.max(1, distance))
end

---The loaded weapon that would do an enemy the most damage a second. Nothing if none is worth firing.
---@param tank Tank
---@param enemy Contact
---@return Weapon?
function weapons.best_against(tank, enemy)
  local best, most = nil, 0
  local toughness = senses.toughness(tank, enemy)
  for _, weapon in ipairs(tank.weapons) do
    local chance = hit_chance(weapon, enemy.distance)
    if chance >= LEAST_CHANCE and tank.ammo[weapon.name] > 0 then
      -- The reload after the last shot costs nothing, which favours a heavy blow to finish with.
      local shots = math.max(1, math.ceil(toughness / weapon.damage))
      local seconds = (shots / chance - 1) * weapon.reload + enemy.distance / weapon.speed
      local rate = 1 / seconds
      if enemy.distance < weapon.splash then
        rate = rate / 2
      end
      if rate > most then
        best, most = weapon, rate
      end
    end
  end
  return best
end

---A mine, if the tank has one and an enemy is close behind it.
---@param tank Tank
---@return Weapon?
function weapons.mine_for_pursuer(tank)
  local enemy = senses.nearest_enemy(tank)
  if not enemy or enemy.distance > MINE_METRES or math.abs(enemy.bearing) < 180 - MINE_DEGREES then
    return nil
  end
  for _, weapon in ipairs(tank.weapons) do
    if weapon.kind == "mine" and tank.ammo[weapon.name] > 0 then
      return weapon
    end
  end
  return nil
end

return weapons
