-- Fighting the target that `skills.target` chose: circling it, and firing.
--
--   act = shoot(15)  -- from 15 metres
--
-- It runs until it is stopped, and fails if there is no target.

local fire_on_the_move = require("skills.fire_on_the_move")
local node = require("lib.node")
local target = require("skills.target")

local STEP_METRES = 10

---Makes an action that fights the target.
---@param distance number How many metres it tries to keep from the target.
---@return Action
local function shoot(distance)
  local gun, side = fire_on_the_move(), 1
  return node.action("circle and fire", function(tank)
    local enemy = target.followed(tank)
    if not enemy then
      return "failure"
    end
    gun:tick(tank)
    for _ = 1, 2 do
      local angle = math.atan2(tank.z - enemy.z, tank.x - enemy.x) + side * math.min(1, STEP_METRES / distance)
      local x, z = enemy.x + distance * math.cos(angle), enemy.z + distance * math.sin(angle)
      if tank:line_of_sight(x, z, enemy.x, enemy.z) and tank:go_to(x, z) == "moving" then
        return "running"
      end
      side = -side
    end
    tank:go_to(enemy.x, enemy.z)
    return "running"
  end)
end

return shoot
