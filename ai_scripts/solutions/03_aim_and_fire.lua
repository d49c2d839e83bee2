-- Shoots at the nearest enemy. When that is destroyed, the next is the nearest.

---@param tank Tank
return function(tank)
  local enemy = tank:enemies()[1]
  if enemy then
    tank:aim_at_tank(enemy.id)
    tank:fire()
  end
end
