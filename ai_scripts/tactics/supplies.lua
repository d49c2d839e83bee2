-- Which box to fetch, and what that is worth.
--
-- A destroyed tank is soon back with fresh supplies, so time matters more than any box. A box is
-- worth what it would give, marked down steeply for the drive, for a race that is already lost, and
-- for the fire on the way.

local arms = require("tactics.arms")
local boxes = require("skills.boxes")
local condition = require("lib.condition")
local factory = require("lib.factory")
local foes = require("tactics.foes")
local footwork = require("tactics.footwork")
local hazards = require("tactics.hazards")
local node = require("lib.node")
local plane = require("tactics.plane")
local restock = require("tactics.restock")
local role = require("tactics.role")
local senses = require("skills.senses")
local switches = require("tactics.switches")

local supplies = {}

local SURVEY_SECONDS = 0.5
-- A box gives about this much life or armour, and each point of them is worth this much.
local BOXFUL = 50
local LIFE_WORTH = 1.2
local ARMOUR_WORTH = 1.4
-- Life is worth up to twice as much as the tank's toughness falls between these.
local HURT, DYING = 70, 20
-- What ammo is worth to a tank that is short of bullets, and what more to one with no ammo at all.
local AMMO_WORTH = 40
local DRY_WORTH = 100
-- For each kind: the rounds that are plenty, those that are too few, and its share of that worth.
local NEEDS = { { "bullet", 50, 10, 1 }, { "rocket", 3, 0, 0.6 }, { "mine", 6, 4, 0.4 } }
local DRY_BELOW = 0.12
local BOOST_WORTHS = { ["double damage"] = 130, ["rapid fire"] = 105, shield = 90, repair = 65, cloak = 65 }
local OTHER_BOOST_WORTH = 35

-- A drive of this many metres halves a box's worth.
local HALVING_METRES = 12
-- Turning right round is as bad as driving this many metres, and so is each metre up or down out of sight.
local TURN_METRES, CLIMB_METRES = 15, 3
-- The way to a box that is out of sight is about this many times the straight line.
local WINDING = 1.15
-- An enemy who is nearer, within this many metres of the box and closing at this speed, leaves this share.
local RACE_METRES, RACE_SPEED = 35, 3
local LOST_RACE = 0.6
-- Driving right up to an enemy who leads by the second toughness divides the worth by one plus the third.
local HARMLESS_LEAD, DEADLY_LEAD, FEAR = -30, 40, 1.5
-- A box with a mine this near cannot be taken.
local MINED_METRES = 2.5
-- The box that the tank has set out for is worth this many times as much.
local LOYALTY = 1.25
-- Life or armour within this many metres is near enough to run for.
local HEALING_METRES = 30

---@param tank Tank
---@return number
local function ammo_worth(tank)
  local worth = DRY_WORTH * plane.ramp(senses.ammo(tank), DRY_BELOW, 0)
  for _, need in ipairs(NEEDS) do
    worth = worth + AMMO_WORTH * need[4] * plane.ramp(arms.rounds(tank, need[1]), need[2], need[3])
  end
  return worth
end

---What a box would be worth if the tank were on top of it.
---@param tank Tank
---@param kind string
---@return number
local function full_worth(tank, kind)
  if kind == "life" then
    local urgency = 1 + plane.ramp(tank.life + tank.armour, HURT, DYING)
    return LIFE_WORTH * urgency * math.min(BOXFUL, tank.max_life - tank.life)
  elseif kind == "armour" then
    return ARMOUR_WORTH * role(tank).armour_greed * math.min(BOXFUL, tank.max_armour - tank.armour)
  end
  return kind == "ammo" and ammo_worth(tank) or BOOST_WORTHS[kind] or OTHER_BOOST_WORTH
end

