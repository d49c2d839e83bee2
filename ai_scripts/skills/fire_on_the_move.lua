-- Working the gun, whatever the tracks are doing.
--
--   return parallel "tank" { drive_somewhere, fire_on_the_move() }
--
-- It picks an enemy in sight, chooses a weapon and fires, and drops a mine for a close pursuer. It
-- never touches the tracks, and never ends.

local node = require("lib.node")
local senses = require("skills.senses")
local target = require("skills.target")
local weapons = require("skills.weapons")

---However many skills ask for it in one think, the gun gets one set of orders.
---@type fun(tank: Tank)
local work_the_gun = senses.once_a_think(function(tank)
  local enemy = target.to_shoot(tank)
  -- With nobody to shoot, the gun waits where the next enemy is likely to appear.
  local watched = enemy or target.followed(tank) or senses.enemies(tank)[1]
  if watched then
    tank:aim_at_tank(watched.id)
  else
    tank:aim_ahead()
  end
  local weapon = weapons.mine_for_pursuer(tank) or enemy and weapons.best_against(tank, enemy)
  if weapon then
    tank:select_weapon(weapon.name)
    tank:fire()
  end
end)

---Makes an action that works the gun.
---@return Action
local function fire_on_the_move()
  return node.action("fire on the move", work_the_gun)
end

return fire_on_the_move
