-- Lesson 3: aim and fire.

---@param tank Tank
return function(tank)
  local enemy = tank:enemies()[1] -- the nearest one that is still standing
  if enemy then
    tank:show_sign("spotted")
    -- YOUR TURN: put the gun on it with tank:aim_at_tank(id). Its id is enemy.id.
    -- Then pull the trigger with tank:fire().
  end
end
