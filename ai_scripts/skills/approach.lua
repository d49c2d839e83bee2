-- Closing in on the target that `skills.target` chose.
--
--   rule "approach" { when = target.is_beyond(25), act = approach() }
--
-- It runs until it is stopped, and fails if there is no target.

local class_play = require("skills.class_play")
local factory = require("lib.factory")
local node = require("lib.node")
local routes = require("skills.routes")
local target = require("skills.target")

---Makes an action that drives toward the target.
---@return Action
local function approach()
  return node.action("close in", {
    sign = "spotted",
    tick = function(tank)
      local enemy = target.followed(tank)
      if not enemy then
        return "failure"
      elseif class_play.charge(tank, enemy) then
        return "running"
      end
      return routes.fight_through(tank, enemy.x, enemy.z) == "unreachable" and "failure" or "running"
    end,
  })
end

return factory.register("approach()", approach)