---The time that a box would take, as metres of driving. A true path would cost too much of the think.
---@param tank Tank
---@param box Supply
---@return number
local function metres_to(tank, box)
  local metres = box.distance + TURN_METRES * math.abs(tank:bearing_to(box.x, box.z)) / 180
  if not tank:line_of_sight(tank.x, tank.z, box.x, box.z) then
    local here, there = tank:ground(tank.x, tank.z), tank:ground(box.x, box.z)
    metres = metres * WINDING + (here and there and CLIMB_METRES * math.abs(there.height - here.height) or 0)
  end
  return math.max(metres, (box.wait or 0) * tank.max_speed)
end

---The share of a box's worth that the enemies leave.
---@param tank Tank
---@param box Supply
---@return number
local function share_left(tank, box)
  local share, fire = 1, 0
  for _, foe in ipairs(foes.all(tank)) do
    local enemy = foe.contact
    local east, south = box.x - enemy.x, box.z - enemy.z
    local metres = math.sqrt(east ^ 2 + south ^ 2)
    if metres < math.min(box.distance, RACE_METRES) and east * enemy.vx + south * enemy.vz > RACE_SPEED * metres then
      share = share * LOST_RACE
    end
    local passes_at = plane.gap(enemy.x - tank.x, enemy.z - tank.z, box.x - tank.x, box.z - tank.z)
    local odds = plane.ramp(foe.toughness - foes.own_toughness(tank), HARMLESS_LEAD, DEADLY_LEAD)
    fire = fire + odds * (foes.force(passes_at) - foes.force(enemy.distance))
  end
  return share / (1 + (switches.on.retreats and FEAR * math.max(0, fire) or 0))
end

---@param tank Tank
---@param box Supply
---@return boolean
local function can_be_taken(tank, box)
  for _, mine in ipairs(hazards.mines(tank)) do
    if plane.distance(mine.x, mine.z, box.x, box.z) < MINED_METRES then
      return false
    end
  end
  local storm = switches.on.plays_objective and tank:storm()
  return not (storm and plane.distance(storm.x, storm.z, box.x, box.z) > storm.radius) and tank:can_reach(box.x, box.z)
end

---@type Supply?
local wanted
local wanted_worth, survey_at = 0, 0

---@param tank Tank
local function survey(tank)
  local last = wanted and wanted.id
  wanted, wanted_worth = nil, 0
  for _, box in ipairs(restock.supplies(tank)) do
    local worth = full_worth(tank, box.kind) * (box.id == last and LOYALTY or 1)
    -- Most boxes cannot win even by the straight line, which saves weighing them.
    if worth / (1 + box.distance / HALVING_METRES) > wanted_worth then
      worth = worth * share_left(tank, box) / (1 + metres_to(tank, box) / HALVING_METRES)
      if worth > wanted_worth and can_be_taken(tank, box) then
        wanted, wanted_worth = box, worth
      end
    end
  end
end

---The box that is most worth fetching.
---@type fun(tank: Tank): Supply?
supplies.wanted = senses.once_a_think(function(tank)
  if node.reached(tank, survey_at) or boxes.just_took(tank) then
    survey_at = tank.time + SURVEY_SECONDS
    survey(tank)
  end
  return wanted
end)

---What fetching that box is worth.
---@param tank Tank
---@return number
function supplies.worth(tank)
  return supplies.wanted(tank) and wanted_worth or 0
end

supplies.box_is_wanted = condition("it wants a box", function(tank)
  local box = supplies.wanted(tank)
  return box ~= nil, box and box.kind
end)

supplies.no_healing_near = condition("no life or armour is near", function(tank)
  local box = supplies.wanted(tank)
  return not (box and (box.kind == "life" or box.kind == "armour") and box.distance < HEALING_METRES)
end)

---Makes an action that drives to the box that is wanted. It fails with no such box, or no path to it.
---@return Action
function supplies.fetch()
  return node.action("fetch a box", function(tank)
    local box = supplies.wanted(tank)
    return box and footwork.go(tank, box.x, box.z) ~= "unreachable" and "running" or "failure"
  end)
end
factory.register("supplies.fetch()", supplies.fetch)

return supplies
