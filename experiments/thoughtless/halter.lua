-- Drives from box to box, and halts whenever the gun is about to fire.
local gun = require("skills.fire_on_the_move")()
return function(tank)
  local box = tank.armour < 80 and tank:nearest_bonus("armour") or tank:bonuses()[1]
  local enemy = tank:enemies()[1]
  if enemy and enemy.visible and tank.ammo.cannon > 0 and tank.reloading < 0.5 then tank:stop()
  elseif box then tank:go_to(box.x, box.z) end
  gun:tick(tank)
end
