-- Sizing up the enemies: how tough each is, which are after this tank, and which to hunt.
--
-- Every enemy is judged by what can be seen of it now, and never by its name or its past.

local condition = require("lib.condition")
local plane = require("tactics.plane")
local radio = require("tactics.radio")
local senses = require("skills.senses")

local foes = {}

-- An enemy that has not been sensed for this many seconds may be anywhere.
local LOST_SECONDS = 2.5
-- Only the nearest few matter, however great the battle.
local MOST_FOES = 6
-- A gun that points within this many degrees of the tank is aimed at it.
local AIMED_DEGREES = 16
-- Each think moves these measures a share of the way to what it saw, so that a glance counts for little.
local ATTENTION_SMOOTHING, CLOSING_SMOOTHING = 0.35, 0.15
-- An enemy that is busy with somebody else is this share of the threat.
local BUSY_THREAT = 0.4
-- Guns hit every time within the first distance, and hardly ever beyond the second.
local DEADLY_METRES, HARMLESS_METRES = 8, 36

-- The same for being out of sight. It is better by as much for being the prey already, or the team's.
local HIDDEN, LOYALTY, TEAMWORK = 20, 20, 40

-- With less toughness than the first, a tank is outmatched by a near enemy that leads it by the second.
local FRAIL_BELOW = 70
local LOSING_LEAD = 15
local NEAR_METRES, WATCHFUL = 28, 0.3

-- What a boost multiplies its bearer's toughness by, and its threat.
local TOUGHER = { shield = 4, repair = 1.2 }
local DEADLIER = { ["double damage"] = 2, ["rapid fire"] = 1.8 }

---@class Foe
---@field contact Contact
---@field toughness number The damage that would destroy it.
---@field attention number How steadily its gun is on this tank, from 0 to 1.
---@field threat number How much it is to be feared. 1 is an ordinary tank that is after this one.
---@field closing number How fast it is driving toward this tank, in metres a second.
---@field reach number Its distance a second from now, were this tank to stand still.

---@type table<integer, Foe>
local by_id = {}

---@param tank Tank
---@param contact Contact
---@return Foe
local function size_up(tank, contact)
  local foe = by_id[contact.id] or { attention = 0, closing = 0 }
  local east, south = tank.x - contact.x, tank.z - contact.z
  if contact.visible then
    local aimed = math.abs(plane.turn(contact.turret, plane.heading(east, south))) < AIMED_DEGREES
    foe.attention = foe.attention + ATTENTION_SMOOTHING * ((aimed and 1 or 0) - foe.attention)
  end
  local closing = (contact.vx * east + contact.vz * south) / math.max(1, contact.distance)
  foe.closing = foe.closing + CLOSING_SMOOTHING * (closing - foe.closing)
  foe.reach = contact.distance - foe.closing * (1 - foes.force(contact.distance))
  foe.toughness = senses.toughness(tank, contact) * (TOUGHER[contact.boost] or 1)
  foe.threat = (BUSY_THREAT + (1 - BUSY_THREAT) * foe.attention) * (DEADLIER[contact.boost] or 1)
  by_id[contact.id], foe.contact = foe, contact
  return foe
end

---The share of its full force that a gun has at a distance.
---@param metres number
---@return number
function foes.force(metres)
  return plane.ramp(metres, HARMLESS_METRES, DEADLY_METRES)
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

---The fire that the tank is under, where 1 is one enemy at close range.
---@param tank Tank
---@return number
function foes.fire(tank)
  local total = 0
  for _, foe in ipairs(foes.all(tank)) do
    total = total + (foe.contact.visible and foe.attention * foe.threat * foes.force(foe.contact.distance) or 0)
  end
  return total
end

---The damage that would destroy this tank.
---@param tank Tank
---@return number
function foes.own_toughness(tank)
  return (tank.life + tank.armour) * ((tank.boosts.shield or 0) > 1 and TOUGHER.shield or 1)
end

---The enemy that is most worth hunting. Its id is kept in `tank.memory.prey`.
---@type fun(tank: Tank): Foe?
foes.prey = senses.once_a_think(function(tank)
  local best, least = nil, math.huge
  for _, foe in ipairs(foes.all(tank)) do
    local id = foe.contact.id
    local effort = foe.toughness + radio.METRE_TOUGHNESS * foe.reach + (foe.contact.visible and 0 or HIDDEN)
      - (id == tank.memory.prey and LOYALTY or 0)
      - (radio.is_called(tank, id) and TEAMWORK or 0)
    if effort < least then
      best, least = foe, effort
    end
  end
  tank.memory.prey = best and best.contact.id
  return best
end)

---The nearest enemy that is after this tank and would win.
---@type fun(tank: Tank): Foe?
foes.hunter = senses.once_a_think(function(tank)
  local own = foes.own_toughness(tank)
  if own <= FRAIL_BELOW then
    for _, foe in ipairs(foes.all(tank)) do
      if foe.contact.distance < NEAR_METRES and foe.attention > WATCHFUL and foe.toughness > own + LOSING_LEAD then
        return foe
      end
    end
  end
  return nil
end)

foes.have_prey = condition("it knows of an enemy", function(tank)
  local prey = foes.prey(tank)
  return prey ~= nil, prey and prey.contact.name
end)

foes.outmatch_it = condition("it is outmatched", function(tank)
  local hunter = foes.hunter(tank)
  return hunter ~= nil, hunter and hunter.contact.name
end)

return foes
