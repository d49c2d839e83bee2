-- The steps say what they need and give, and the planner puts them in order.

local collect = require("skills.collect")
local goap = require("lib.goap")
local is = require("skills.conditions")

local planner, goal, step = goap.planner, goap.goal, goap.step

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

return planner "raider" {
  facts = {
    armed = is.ammo_at_least(0.01),
    armoured = is.armour_at_least(0.3),
    won = false, -- no sense tells this: it is true once a step that gives it succeeds
  },

  goal "win" { wants = { won = true }, when = is.enemy_in_sight, releaser_safe = true },

  step "fetch ammo"   { gives = { armed = true }, act = collect "ammo" },
  step "fetch armour" { gives = { armoured = true }, act = collect "armour" },
  step "fetch power"  { gives = { armed = true, armoured = true }, cost = 1.5, act = collect "power" },
  step "attack"       { needs = { armed = true, armoured = true }, gives = { won = true }, act = attack },
}
