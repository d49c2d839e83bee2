-- Drives at the nearest enemy, and stops as soon as that is in range, with the stock gun.
local gun = require("skills.fire_on_the_move")()
return function(tank)
  local enemy = tank.ammo.cannon > 0 and tank:enemies()[1]
  local goal = enemy or tank:nearest_bonus("ammo")
  if enemy and enemy.visible and enemy.distance < 26 then tank:drive(0, enemy.bearing / 20)
  elseif goal then tank:go_to(goal.x, goal.z) end
  gun:tick(tank)
end
