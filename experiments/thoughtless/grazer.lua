-- Drives to whichever box is nearest, with the stock gun.
local gun = require("skills.fire_on_the_move")()
return function(tank)
  local box = tank:bonuses()[1]
  if box then tank:go_to(box.x, box.z) end
  gun:tick(tank)
end
