-- Lesson 12: a reactive plan.

local collect = require("skills.collect")
local is = require("skills.conditions")
local plans = require("lib.plan")

local plan, rule = plans.plan, plans.rule

---Closes in on the nearest enemy, halts and fires.
---@param tank Tank
local function attack(tank)
  local enemy = tank:enemies()[1]
  if not enemy then
    return
  end
  tank:aim_at_tank(enemy.id)
  if enemy.visible and enemy.distance < 30 then
    tank:stop()
    tank:fire()
  else
    tank:go_to(enemy.x, enemy.z)
  end
end

return plan "soldier" {
  -- YOUR TURN: this rule never runs. Why not?
  rule "heal"   { priority = 1, when = is.life_below(0.4), act = collect "life" },
  -- YOUR TURN: add a rule that collects "ammo" when is.ammo_below(0.01).
  rule "attack" { priority = 2, act = attack },
}
