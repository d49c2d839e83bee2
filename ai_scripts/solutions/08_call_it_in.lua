-- The spotter sends what it knows, and the gunner acts on that until it can sense the enemy for itself.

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
local function spot(tank)
  local enemy = tank:enemies()[1]
  if enemy then
    tank:send("target", { x = enemy.x, z = enemy.z })
  end
end

---@param tank Tank
local function hunt(tank)
  for _, message in ipairs(tank:events("message")) do
    tank:go_to(message.data.x, message.data.z)
  end
  attack(tank)
end

---@param tank Tank
return function(tank)
  if tank.name == "Spotter" then
    spot(tank)
  else
    hunt(tank)
  end
end
