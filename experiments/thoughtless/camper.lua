-- Sits on the nearest ammo spot, with the stock gun.
local gun = require("skills.fire_on_the_move")()
local spot
return function(tank)
  spot = spot or tank:nearest_bonus("ammo")
  if spot then tank:go_to(spot.x, spot.z) end
  gun:tick(tank)
end
