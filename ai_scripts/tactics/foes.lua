-- Sizing up the enemies: how tough each is, which are after this tank, and which to hunt.

local plane = require("tactics.plane")
local senses = require("skills.senses")

local foes = {}

-- An enemy that has not been sensed for this many seconds may be anywhere.
local LOST_SECONDS = 2.5
-- Only the nearest few matter, however great the battle.
local MOST_FOES = 6
-- A gun that points within this many degrees of the tank is aimed at it.
local AIMED_DEGREES = 16
-- Attention shifts by this share on each think, so a gun that only sweeps past counts for little.
local ATTENTION_RATE = 0.35
-- An enemy that is busy with somebody else is this share of the threat.
local BUSY_THREAT = 0.4
-- Guns hit every time within the first distance, and hardly ever beyond the second.
local DEADLY_METRES, HARMLESS_METRES = 8, 36
-- As prey, an enemy is as much worse for each metre away as for this much toughness.
local METRE_TOUGHNESS = 1.5
-- The same, for being out of sight, and for not being the prey already.
local HIDDEN_TOUGHNESS = 15
local LOYALTY = 20
local CHASE = 1

---What a boost multiplies its bearer's toughness and threat by.
local TOUGHER = { shield = 4, repair = 1.2 }
local DEADLIER = { ["double damage"] = 2, ["rapid fire"] = 1.8 }

---@class Foe
---@field contact Contact
---@field toughness number The damage that would destroy it.
---@field attention number How steadily its gun is on this tank, from 0 to 1.
---@field threat number How much it is to be feared at close range. 1 is an ordinary tank that is after this one.

---@type table<integer, Foe>
local by_id = {}

---@param tank Tank
---@param contact Contact
---@return Foe
local function size_up(tank, contact)
  local foe = by_id[contact.id] or { attention = 0, closing = 0 }
  by_id[contact.id], foe.contact = foe, contact
  if contact.visible then
    local off = plane.turn(contact.turret, plane.heading(tank.x - contact.x, tank.z - contact.z))
    foe.attention = foe.attention + ATTENTION_RATE * ((math.abs(off) < AIMED_DEGREES and 1 or 0) - foe.attention)
  end
  local closing = (contact.vx * (tank.x - contact.x) + contact.vz * (tank.z - contact.z)) / (contact.distance + 0.1)
  foe.closing = foe.closing + 0.15 * (closing - foe.closing)
  foe.reach = math.max(0, contact.distance - CHASE * foe.closing * plane.ramp(contact.distance, 10, 30))
  foe.toughness = senses.toughness(tank, contact) * (TOUGHER[contact.boost] or 1)
  foe.threat = (BUSY_THREAT + (1 - BUSY_THREAT) * foe.attention) * (DEADLIER[contact.boost] or 1)
  return foe
end

---The enemies whose whereabouts are known, nearest first.
---@type fun(tank: Tank): Foe[]
foes.all = senses.once_a_think(function(tank)
  local all = {}
  for _, contact in ipairs(senses.enemies(tank)) do
    if contact.age < LOST_SECONDS and #all < MOST_FOES then
      all[#all + 1] = size_up(tank, contact)
    end
  end
  return all
end)

---The share of its full force that a gun has at a distance.
---@param metres number
---@return number
function foes.force(metres)
  return plane.ramp(metres, HARMLESS_METRES, DEADLY_METRES)
end

---The fire that the tank is under, where 1 is one enemy at close range, and the foe that most of it is from.
---@param tank Tank
---@return number fire
---@return Foe? worst
function foes.fire(tank)
  local total, worst, most = 0, nil, 0
  for _, foe in ipairs(foes.all(tank)) do
    local fire = foe.contact.visible and foe.attention * foe.threat * foes.force(foe.contact.distance) or 0
    total = total + fire
    if fire > most then
      worst, most = foe, fire
    end
  end
  return total, worst
end

---The tank's own toughness.
---@param tank Tank
---@return number
function foes.own_toughness(tank)
  return (tank.life + tank.armour) * ((tank.boosts.shield or 0) > 1 and TOUGHER.shield or 1)
end

---The enemy that is most worth hunting. It is kept in `tank.memory.prey`.
---@type fun(tank: Tank): Foe?
foes.prey = senses.once_a_think(function(tank)
  local best, least = nil, math.huge
  for _, foe in ipairs(foes.all(tank)) do
    local contact = foe.contact
    local effort = foe.toughness + METRE_TOUGHNESS * foe.reach + (contact.visible and 0 or HIDDEN_TOUGHNESS)
      - (contact.id == tank.memory.prey and LOYALTY or 0)
    if effort < least then
      best, least = foe, effort
    end
  end
  tank.memory.prey = best and best.contact.id
  return best
end)

return foes
