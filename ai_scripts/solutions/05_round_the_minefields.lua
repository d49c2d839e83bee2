-- Makes the minefields costly, and leaves the route to the pathfinder.

-- The cheapest route hugs each circle, so they are made this many metres larger.
local MARGIN = 3

---@param tank Tank
return function(tank)
  for _, field in ipairs(tank:marks("avoid")) do
    tank:avoid(field.x, field.z, field.radius + MARGIN)
  end

  local ring = tank:marks("reach")[1]
  if ring then
    tank:go_to(ring.x, ring.z)
  end
end
