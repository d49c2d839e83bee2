-- Runs from every enemy, and keeps out of the storm, with the stock gun.
local gun = require("skills.fire_on_the_move")()
local flee = require("skills.flee")()
return function(tank)
  local storm = tank:storm()
  if storm and storm.distance > storm.radius - 10 then tank:go_to(storm.x, storm.z)
  elseif flee:tick(tank) == "success" then tank:stop() end
  gun:tick(tank)
end
