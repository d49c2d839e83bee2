-- Lesson 1: drive to the box. Lines that start with two dashes are comments, which the game skips.

-- The game calls this function ten times a second, and hands it your tank.
---@param tank Tank
return function(tank)
  local box = tank:bonuses()[1] -- the nearest box, or nil if there is none
  if box then
    tank:show_sign("I see a box")
    -- YOUR TURN: drive there. The box is at box.x, box.z, and tank:go_to(x, z) drives to a place.
  end
end
