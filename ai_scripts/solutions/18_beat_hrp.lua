-- HRP sets out for the power box at the last moment, and gives up a race that it is losing. This plan is there first,
-- and presses the fight while the box doubles its damage.

local collect = require("skills.collect")
local condition = require("lib.condition")
local fire_on_the_move = require("skills.fire_on_the_move")
local is = require("skills.conditions")
local machines = require("lib.machine")
local plans = require("lib.plan")
local routes = require("skills.routes")
local search = require("skills.search")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")

local plan, rule = plans.plan, plans.rule

local FIGHTING_DISTANCE = 20
-- It takes any shot within this many metres.
local LONG_SHOTS = 40
-- It sets out this many seconds sooner than a straight drive would need.
local EARLY_SECONDS = 4
-- Within this many metres of the spot, it will take the box as that appears.
local ON_THE_SPOT = 2.5
local FULL_LOCK_DEGREES = 20

local power_is_due = condition("the power box is due", function(tank)
  local spot = tank:announced()[1]
  return spot.due_in < spot.distance / tank.max_speed + EARLY_SECONDS, spot.due_in
end)

local has_the_edge = condition("it has double damage, and an enemy", function(tank)
  return tank.boosts.power ~= nil and tank:enemies()[1] ~= nil
end)

---@param tank Tank
local function meet_the_power_box(tank)
  local box, spot, enemy = tank:nearest_bonus("power"), tank:announced()[1], tank:enemies()[1]
  if box then
    routes.go(tank, box.x, box.z) -- a shot may have knocked it off its spot
  elseif enemy and spot.distance < ON_THE_SPOT then
    tank:drive(0, enemy.bearing / FULL_LOCK_DEGREES)
  else
    routes.go(tank, spot.x, spot.z)
  end
end

---@return Node
local function hunt()
  local attack = trees.sequence "attack" { reactive = true, target.select(), shoot(FIGHTING_DISTANCE) }
  return trees.selector "hunt" { attack, search() }
end

return machines.parallel "champion" {
  plan "needs" {
    rule "power"     { priority = 7, when = power_is_due, act = meet_the_power_box },
    rule "heal"      { priority = 6, when = is.life_below(0.5), act = collect "life" },
    rule "rearm"     { priority = 5, when = is.ammo_below(0.02), act = collect "ammo" },
    rule "press"     { priority = 4, when = has_the_edge, act = hunt() },
    rule "armour up" { priority = 3, when = is.armour_below(0.5), act = collect "armour" },
    rule "stock up"  { priority = 2, when = is.ammo_below(0.3), act = collect "ammo" },
    rule "hunt"      { priority = 1, act = hunt() },
  },
  fire_on_the_move(LONG_SHOTS),
}
