-- Lesson 18: beat HRP. This is a sound fighter, and HRP beats it.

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

local FIGHTING_DISTANCE = 20 -- @tune 10..40
local LONG_SHOTS = 40 -- it takes any shot within this many metres. @tune 0..60

local power_is_due = condition("the power box is due", function(tank)
  local spot = tank:announced()[1]
  -- YOUR TURN: this waits until the box is there, and by then HRP is too.
  return spot.due_in == 0, spot.due_in -- the second value is only shown, in the inspector and the timeline
end)

---@param tank Tank
local function meet_the_power_box(tank)
  local spot = tank:announced()[1]
  routes.go(tank, spot.x, spot.z) -- like tank:go_to, round the tank's own mines
end

-- A node can be in only one place, so each rule that hunts calls this for its own.
---@return Node
local function hunt()
  local attack = trees.sequence "attack" { reactive = true, target.select(), shoot(FIGHTING_DISTANCE) }
  return trees.selector "hunt" { attack, search() }
end

return machines.parallel "challenger" {
  plan "needs" {
    rule "heal"      { priority = 60, when = is.life_below(0.5), act = collect "life" },
    rule "rearm"     { priority = 50, when = is.ammo_below(0.02), act = collect "ammo" },
    rule "armour up" { priority = 30, when = is.armour_below(0.5), act = collect "armour" },
    rule "stock up"  { priority = 20, when = is.ammo_below(0.3), act = collect "ammo" },
    -- YOUR TURN: is the best box in the game worth so little? And what should it do once it has it?
    rule "power"     { priority = 15, when = power_is_due, act = meet_the_power_box },
    rule "hunt"      { priority = 10, act = hunt() },
  },
  fire_on_the_move(LONG_SHOTS),
}
