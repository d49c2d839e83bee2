-- Fighting the prey that `tactics.foes` chose, what that is worth, and leaving a fight.

local class_play = require("skills.class_play")
local danger = require("tactics.danger")
local factory = require("lib.factory")
local foes = require("tactics.foes")
local footwork = require("tactics.footwork")
local gunnery = require("tactics.gunnery")
local hazards = require("tactics.hazards")
local manoeuvre = require("tactics.manoeuvre")
local node = require("lib.node")
local plane = require("tactics.plane")
local senses = require("skills.senses")
local stance = require("skills.stance")
local supplies = require("tactics.supplies")
local switches = require("tactics.switches")

local skirmish = {}

-- What any fight is worth, and what one that it is sure to win adds. A drive of the third halves that.
local LEAST_WORTH = 5
local KILL_WORTH = 45
local HALVING_METRES = 40
-- It is sure to lose with the first lead in toughness, and sure to win with the second.
local HOPELESS_LEAD = -30
local SURE_LEAD = 30
-- Catching an enemy with its gun turned away is as good as this much lead.
local SURPRISE = 40
-- With less than this share of its ammo, a fight is worth less and less.
local LOW_AMMO = 0.05
-- It keeps this many metres from its prey, and manoeuvres within the second of that. Each metre out costs the third.
local RANGE = 19
local SLACK_METRES = 22
local METRE_COST = 0.5
-- The cost of losing sight of the prey, of top speed at the moment of firing, and of facing the prey's front.
local SIGHT_COST = 16
local SWAY_COST = 12
local FRONT_COST = 20
-- It is on the prey's flank at this many degrees off its nose.
local FLANK_DEGREES = 80
-- In retreat it fears fire this many times as much, and each metre from the box costs this much.
local FEAR = 2
local BOX_METRE_COST = 1.2
-- Being out of the pursuer's sight gains this much, and so does each metre from it.
local COVER_GAIN, METRE_GAIN = 15, 1

---What a fight with the prey is worth.
---@param tank Tank
---@return number
function skirmish.worth(tank)
  local prey = foes.prey(tank)
  if not prey then
    return 0
  end
  local lead = foes.own_toughness(tank) - prey.toughness + SURPRISE * (1 - prey.attention)
  local prize = KILL_WORTH * plane.ramp(lead, HOPELESS_LEAD, SURE_LEAD) / (1 + prey.contact.distance / HALVING_METRES)
  return (LEAST_WORTH + prize) * plane.ramp(senses.ammo(tank), 0, LOW_AMMO)
end

---The bearing that the hull is angled to.
---@param tank Tank
---@param usual Foe
---@return number
local function threat_bearing(tank, usual)
  return (foes.worst(tank) or usual).contact.bearing
end

---Keeps the range and a clear shot, and works round to the prey's flank.
---@param tank Tank
---@param prey Foe
---@param range number
---@return boolean
local function jockey(tank, prey, range)
  local enemy = prey.contact
  local x, z = enemy.x + enemy.vx * 0.5, enemy.z + enemy.vz * 0.5
  local chance = gunnery.best(tank)
  local firing_step = chance and chance.weapon.braced > 0 and math.max(2, math.ceil(tank.reloading / manoeuvre.STEP))
  return manoeuvre.drive(tank, function(path)
    local point, firing = path[#path - 1], path[firing_step]
    local metres = math.max(1, plane.distance(point.x, point.z, x, z))
    local off_its_nose = math.abs(plane.turn(enemy.heading or 0, plane.heading(point.x - x, point.z - z)))
    return METRE_COST * math.abs(metres - range)
      + (tank:line_of_sight(point.x, point.z, x, z) and 0 or SIGHT_COST)
      + (firing and SWAY_COST * plane.ramp(math.abs(firing.speed), 1, 4) or 0)
      + (switches.on.flanks and FRONT_COST * plane.ramp(off_its_nose, FLANK_DEGREES, 0) or 0)
      + danger.of_being_hit(tank, path)
      + danger.of_fire(tank, path, prey)
  end, threat_bearing(tank, prey), hazards.incoming(tank) ~= nil)
end

---Fights prey that is in sight, and says whether it is near enough for that.
---@param tank Tank
---@param prey Foe
---@return boolean
local function engage(tank, prey)
  local plays_class = switches.on.plays_class
  local range = plays_class and class_play.stand_off(tank, RANGE) or RANGE
  if plays_class and class_play.charge(tank, prey.contact) then
    return true
  elseif prey.contact.distance > range + SLACK_METRES then
    return false
  elseif not jockey(tank, prey, range) then
    stance.face(tank, prey.contact, range)
  end
  return true
end

---Makes an action that closes with the prey and fights it. It fails with no prey, or no path to it.
---@return Action
function skirmish.attack()
  return node.action("attack", {
    sign = "spotted",
    tick = function(tank)
      local prey = foes.prey(tank)
      if not prey then
        return "failure"
      elseif prey.contact.visible and engage(tank, prey) then
        return "running"
      end
      return footwork.go(tank, prey.contact.x, prey.contact.z) == "unreachable" and "failure" or "running"
    end,
  })
end
factory.register("skirmish.attack()", skirmish.attack)

---@param tank Tank
---@param hunter Foe
---@param box Bonus?
---@return boolean
local function back_away(tank, hunter, box)
  local enemy = hunter.contact
  return manoeuvre.drive(tank, function(path)
    local point = path[#path]
    local is_hidden = switches.on.takes_cover and not tank:line_of_sight(point.x, point.z, enemy.x, enemy.z)
    return danger.of_being_hit(tank, path)
      + (is_hidden and -COVER_GAIN or FEAR * danger.of_fire(tank, path, hunter))
      + (box and BOX_METRE_COST * plane.distance(point.x, point.z, box.x, box.z) or 0)
      - METRE_GAIN * plane.distance(point.x, point.z, enemy.x, enemy.z)
  end, threat_bearing(tank, hunter), true)
end

---Makes an action that backs out of fire, toward the box that the tank wants most. The gun goes on
---shooting. It fails with no room to manoeuvre and no box to make for.
---@return Action
function skirmish.retreat()
  return node.action("fall back", {
    sign = "fleeing",
    tick = function(tank)
      local box, hunter = supplies.wanted(tank), foes.hunter(tank)
      if hunter and hunter.contact.visible and back_away(tank, hunter, box) then
        return "running"
      elseif box then
        return footwork.go(tank, box.x, box.z) == "unreachable" and "failure" or "running"
      elseif hunter and not hunter.contact.visible then
        tank:stop()
        return "running"
      end
      return "failure"
    end,
  })
end
factory.register("skirmish.retreat()", skirmish.retreat)

return skirmish
