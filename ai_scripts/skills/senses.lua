-- What the tank knows, fetched from the game at most once a think.
--
--   local nearest = senses.enemies(tank)[1]
--   local box = senses.box(tank, "life")
--
-- `tank:enemies()` and its like build new tables on every call, and many conditions and skills ask
-- the same thing in one think. Here they share one answer, so treat every answer as read-only.

local exports = require("lib.exports")
local given = require("skills.given")

local senses = {}

---Makes a question cheap to repeat: within one think, it is asked only the first time.
---@generic T
---@param ask fun(tank: Tank): T
---@return fun(tank: Tank): T
function senses.once_a_think(ask)
  local asked_at, answer
  return function(tank)
    if asked_at ~= tank.time then
      asked_at, answer = tank.time, ask(tank)
    end
    return answer
  end
end

---@type Contact[]
local enemies = {}

---The enemies in sight, on radar or remembered, nearest first. Each one's table is kept up to date for as
---long as it is known, so copy from it what you want to keep as it is now.
---@type fun(tank: Tank): Contact[]
senses.enemies = senses.once_a_think(function(tank)
  return tank:enemies(enemies)
end)

---What happened since the last think.
---@type fun(tank: Tank): Event[]
senses.events = senses.once_a_think(function(tank)
  return tank:events()
end)

---One enemy, or nothing if it is dead or forgotten.
---@param tank Tank
---@param id integer?
---@return Contact?
function senses.enemy(tank, id)
  for _, enemy in ipairs(senses.enemies(tank)) do
    if enemy.id == id then
      return enemy
    end
  end
  return nil
end

---The nearest enemy in sight or on radar. One that is only remembered may be anywhere by now.
---@param tank Tank
---@return Contact?
function senses.nearest_enemy(tank)
  for _, enemy in ipairs(senses.enemies(tank)) do
    if enemy.age == 0 then
      return enemy
    end
  end
  return nil
end

---@type Bonus[]?
local spots

---The places where boxes appear. They never move, so they are fetched once: ignore their `distance`.
---@param tank Tank
---@return Bonus[]
function senses.spots(tank)
  spots = spots or tank:bonus_spots()
  return spots
end

---A name in small letters, with one spelling of "armour".
---@param kind string
---@return string
function senses.plain_name(kind)
  return (kind:lower():gsub("armor", "armour"))
end

---@type table<string, string|false>
local spellings = {}

---A kind of box as the rules spell it, so that `"Armor"` gives `"armour"`. False if the rules have no such kind.
---@param tank Tank
---@param kind string
---@return string|false
function senses.kind(tank, kind)
  if spellings[kind] == nil then
    local wanted, found = senses.plain_name(kind), false ---@type string, string|false
    for name in pairs(tank.bonus_kinds) do
      found = found or (name == kind or senses.plain_name(name) == wanted) and name
    end
    -- It is only a warning, because the shipped brains must play under rules that lack a kind.
    if not found then
      bjs.warn((given.kind_at[kind] or bjs.author()) .. ': the rules have no bonus called "' .. kind .. '"')
    end
    spellings[kind] = found
  end
  return spellings[kind]
end

---@param tank Tank
---@param kind string
---@return fun(tank: Tank): Bonus?
local function new_box_finder(tank, kind)
  local is_known = senses.kind(tank, kind)
  return senses.once_a_think(function(asker)
    return is_known and asker:nearest_bonus(kind) or nil
  end)
end

---@type table<string, fun(tank: Tank): Bonus?>
local box_finders = {}

---The nearest box of a kind that the tank can drive to. Always nothing on a map without that kind.
---@param tank Tank
---@param kind string Such as `"life"`.
---@return Bonus?
function senses.box(tank, kind)
  box_finders[kind] = box_finders[kind] or new_box_finder(tank, kind)
  return box_finders[kind](tank)
end

---Life left, from 0 to 1.
---@param tank Tank
---@return number
function senses.life(tank)
  return tank.life / tank.max_life
end

---Armour left, from 0 to 1. A class that can carry none counts as full.
---@param tank Tank
---@return number
function senses.armour(tank)
  return tank.max_armour > 0 and tank.armour / tank.max_armour or 1
end

---Ammo left, from 0 to 1, weighed by the damage it can do. Mines do not count: they cannot be aimed.
---@type fun(tank: Tank): number
senses.ammo = senses.once_a_think(function(tank)
  local left, most = 0, 0
  for _, weapon in ipairs(tank.weapons) do
    if weapon.kind ~= "mine" then
      local damage = weapon.damage * (1 + weapon.braced)
      left, most = left + damage * tank.ammo[weapon.name], most + damage * weapon.max_ammo
    end
  end
  return most > 0 and left / most or 1
end)

---The damage that would destroy an enemy. One that was never seen is taken to be as tough as we are.
---@param tank Tank
---@param enemy Contact
---@return number
function senses.toughness(tank, enemy)
  return (enemy.life or tank.max_life) + (enemy.armour or 0)
end

return exports.watch("skills.senses", senses)
