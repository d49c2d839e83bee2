-- Times the announced bonus, keeps stocked, and halts to fire, with the stock gun.
local gun = require("skills.fire_on_the_move")()
return function(t)
  local e, prize = t:enemies()[1], t:announced()[1]
  local need = t.ammo.cannon < 2 and t:nearest_bonus("ammo") or t.armour < 70 and t:nearest_bonus("armour")
  local goal = prize and prize.due_in < 6 and prize or need or t:bonuses()[1]
  if e and e.visible and e.distance < 48 and t.ammo.cannon > 0 and t.reloading < 0.4 then t:drive(0, e.bearing / 20)
  elseif goal then t:go_to(goal.x, goal.z) end
  gun:tick(t)
end
