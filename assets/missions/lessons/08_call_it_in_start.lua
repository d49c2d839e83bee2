-- Lesson 8: call it in. This one script drives both tanks, and each has its own copy.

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
    tank:aim_at_tank(enemy.id)
    -- YOUR TURN: tell the gunner, with tank:send("target", data). The data can be a table, which
    -- should hold the enemy's x and z.
  end
end

---@param tank Tank
local function hunt(tank)
  for _, message in ipairs(tank:events("message")) do
    tank:show_sign(message.topic)
    -- YOUR TURN: drive to the place. What the spotter sent is message.data.
  end
  attack(tank) -- it gives no orders until this tank senses the enemy for itself
end

---@param tank Tank
return function(tank)
  if tank.name == "Spotter" then
    spot(tank)
  else
    hunt(tank)
  end
end
