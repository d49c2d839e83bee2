-- Names a destination, and leaves the driving to the game.

---@param tank Tank
return function(tank)
  local box = tank:bonuses()[1]
  if box then
    tank:go_to(box.x, box.z)
  end
end
