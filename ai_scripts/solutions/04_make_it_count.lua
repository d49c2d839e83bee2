-- Drives until it has a clear line, halts, and only then fires.

---@param tank Tank
return function(tank)
  local enemy = tank:enemies()[1]
  if not enemy then
    return
  end
  tank:aim_at_tank(enemy.id)
  if enemy.visible then
    tank:stop()
    if tank.speed < 1 then
      tank:fire()
    end
  else
    tank:go_to(enemy.x, enemy.z)
  end
end
