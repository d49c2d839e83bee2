-- Which box to fetch, and what that is worth.
--
-- A box is worth what it would give, marked down for the drive and for the enemies that are nearer to
-- it. The tank notes when each spot is emptied, and sets out in time to meet the next box.

local boxes = require("skills.boxes")
local condition = require("lib.condition")
local factory = require("lib.factory")
local foes = require("tactics.foes")
local footwork = require("tactics.footwork")
local hazards = require("tactics.hazards")
local node = require("lib.node")
local plane = require("tactics.plane")
local senses = require("skills.senses")
local switches = require("tactics.switches")

local supplies = {}

-- It weighs this many of the nearest boxes, this often.
local MOST_BOXES, SURVEY_SECONDS = 24, 0.5
-- What each point of life and of armour is worth. Life is worth up to twice that as toughness falls between these.
local LIFE_WORTH = 2.4
local ARMOUR_WORTH = 3.2
local HURT, DYING = 80, 20
-- What a box of ammo is worth with none left, and the share from which more is worth nothing.
local AMMO_WORTH = 330
local ENOUGH_AMMO = 0.55
-- What the announced bonus is worth, and any other boost. With no enemy to use it on, that has the third as its share.
local PRIZE_WORTH = 1200
local BOOST_WORTH = 90
local IDLE_SHARE = 0.25
local BOOST_SHARES = { speed = 0.3, cloak = 0.6, repair = 0.7 }
-- A drive of this many metres halves a box's worth.
local HALVING_METRES = 65
-- Turning right round is as bad as driving this many metres, and so is each metre up or down out of sight.
local TURN_METRES, CLIMB_METRES = 12, 5
-- Each enemy that is nearer to a box, and within this many metres of it, leaves this share of its worth.
local RACE_METRES = 25
local LOST_RACE = 0.5
-- A box with a mine this near cannot be taken.
local MINED_METRES = 2.5
-- The box that the tank has set out for is worth this many times as much.
local LOYALTY = 1.25
-- It thinks of a box from this many seconds before it is due.
local EARLY_SECONDS = 12

---When each empty spot is due its next box, and which spots had one at the last look.
---@type table<integer, number>, table<integer, boolean>
local due_at, was_full = {}, {}

---The nearest boxes, and then the spots among them where one is nearly due, with a `due_in`.
---@param tank Tank
---@return Bonus[]
local function boxes_now_and_soon(tank)
  local found, is_full = tank:bonuses(nil, MOST_BOXES), {}
  if not switches.on.times_boxes then
    return found
  end
  for _, box in ipairs(found) do
    is_full[box.id] = true
  end
  for _, spot in ipairs(tank:announced()) do
    due_at[spot.id], was_full[spot.id] = tank.time + spot.due_in, false
  end
  local horizon = #found == MOST_BOXES and found[#found].distance or math.huge
  for _, spot in ipairs(senses.spots(tank)) do
    local id, metres = spot.id, plane.distance(tank.x, tank.z, spot.x, spot.z)
    if metres < horizon and not is_full[id] then
      due_at[id] = was_full[id] and tank.time + tank.bonus_kinds[spot.kind].respawn or due_at[id]
      local wait = (due_at[id] or math.huge) - tank.time
      if wait > 0 and wait < EARLY_SECONDS then
        found[#found + 1] =
          { id = id, kind = spot.kind, lasts = spot.lasts, x = spot.x, z = spot.z, distance = metres, due_in = wait }
      end
    end
  end
  was_full = is_full
  return found
end

---@param tank Tank
---@param name string
---@return number
local function boost_worth(tank, name)
  if tank.bonus_kinds[name].announced then
    return PRIZE_WORTH
  end
  return BOOST_WORTH * (BOOST_SHARES[name] or 1) * (foes.prey(tank) and 1 or IDLE_SHARE)
end

---What a box would be worth if the tank were on top of it.
---@param tank Tank
---@param name string
---@return number
local function full_worth(tank, name)
  local kind = tank.bonus_kinds[name]
  local urgency = 1 + plane.ramp(tank.life + tank.armour, HURT, DYING)
  return LIFE_WORTH * urgency * math.min(kind.life, tank.max_life - tank.life)
    + ARMOUR_WORTH * urgency * math.min(kind.armour, tank.max_armour - tank.armour)
    + AMMO_WORTH * kind.ammo * plane.ramp(senses.ammo(tank), ENOUGH_AMMO, 0)
    + (kind.lasts > 0 and boost_worth(tank, name) or 0)
end

---The share of a box's worth that the drive and the enemies leave. A true path would cost too much of the think.
---@param tank Tank
---@param box Bonus
---@return number
local function share_left(tank, box)
  local metres = box.distance + TURN_METRES * math.abs(tank:bearing_to(box.x, box.z)) / 180
  if not tank:line_of_sight(tank.x, tank.z, box.x, box.z) then
    local here, there = tank:ground(tank.x, tank.z), tank:ground(box.x, box.z)
    metres = 1.15 * metres + (here and there and CLIMB_METRES * math.abs(there.height - here.height) or 0)
  end
  local share = 1 / (1 + math.max(metres, (box.due_in or 0) * tank.max_speed) / HALVING_METRES)
  for _, foe in ipairs(foes.all(tank)) do
    if plane.distance(foe.contact.x, foe.contact.z, box.x, box.z) < math.min(box.distance, RACE_METRES) then
      share = share * LOST_RACE
    end
  end
  return share
end

---@param tank Tank
---@param box Bonus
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

---@type Bonus?
local wanted
local wanted_worth, survey_at = 0, 0

---@param tank Tank
local function survey(tank)
  local last = wanted and wanted.id
  wanted, wanted_worth = nil, 0
  for _, box in ipairs(boxes_now_and_soon(tank)) do
    local worth = full_worth(tank, box.kind) * (box.id == last and LOYALTY or 1)
    -- Most boxes cannot win even by the straight line, which saves weighing them.
    if worth / (1 + box.distance / HALVING_METRES) > wanted_worth then
      worth = worth * share_left(tank, box)
      if worth > wanted_worth and can_be_taken(tank, box) then
        wanted, wanted_worth = box, worth
      end
    end
  end
end

---The box that is most worth fetching.
---@type fun(tank: Tank): Bonus?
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

---Makes an action that drives to the box that is wanted. It fails with no such box, or no path to it.
---@return Action
function supplies.fetch()
  local fetch
  fetch = node.action("fetch a box", function(tank)
    local box = supplies.wanted(tank)
    fetch.sign = box and boxes.sign(box.kind)
    return box and footwork.go(tank, box.x, box.z) ~= "unreachable" and "running" or "failure"
  end)
  return fetch
end
factory.register("supplies.fetch()", supplies.fetch)

return supplies
