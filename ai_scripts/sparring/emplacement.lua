-- Stands where it is, and fires at the nearest enemy in sight.

---@param tank Tank
return function(tank)
  local enemy = tank:enemies()[1]
  if enemy then
    tank:aim_at_tank(enemy.id)
    if enemy.visible then
      tank:fire()
    end
  end
end
