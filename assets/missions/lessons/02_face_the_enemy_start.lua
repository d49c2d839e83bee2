-- Lesson 2: face the enemy.

---@param tank Tank
return function(tank)
  local enemy = tank:enemies()[1] -- the nearest enemy, or nil
  if enemy then
    -- YOUR TURN: this spins to the right for ever. Work the steering out from enemy.bearing, which is
    -- how many degrees the hull must turn: below 0 to the left, and above 0 to the right.
    local steer = 0.5 -- from -1 (hard left) to 1 (hard right)
    tank:drive(0, steer)
  end
end
