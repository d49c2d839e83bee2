-- Drives at the nearest enemy, or at ammo when it has none, with the stock gun.
local gun = require("skills.fire_on_the_move")()
return function(tank)
  local goal = tank.ammo.cannon > 0 and tank:enemies()[1] or tank:nearest_bonus("ammo")
  if goal then tank:go_to(goal.x, goal.z) end
  gun:tick(tank)
end
