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
local MOST_FOES = 4
-- A gun that points within this many degrees of the tank is aimed at it.
local AIMED_DEGREES = 16
-- Each think moves its attention this share of the way to what it saw, so that a glance counts for little.
local SMOOTHING = 0.35
-- An enemy that is busy with somebody else is this share of the threat.
local BUSY_THREAT = 0.3
-- Guns hit nearly every time within the first distance, and hardly ever beyond the second.
local DEADLY_METRES, HARMLESS_METRES = 18, 55
-- Prey is as much worse for being out of sight as for this much toughness, and for having its gun on the tank.
local HIDDEN = 25
local WATCHFUL = 15
-- It is as much better for being the prey already, or the team's.
local LOYALTY = 25
local TEAMWORK = 50
-- With less toughness than this, a tank is outmatched by a near enemy that leads it by the second.
local FRAIL_BELOW = 40
local LOSING_LEAD = 10
local NEAR_METRES = 40
-- What a boost multiplies its bearer's toughness by, and its threat.
local TOUGHER = { shield = 4, repair = 1.2 }
local DEADLIER = { ["double damage"] = 2, ["rapid fire"] = 1.8, power = 2 }
local STAR_THREAT = 0.2

---@class Foe
---@field contact Contact
---@field toughness number The damage that would destroy it.
---@field attention number How steadily its gun is on this tank, from 0 to 1.
---@field threat number How much it is to be feared. 1 is an ordinary tank that is after this one.

---@type table<integer, Foe>
local by_id = {}

---@param tank Tank
---@param contact Contact
---@return Foe
local function size_up(tank, contact)
  local foe = by_id[contact.id] or { attention = 0 }
  if contact.visible then
    local off = plane.turn(contact.turret, plane.heading(tank.x - contact.x, tank.z - contact.z))
    foe.attention = foe.attention + SMOOTHING * ((math.abs(off) < AIMED_DEGREES and 1 or 0) - foe.attention)
  end
  local gun = (DEADLIER[contact.boost] or 1) * (1 + STAR_THREAT * (contact.stars or 0))
  foe.toughness = senses.toughness(tank, contact) * (TOUGHER[contact.boost] or 1)
  foe.threat = (BUSY_THREAT + (1 - BUSY_THREAT) * foe.attention) * gun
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

---The enemy whose gun is most to be feared.
---@param tank Tank
---@return Foe?
function foes.worst(tank)
  local worst, most = nil, 0
  for _, foe in ipairs(foes.all(tank)) do
    local fear = foe.threat * foes.force(foe.contact.distance)
    if foe.contact.visible and fear > most then
      worst, most = foe, fear
    end
  end
  return worst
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
    local effort = foe.toughness + radio.METRE_TOUGHNESS * foe.contact.distance + WATCHFUL * foe.attention
      + (foe.contact.visible and 0 or HIDDEN)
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
      if foe.contact.distance < NEAR_METRES and foe.attention > 0.3 and foe.toughness > own + LOSING_LEAD then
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
