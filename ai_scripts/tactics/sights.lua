-- Whom to put the gun on: the enemy that would be quickest to destroy. It need not be the prey.
--
-- A gun order takes effect late, so the line of fire is judged as it will be by then. With the radar,
-- that lets the tank open fire just as an enemy comes round a corner.

local arms = require("tactics.arms")
local foes = require("tactics.foes")
local plane = require("tactics.plane")
local radio = require("tactics.radio")
local senses = require("skills.senses")
local wounds = require("tactics.wounds")

local sights = {}

-- Any kill takes as long as wearing down this much more toughness, and each degree of turret travel this much.
local OVERHEAD, DEGREE_TOUGHNESS = 20, 0.1
-- Other guns are expected to go on for this many seconds, and to leave at least this much.
local FORESIGHT_SECONDS, LEAST_LEFT = 1, 25
-- Beyond this many metres shots start to miss, and the effort grows by this power of the distance.
local SURE_METRES, MISS_POWER = 18, 1.3
-- Beyond this many metres, only an enemy that is weaker than this is worth turning to.
local FAR_METRES, WEAK = 34, 40
-- What the effort is multiplied by for such an enemy or a blocked shot, and for the present target or the team's.
local POOR_SHOT, PREFERRED = 2, 0.9
-- The line of fire must stay clear while a shot flies at about this speed, for up to this many seconds.
local SHOT_SPEED, LONGEST_FLIGHT = 80, 0.3

---@class Mark
---@field foe Foe
---@field is_clear boolean Whether a shot that is ordered now will have a clear line.

---@param tank Tank
---@param enemy Contact
---@return boolean
local function will_be_clear(tank, enemy)
  local fired = arms.REACTION
  local lands = fired + math.min(LONGEST_FLIGHT, enemy.distance / SHOT_SPEED)
  local x, z = enemy.x + enemy.vx * lands, enemy.z + enemy.vz * lands
  return tank:line_of_sight(tank.x + tank.vx * fired, tank.z + tank.vz * fired, x, z)
end

---@param tank Tank
---@param foe Foe
---@return number
local function effort_to_destroy(tank, foe)
  local enemy = foe.contact
  local _, others = wounds.rates(enemy)
  local left = math.max(math.min(foe.toughness, LEAST_LEFT), foe.toughness - others * FORESIGHT_SECONDS)
  local travel = math.abs(plane.turn(tank.turret, tank.heading + enemy.bearing))
  return ((left + OVERHEAD) * math.max(1, foe.reach / SURE_METRES) ^ MISS_POWER + DEGREE_TOUGHNESS * travel)
    * (enemy.distance > FAR_METRES and foe.toughness > WEAK and POOR_SHOT or 1)
    * (enemy.id == tank.memory.shoot_at and PREFERRED or 1)
    * (radio.is_called(tank, enemy.id) and PREFERRED or 1)
end

---The enemy to shoot at, if any can be hit. Its id is kept in `tank.memory.shoot_at`.
---@type fun(tank: Tank): Mark?
sights.mark = senses.once_a_think(function(tank)
  wounds.watch(tank)
  local mark, least = nil, math.huge
  for _, foe in ipairs(foes.all(tank)) do
    local enemy, effort = foe.contact, effort_to_destroy(tank, foe)
    if effort < least and enemy.age == 0 and not enemy.shielded then
      local is_clear = will_be_clear(tank, enemy)
      effort = effort * (is_clear and 1 or POOR_SHOT)
      if effort < least and (is_clear or enemy.visible) then
        mark, least = { foe = foe, is_clear = is_clear }, effort
      end
    end
  end
  tank.memory.shoot_at = mark and mark.foe.contact.id
  return mark
end)

---Puts the gun on the mark or, with none, where the next enemy is likely to appear.
---@param tank Tank
function sights.aim(tank)
  local mark = sights.mark(tank)
  local watched = mark and mark.foe or foes.all(tank)[1]
  if watched then
    tank:aim_at_tank(watched.contact.id)
  else
    tank:aim_ahead()
  end
end

return sights
