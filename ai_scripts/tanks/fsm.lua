return function(tank)
  local e = tank:enemies()[1]
  local b = tank.ammo.cannon == 0 and tank:nearest_bonus("ammo") or tank.life < 50 and tank:nearest_bonus("life")
  if b then tank:go_to(b.x, b.z) elseif e then tank:go_to(e.x, e.z) else tank:go_to(0,0) end
  if e and e.visible then tank:aim_at_tank(e.id) tank:fire() end
end
