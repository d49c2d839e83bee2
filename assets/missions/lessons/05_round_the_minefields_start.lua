-- Lesson 5: round the minefields.

---@param tank Tank
return function(tank)
  -- This loop runs once for each minefield.
  for _, field in ipairs(tank:marks("avoid")) do
    tank:draw_circle(field.x, field.z, field.radius, "red") -- press I while you watch, to see it
    -- YOUR TURN: keep the route out of it with tank:avoid(x, z, radius).
  end

  local ring = tank:marks("reach")[1]
  if ring then
    tank:go_to(ring.x, ring.z)
  end
end
