-- Named facts about the tank and its surroundings, for a rule's or a transition's `when`.
--
--   local is = require("skills.conditions")
--   to "run" { when = condition.all(is.life_below(0.3), is.enemy_within(20)) }
--
-- Each carries the value behind its answer, so a trace reads `life is below 30% (0.24)`. Shares run
-- from 0 to 1, and distances are metres. Facts about the target are in `skills.target`.

local boxes = require("skills.boxes")
local condition = require("lib.condition")
local exports = require("lib.exports")
local factory = require("lib.factory")
local given = require("skills.given")
local senses = require("skills.senses")
local wording = require("lib.wording")

local conditions = {}

---@param supply "life"|"armour"|"ammo"
---@param words "below"|"at least"
---@param share number
---@return Condition
local function comparison(supply, words, share)
  local level_of, is_below = senses[supply], words == "below"
  given.share(supply .. (is_below and "_below" or "_at_least"), share)
  return condition(supply .. " is " .. words .. " " .. wording.value(100 * share) .. "%", function(tank)
    local level = level_of(tank)
    return (level < share) == is_below, level
  end)
end

---Holds while the tank has less than a share of its life.
---@param share number
---@return Condition
function conditions.life_below(share)
  return comparison("life", "below", share)
end
factory.register("life_below(0.3)", conditions.life_below)

---Holds while the tank has at least a share of its life.
---@param share number
---@return Condition
function conditions.life_at_least(share)
  return comparison("life", "at least", share)
end
factory.register("life_at_least(0.3)", conditions.life_at_least)

---Holds while the tank has less than a share of its armour.
---@param share number
---@return Condition
function conditions.armour_below(share)
  return comparison("armour", "below", share)
end
factory.register("armour_below(0.3)", conditions.armour_below)

---Holds while the tank has at least a share of its armour.
---@param share number
---@return Condition
function conditions.armour_at_least(share)
  return comparison("armour", "at least", share)
end
factory.register("armour_at_least(0.3)", conditions.armour_at_least)

---Holds while the tank has less than a share of its ammo.
---@param share number
---@return Condition
function conditions.ammo_below(share)
  return comparison("ammo", "below", share)
end
factory.register("ammo_below(0.3)", conditions.ammo_below)

---Holds while the tank has at least a share of its ammo.
---@param share number
---@return Condition
function conditions.ammo_at_least(share)
  return comparison("ammo", "at least", share)
end
factory.register("ammo_at_least(0.3)", conditions.ammo_at_least)

conditions.armor_below, conditions.armor_at_least = conditions.armour_below, conditions.armour_at_least

---Holds while a box of a kind lies anywhere that the tank can drive to.
---@param kind string
---@return Condition
function conditions.box_on_map(kind)
  given.kind("box_on_map", kind)
  return condition("there is a box of " .. kind, function(tank)
    local box = senses.box(tank, kind)
    return box ~= nil, box and box.distance
  end)
end
factory.register('box_on_map("life")', conditions.box_on_map)

---Holds while a box of a kind lies near, in a straight line.
---@param kind string
---@param metres number
---@return Condition
function conditions.box_within(kind, metres)
  given.kind("box_within", kind)
  given.metres("box_within", metres)
  return condition(kind .. " is within " .. wording.value(metres) .. " m", function(tank)
    local box = senses.box(tank, kind)
    return box ~= nil and box.distance <= metres, box and box.distance
  end)
end
factory.register('box_within("life", 20)', conditions.box_within)

---Holds while a box of a kind is no more than a short detour away, as `skills.boxes` measures it.
---@param kind string
---@param metres number
---@return Condition
function conditions.box_on_the_way(kind, metres)
  given.kind("box_on_the_way", kind)
  given.metres("box_on_the_way", metres)
  return condition(kind .. " is within a " .. wording.value(metres) .. " m detour", function(tank)
    local box = boxes.handiest(tank, kind)
    return box ~= nil and box.detour <= metres, box and box.detour
  end)
end
factory.register('box_on_the_way("life", 20)', conditions.box_on_the_way)

---Holds while an enemy is near, in sight or on radar.
---@param metres number
---@return Condition
function conditions.enemy_within(metres)
  given.metres("enemy_within", metres)
  return condition("an enemy is within " .. wording.value(metres) .. " m", function(tank)
    local enemy = senses.nearest_enemy(tank)
    return enemy ~= nil and enemy.distance <= metres, enemy and enemy.distance
  end)
end
factory.register("enemy_within(20)", conditions.enemy_within)

---Holds while an enemy is in plain view.
conditions.enemy_in_sight = condition("an enemy is in sight", function(tank)
  for _, enemy in ipairs(senses.enemies(tank)) do
    if enemy.visible then
      return true, enemy.name
    end
  end
  return false
end)

---Holds for the one think that follows a hit.
conditions.just_hit = condition("it was just hit", function(tank)
  local hit = tank:events("hit")[1]
  return hit ~= nil, hit and hit.weapon
end)

return exports.watch("skills.conditions", conditions)
