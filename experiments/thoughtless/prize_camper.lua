-- Waits on the announced bonus's spot, and leaves it only for ammo, with the stock gun.
local gun = require("skills.fire_on_the_move")()
return function(tank)
  local goal = tank.ammo.cannon == 0 and tank:nearest_bonus("ammo") or tank:announced()[1]
  if goal then tank:go_to(goal.x, goal.z) end
  gun:tick(tank)
end
