-- Lesson 7: retreat when hurt.

---Closes in on the nearest enemy, halts and fires.
---@param tank Tank
local function attack(tank)
  local enemy = tank:enemies()[1]
  if not enemy then
    return
  end
  tank:aim_at_tank(enemy.id)
  if enemy.visible and enemy.distance < 30 then
    tank:stop()
    tank:fire()
  else
    tank:go_to(enemy.x, enemy.z)
  end
end

---@param tank Tank
return function(tank)
  -- YOUR TURN: this fights to the death. If tank.life is under 40 and there is a life box, drive to that
  -- instead. tank:nearest_bonus("life") gives the box, or nil if there is none.
  attack(tank)
end
