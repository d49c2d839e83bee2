-- Lesson 6: take cover.

---@param tank Tank
return function(tank)
  local sniper = tank:marks("avoid")[1]
  if not sniper then
    return
  end
  for _, spot in ipairs(tank:marks("reach")) do
    tank:draw_line(sniper.x, sniper.z, spot.x, spot.z, "red") -- press I while you watch, to see it
    -- YOUR TURN: this takes the nearest spot, hidden or not. Ask whether the sniper could see it, with
    -- tank:line_of_sight(from_x, from_z, to_x, to_z). `not` turns an answer round.
    local is_hidden = true
    if is_hidden then
      tank:go_to(spot.x, spot.z)
      return
    end
  end
end
