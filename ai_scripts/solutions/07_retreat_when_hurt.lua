-- Asks about the more urgent need first, and fights only if that is met.

local HURT_BELOW = 40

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
  local box = tank:nearest_bonus("life")
  if tank.life < HURT_BELOW and box then
    tank:go_to(box.x, box.z)
  else
    attack(tank)
  end
end
