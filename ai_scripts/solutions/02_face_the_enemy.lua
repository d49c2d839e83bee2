-- Steers in proportion to the error: hard while the enemy is far off the nose, and gently as it lines up.

local FULL_LOCK_DEGREES = 20

---@param tank Tank
return function(tank)
  local enemy = tank:enemies()[1]
  if enemy then
    tank:drive(0, enemy.bearing / FULL_LOCK_DEGREES)
  end
end
