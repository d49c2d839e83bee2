-- Laying mines where an enemy will drive: under the nose of a pursuer, by a box, or in a busy lane.

local arms = require("tactics.arms")
local condition = require("lib.condition")
local factory = require("lib.factory")
local foes = require("tactics.foes")
local node = require("lib.node")
local plane = require("tactics.plane")
local senses = require("skills.senses")
local sights = require("tactics.sights")
local traffic = require("tactics.traffic")

local mines = {}

-- A mine lands this many metres behind the middle of the tank.
local TOSS_METRES = 2.9
-- A pursuer is within this many metres, and this many degrees off the nose of a tank that has this speed.
local PURSUER_METRES = 11
local PURSUER_DEGREES, RUNNING = 100, 5
-- With less toughness than this, and under this much fire, it drops its mines rather than lose them.
local DOOMED_BELOW = 50
local DOOMED_FIRE = 0.3
-- It spares the gun for a mere place only with no mark within this many metres.
local IDLE_METRES = 18
-- It never spares it from a mark that is weaker than this, and nearer than this many metres.
local NEARLY_FINISHED, IN_REACH_METRES = 50, 35
-- A good place is this near a bonus spot, or has this many times the usual traffic.
local SPOT_METRES = 4
local BUSY = 1.6
-- With more mines than this, any place will do: the next ammo box would be wasted.
local PLENTY = 4

---@param tank Tank
---@return boolean
local function is_pursued(tank)
  local foe = foes.all(tank)[1]
  return foe ~= nil and foe.contact.distance < PURSUER_METRES and foe.closing > 0
    and tank.speed > RUNNING and math.abs(foe.contact.bearing) > PURSUER_DEGREES
end

---Why the place where a mine would land is a good one, if it is.
---@param tank Tank
---@return string?
local function merit_of_the_place(tank)
  local east, south = plane.direction(tank.heading)
  local x = tank.x + tank.vx * arms.REACTION - east * TOSS_METRES
  local z = tank.z + tank.vz * arms.REACTION - south * TOSS_METRES
  for _, spot in ipairs(senses.spots(tank)) do
    if plane.distance(x, z, spot.x, spot.z) < SPOT_METRES then
      return "by a box"
    end
  end
  return traffic.at(x, z) > BUSY and "a busy place" or nil
end

---Why a mine should be dropped now, if it should.
---@param tank Tank
---@return string?
local function reason(tank)
  local mark, stock = sights.mark(tank), arms.rounds(tank, "mine")
  local metres = mark and mark.foe.contact.distance or math.huge
  if stock == 0 or tank.shielded or mark and mark.foe.toughness < NEARLY_FINISHED and metres < IN_REACH_METRES then
    return nil
  elseif is_pursued(tank) then
    return "a pursuer"
  elseif tank.life + tank.armour < DOOMED_BELOW and foes.fire(tank) > DOOMED_FIRE then
    return "a last chance"
  elseif metres > IDLE_METRES then
    return stock > PLENTY and "one to spare" or merit_of_the_place(tank)
  end
  return nil
end

mines.one_is_due = condition("a mine is due", function(tank)
  traffic.watch(tank)
  local why = reason(tank)
  return why ~= nil, why
end)

---Makes an action that drops mines, with the gun kept on the enemy. It fails with none left.
---@return Action
function mines.lay()
  return node.action("drop a mine", function(tank)
    local mine = arms.loaded(tank, "mine")
    if not mine then
      return "failure"
    end
    sights.aim(tank)
    tank:select_weapon(mine.name)
    tank:fire()
    return "running"
  end)
end
factory.register("mines.lay()", mines.lay)

return mines
