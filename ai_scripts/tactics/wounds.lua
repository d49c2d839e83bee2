-- How fast each enemy is bleeding, and how much of that is this tank's own work.
--
--   local own, others = wounds.rates(enemy)
--
-- The difference decides when to fire the last shot. Our own bullets stop when that shot leaves the
-- gun, but a rival's go on for the whole of its flight. Call `watch` on every think.

local arms = require("tactics.arms")
local senses = require("skills.senses")

local wounds = {}

local THINKS_A_SECOND = 10
-- Each think moves a rate this share of the way to what it saw.
local SMOOTHING = 0.25
-- A loss of this much in one think is a blast, which says nothing about the next moment.
local BLAST = 15
-- An enemy that was out of sight for this many seconds starts afresh.
local GAP_SECONDS = 0.35
-- Less damage a second than this is noise.
local NOISE = 5

---@class Wound
---@field toughness number
---@field seen_at number
---@field rate number The damage that it takes from bullets in a second.

---@type table<integer, Wound>
local watched = {}

-- Whom the gun was last on, the damage a second that it should be doing, and the bullets left then.
local victim, own_rate, bullets = nil, 0, 0

---@param tank Tank
---@param enemy Contact
local function watch_enemy(tank, enemy)
  local wound = watched[enemy.id] or { toughness = 0, seen_at = -math.huge, rate = 0 }
  local toughness = senses.toughness(tank, enemy)
  local lost = wound.toughness - toughness
  if tank.time - wound.seen_at > GAP_SECONDS then
    wound.rate = 0
  elseif lost >= 0 and lost < BLAST then
    wound.rate = wound.rate + SMOOTHING * (lost * THINKS_A_SECOND - wound.rate)
  end
  watched[enemy.id], wound.toughness, wound.seen_at = wound, toughness, tank.time
end

---@param tank Tank
local function watch_own_gun(tank)
  if victim ~= tank.memory.shoot_at then
    victim, own_rate = tank.memory.shoot_at, 0
  end
  local gun, enemy = arms.loaded(tank, "bullet"), senses.enemy(tank, victim)
  local left = gun and tank.ammo[gun.name] or 0
  local rate = gun and enemy and left < bullets and arms.damage_rate(tank, gun, enemy.distance) or 0
  own_rate, bullets = own_rate + SMOOTHING * (rate - own_rate), left
end

---@param tank Tank
function wounds.watch(tank)
  for _, enemy in ipairs(senses.enemies(tank)) do
    if enemy.visible then
      watch_enemy(tank, enemy)
    end
  end
  watch_own_gun(tank)
end

---The damage that an enemy takes in a second from this tank's bullets, and from everyone else's.
---@param enemy Contact
---@return number own
---@return number others
function wounds.rates(enemy)
  local rate = enemy.visible and watched[enemy.id].rate or 0
  local own = enemy.id == victim and math.min(own_rate, rate + NOISE) or 0
  return own, rate - own > NOISE and rate - own or 0
end

return wounds
