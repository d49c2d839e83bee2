-- A whole bot, to copy. The game calls this function ten times a second.
local stop = 1 -- the bonus spot that it looks at next, while it knows of no enemy

---@param tank Tank
return function(tank)
  local enemy, spots = tank:enemies()[1], tank:bonus_spots()
  local box = tank.ammo[tank.weapon] == 0 and tank:nearest_bonus("ammo")
  local goal = box or enemy or spots[stop] or { x = 0, z = 0 }
  tank:show_sign(box and "ammo" or enemy and "spotted" or "searching")
  if tank:go_to(goal.x, goal.z) ~= "moving" then
    stop = math.random(math.max(1, #spots))
  end
  if enemy and enemy.visible and enemy.distance < 40 then
    tank:aim_at_tank(enemy.id)
    tank:fire()
    if not box and enemy.distance < 20 then
      tank:stop()
    end
  end
end
