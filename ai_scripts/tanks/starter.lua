-- A whole bot, to copy. The game calls this function ten times a second.

---@param tank Tank
return function(tank)
  local enemy = tank:enemies()[1]
  local goal = tank.ammo[tank.weapon] > 0 and enemy or tank:nearest_bonus("ammo")
  if goal then
    tank:go_to(goal.x, goal.z)
  end
  if enemy and enemy.visible then
    tank:aim_at_tank(enemy.id)
    tank:fire()
  end
end
