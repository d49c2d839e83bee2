-- Fighting the target that `skills.target` chose: facing it, keeping the distance, and firing.
--
--   act = shoot(15)  -- from 15 metres
--
-- It runs until it is stopped, and fails if there is no target.

local class_play = require("skills.class_play")
local factory = require("lib.factory")
local fire_on_the_move = require("skills.fire_on_the_move")
local given = require("skills.given")
local node = require("lib.node")
local routes = require("skills.routes")
local stance = require("skills.stance")
local target = require("skills.target")
local unused = require("lib.unused")

-- It takes any shot at up to this many times the distance that it keeps.
local LONG_SHOT_SLACK = 1.5

---Makes an action that fights the target.
---@param distance number How many metres it tries to keep from the target.
---@return Action
local function shoot(distance)
  given.metres("shoot", distance)
  -- It will get no nearer than this, so it cannot wait for a better shot.
  local gun = fire_on_the_move(distance * LONG_SHOT_SLACK)
  unused.note_parent(gun)
  return node.action("face and fire", {
    sign = "spotted",
    tick = function(tank)
      local enemy = target.followed(tank)
      if not enemy then
        return "failure"
      end
      gun:tick(tank)
      if not enemy.visible then
        routes.go(tank, enemy.x, enemy.z)
      elseif not class_play.charge(tank, enemy) then
        stance.face(tank, enemy, class_play.stand_off(tank, distance))
      end
      return "running"
    end,
  })
end

return factory.register("shoot(15)", shoot)
