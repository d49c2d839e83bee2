-- Lesson 14: the thesis's HRP.

local approach = require("skills.approach")
local collect = require("skills.collect")
local condition = require("lib.condition")
local is = require("skills.conditions")
local plans = require("lib.plan")
local search = require("skills.search")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")

local plan, rule = plans.plan, plans.rule

local armour_is_close = condition("an armour box is close", function(tank)
  local box = tank:nearest_bonus("armour")
  return box ~= nil and box.distance < 30
end)

local find_a_target = trees.selector "find a target" { target.select(), search() }

---@param tank Tank
---@return number
local function by_missing_armour(tank)
  -- YOUR TURN: this bids the same whatever it has. Bid less as tank.armour rises from 0 to 100.
  return tank.max_armour
end

-- These priorities compete only with each other.
local kill_somebody = plan "kill somebody" {
  -- YOUR TURN: add a rule "fetch ammo", above the rest, that collects "ammo" when is.ammo_below(0.01).
  rule "select target" { priority = 3, when = target.is_invalid, act = find_a_target },
  rule "approach"      { priority = 2, when = target.is_beyond(26), act = approach() },
  rule "shoot"         { priority = 1, act = shoot(20) },
}

return plan "score" {
  -- YOUR TURN: the act wants 90% life, but the rule stops bidding at 40%. Make it releaser_safe.
  rule "collect life"   { priority = 200, when = is.life_below(0.4), act = collect("life", 0.9) },
  rule "collect armour" { priority = by_missing_armour, when = armour_is_close, act = collect "armour" },
  rule "kill somebody"  { priority = 50, act = kill_somebody },
}
