-- What the tank's weapons can do. They are judged by kind and numbers, never by name, so one that is
-- added to the rules is used like the rest.

local weapons = require("skills.weapons")

local arms = { loaded = weapons.loaded }

---A gun order takes effect after about this many seconds, at normal skill.
arms.REACTION = 0.35

-- For each kind that can be aimed: up to how many metres it nearly always hits.
local SURE_METRES = { shell = 17, bullet = 16, rocket = 22 }
-- The target moves, so a weapon is trusted to only this share of its range.
local RANGE_SHARE = 0.93

---How many rounds of a kind the tank has.
---@param tank Tank
---@param kind "shell"|"bullet"|"rocket"|"mine"
---@return integer
function arms.rounds(tank, kind)
  local weapon = arms.loaded(tank, kind)
  return weapon and tank.ammo[weapon.name] or 0
end

---A rough chance that a shot hits, from 0 to 1. It is 0 for a mine, and for a weapon that is empty.
---@param tank Tank
---@param weapon Weapon
---@param metres number
---@return number
function arms.chance(tank, weapon, metres)
  local sure = SURE_METRES[weapon.kind]
  if not sure or tank.ammo[weapon.name] == 0 or metres > weapon.range * RANGE_SHARE then
    return 0
  end
  return sure / math.max(sure, metres)
end

---What a direct hit would take, if it were ordered now.
---@param tank Tank
---@param weapon Weapon
---@return number
function arms.damage(tank, weapon)
  return weapon.damage * ((tank.boosts["double damage"] or 0) > arms.REACTION and 2 or 1)
end

---The damage that a weapon should do in a second.
---@param tank Tank
---@param weapon Weapon
---@param metres number
---@return number
function arms.damage_rate(tank, weapon, metres)
  return arms.chance(tank, weapon, metres) * arms.damage(tank, weapon) / weapon.reload
end

return arms
