-- Whom to fight. A tank remembers two enemies, by id:
--
--   tank.memory.follow    the one that it hunts, which `target.select` chooses
--   tank.memory.shoot_at  the one that its gun is on, which may be any enemy in sight
--
-- Both outlast every state and rule, so a tank that breaks off to fetch a box comes back to finish
-- the same enemy. Being in `tank.memory`, they show in the inspector and outlive a reload.

local class_play = require("skills.class_play")
local condition = require("lib.condition")
local exports = require("lib.exports")
local factory = require("lib.factory")
local given = require("skills.given")
local node = require("lib.node")
local senses = require("skills.senses")
local wording = require("lib.wording")

local target = {}

-- An enemy is rated by the seconds that it would take to destroy, at about this much damage a second.
local DAMAGE_RATE = 15
-- What each metre of distance adds, in seconds: for the drive there, and for the shots that miss.
local SECONDS_PER_METRE = 0.25
-- What being out of sight adds, and what a spawn shield does.
local HIDDEN_SECONDS = 2
local SHIELDED_SECONDS = 3
-- Another enemy must be this many seconds quicker to destroy before the tank changes its mind.
local LOYALTY_SECONDS = 1
-- An enemy that has not been sensed for this many seconds is lost, and is left to `skills.search`.
local LOST_SECONDS = 2

---The enemy that would be quickest to destroy, with a bias toward the one already chosen.
---In a crowd this loop is much of a think, so it calls nothing.
---@param tank Tank
---@param chosen integer?
---@param to_shoot boolean True for those that can be hit now, and false for all that are not lost.
---@return Contact?
local function quickest(tank, chosen, to_shoot)
  local best, least = nil, math.huge
  for _, enemy in ipairs(senses.enemies(tank)) do
    local visible, shielded = enemy.visible, enemy.shielded
    if to_shoot and visible and not shielded or not to_shoot and enemy.age < LOST_SECONDS then
      local seconds = ((enemy.life or tank.max_life) + (enemy.armour or 0)) / DAMAGE_RATE
        + enemy.distance * SECONDS_PER_METRE
        + (visible and 0 or HIDDEN_SECONDS)
        + (shielded and SHIELDED_SECONDS or 0)
        - (enemy.id == chosen and LOYALTY_SECONDS or 0)
      if seconds < least then
        best, least = enemy, seconds
      end
    end
  end
  return best
end

---The enemy that `target.select` would choose now, or nothing if none is known.
---@type fun(tank: Tank): Contact?
target.easiest = senses.once_a_think(function(tank)
  return quickest(tank, tank.memory.follow, false)
end)

---The enemy that the tank hunts, or nothing if it has none or that one is dead or forgotten.
---@param tank Tank
---@return Contact?
function target.followed(tank)
  return senses.enemy(tank, tank.memory.follow)
end

---Picks the enemy to put the gun on, and remembers it. Nothing if none can be hit.
---@param tank Tank
---@return Contact?
function target.to_shoot(tank)
  local enemy = quickest(tank, tank.memory.shoot_at, true)
  tank.memory.shoot_at = enemy and enemy.id
  return enemy
end

---Makes an action that chooses an enemy to hunt. It succeeds at once, or fails if none is known.
---@return Action
function target.select()
  return node.action("pick an enemy", function(tank)
    local enemy = target.easiest(tank)
    tank.memory.follow = enemy and enemy.id
    return enemy ~= nil
  end)
end
factory.register("target.select()", target.select)

---Holds when it is time to select: the target is dead or lost, or another is far easier prey.
target.is_invalid = condition("there is no valid target", function(tank)
  local followed = target.followed(tank)
  if not followed then
    return true, "none"
  elseif followed ~= target.easiest(tank) then
    return true, followed.age < LOST_SECONDS and "another is easier" or "lost"
  end
  return false, followed.name
end)

---Holds unless the target is in plain view and near enough.
---@param metres number
---@return Condition
function target.is_beyond(metres)
  given.metres("is_beyond", metres)
  return condition("the target is hidden or beyond " .. wording.value(metres) .. " m", function(tank)
    local enemy = target.followed(tank)
    local in_range = enemy and enemy.visible and enemy.distance <= class_play.stand_off(tank, metres)
    return not in_range, enemy and enemy.distance
  end)
end
factory.register("target.is_beyond(20)", target.is_beyond)

return exports.watch("skills.target", target)
