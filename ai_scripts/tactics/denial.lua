-- Shooting a box away from an enemy who needs it and would get there first.

local arms = require("tactics.arms")
local condition = require("lib.condition")
local factory = require("lib.factory")
local foes = require("tactics.foes")
local node = require("lib.node")
local plane = require("tactics.plane")
local senses = require("skills.senses")
local sights = require("tactics.sights")

local denial = {}

-- An enemy with less life than this needs a life box.
local NEEDY_BELOW = 45
-- It is making for a box if, in this many seconds, its course passes within this many metres of it.
local COURSE_SECONDS, COURSE_METRES = 3, 5
-- A shell is safe to use on a box beyond the first distance, and likely to move it within the second.
local NEAREST, FURTHEST = 8, 40
-- With a clear shot at an enemy within this many metres, the gun has better things to do.
local BUSY_METRES = 25
-- The middle of a box is this many metres above the ground.
local BOX_HEIGHT = 0.5

---@param tank Tank
---@param enemy Contact
---@param box Bonus
---@param shell Weapon
---@return boolean
local function can_beat_it_there(tank, enemy, box, shell)
  local east, south = box.x - enemy.x, box.z - enemy.z
  local gap, share = plane.gap(east, south, enemy.vx * COURSE_SECONDS, enemy.vz * COURSE_SECONDS)
  return gap < COURSE_METRES
    and share * COURSE_SECONDS > arms.REACTION + box.distance / shell.speed
    and box.distance > NEAREST and box.distance < FURTHEST
    and plane.distance(enemy.x, enemy.z, box.x, box.z) < box.distance
    and tank:line_of_sight(tank.x, tank.z, box.x, box.z)
end

---The box to shoot, if there is one.
---@type fun(tank: Tank): Bonus?
local box_to_deny = senses.once_a_think(function(tank)
  local shell, mark = arms.loaded(tank, "shell"), sights.mark(tank)
  if not shell or mark and mark.is_clear and mark.foe.contact.distance < BUSY_METRES then
    return nil
  end
  for _, foe in ipairs(foes.all(tank)) do
    local enemy = foe.contact
    if enemy.age == 0 and enemy.life and enemy.life < NEEDY_BELOW and senses.box(tank, "life") then
      for _, box in ipairs(tank:bonuses("life", 2)) do
        if can_beat_it_there(tank, enemy, box, shell) then
          return box
        end
      end
    end
  end
  return nil
end)

denial.has_a_chance = condition("a hurt enemy is about to reach life", function(tank)
  local box = box_to_deny(tank)
  return box ~= nil, box and box.distance
end)

---Makes an action that fires a shell at that box. It fails with no such box, or no shell.
---@return Action
function denial.shoot()
  return node.action("shoot the box", function(tank)
    local box, shell = box_to_deny(tank), arms.loaded(tank, "shell")
    local under = box and tank:ground(box.x, box.z)
    if not (box and shell and under) then
      return "failure"
    end
    tank:aim_at(box.x, box.z, under.height + BOX_HEIGHT)
    tank:select_weapon(shell.name)
    tank:fire()
    return "running"
  end)
end
factory.register("denial.shoot()", denial.shoot)

return denial
