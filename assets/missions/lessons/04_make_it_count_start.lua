-- Lesson 4: make it count.

---@param tank Tank
return function(tank)
  local enemy = tank:enemies()[1]
  if enemy then
    tank:aim_at_tank(enemy.id)
    -- YOUR TURN: this fires at whatever is in the way.
    --   if enemy.visible then   halt with tank:stop(), and fire if tank.speed < 1
    --   else                    drive toward enemy.x, enemy.z with tank:go_to
    --   end
    tank:fire()
  end
end
