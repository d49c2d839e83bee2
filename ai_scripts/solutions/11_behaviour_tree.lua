-- A sequence holds the steps of a raid, and a selector holds two ways to take the first.

local trees = require("lib.behaviour")

local selector, sequence = trees.selector, trees.sequence

---Makes an action that drives to a box. It succeeds when it takes one, and fails if there is none.
---@param kind string
---@return Action
local function fetch(kind)
  return trees.action("fetch " .. kind, function(tank)
    local pickup, box = tank:events("pickup")[1], tank:nearest_bonus(kind)
    if pickup and pickup.bonus == kind then
      return "success"
    elseif not box then
      return "failure"
    end
    tank:go_to(box.x, box.z)
    return "running"
  end)
end

---Closes in on the nearest enemy, halts and fires. It succeeds with a kill, and fails with no enemy.
---@param tank Tank
---@return Status
local function attack(tank)
  local enemy = tank:enemies()[1]
  if tank:events("kill")[1] then
    return "success"
  elseif not enemy then
    return "failure"
  end
  tank:aim_at_tank(enemy.id)
  if enemy.visible and enemy.distance < 30 then
    tank:stop()
    tank:fire()
  else
    tank:go_to(enemy.x, enemy.z)
  end
  return "running"
end

return sequence "raid" {
  selector "get protection" { fetch "shield", fetch "armour" },
  fetch "ammo",
  attack,
}
