-- Fighting the target that `skills.target` chose: circling it, and firing.
--
--   act = shoot(15)  -- from 15 metres
--
-- It runs until it is stopped, and fails if there is no target.

local class_play = require("skills.class_play")
local factory = require("lib.factory")
local fire_on_the_move = require("skills.fire_on_the_move")
local given = require("skills.given")
local node = require("lib.node")
local target = require("skills.target")
local unused = require("lib.unused")

-- It drives for a point this far ahead on its circle.
local STEP_METRES = 10
-- It takes any shot at up to this many times the distance that it keeps.
local LONG_SHOT_SLACK = 1.5

---Drives on round the enemy, unless that way is blocked or would lose sight of it.
---@param tank Tank
---@param enemy Contact
---@param radius number
---@param side integer 1 for clockwise, -1 for the other way.
---@return boolean
local function circle(tank, enemy, radius, side)
  local angle = math.atan2(tank.z - enemy.z, tank.x - enemy.x) + side * math.min(1, STEP_METRES / radius)
  local x, z = enemy.x + radius * math.cos(angle), enemy.z + radius * math.sin(angle)
  return tank:line_of_sight(x, z, enemy.x, enemy.z) and tank:go_to(x, z) == "moving"
end

---Makes an action that fights the target.
---@param distance number How many metres it tries to keep from the target.
---@return Action
local function shoot(distance)
  given.metres("shoot", distance)
  -- It will get no nearer than this, so it cannot wait for a better shot.
  local gun = fire_on_the_move(distance * LONG_SHOT_SLACK)
  unused.note_parent(gun)
  local side = 1
  return node.action("circle and fire", function(tank)
    local enemy = target.followed(tank)
    if not enemy then
      return "failure"
    end
    gun:tick(tank)
    local radius = class_play.stand_off(tank, distance)
    if not (class_play.charge(tank, enemy) or circle(tank, enemy, radius, side)) then
      side = -side
      if not circle(tank, enemy, radius, side) then
        tank:go_to(enemy.x, enemy.z)
      end
    end
    return "running"
  end)
end

return factory.register("shoot(15)", shoot)
