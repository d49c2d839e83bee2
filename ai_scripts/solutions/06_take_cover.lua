-- Tests each spot from the sniper's point of view, nearest first, and takes the first that is hidden.

---@param tank Tank
return function(tank)
  local sniper = tank:marks("avoid")[1]
  if not sniper then
    return
  end
  for _, spot in ipairs(tank:marks("reach")) do
    if not tank:line_of_sight(sniper.x, sniper.z, spot.x, spot.z) then
      tank:go_to(spot.x, spot.z)
      return
    end
  end
end
