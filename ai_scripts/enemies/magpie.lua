-- Magpie: a goal planner. It carries no ammo, so it plans a theft for each rocket, and another whenever it is hurt.
-- To beat it, read which box it wants. Take that box first, or wait beside it. Cover stops a rocket.

local collect = require("skills.collect")
local condition = require("lib.condition")
local flee = require("skills.flee")
local goap = require("lib.goap")
local is = require("skills.conditions")
local moves = require("campaign.moves")
local trees = require("lib.behaviour")

local planner, goal, step = goap.planner, goap.goal, goap.step

local RANGE = 50

local has_a_rocket = condition("it has a rocket", function(tank)
  return tank.ammo.rocket > 0, tank.ammo.rocket
end)

local launch = trees.sequence "launch" {
  moves.timed("lock on", 1.5, "Rocket!", moves.face_prey),
  moves.volley("rocket", 1, "Rocket!"),
}

return planner "magpie" {
  facts = {
    armed = has_a_rocket,
    armoured = is.armour_at_least(0.1),
    in_range = moves.sees_prey(RANGE),
    struck = false,
    hidden = false,
  },

  goal "patch up" { wants = { armoured = true }, priority = 3, when = is.life_below(0.6) },
  goal "strike"   { wants = { struck = true }, priority = 2 },
  goal "lie low"  { wants = { hidden = true }, priority = 1 },

  step "steal armour" { gives = { armoured = true }, sign = "My armour!", retry = 4, act = collect "armour" },
  step "steal ammo"   { gives = { armed = true }, sign = "My ammo!", retry = 4, act = collect "ammo" },
  step "find prey"    { needs = { armed = true }, gives = { in_range = true }, act = moves.hunt() },
  step "launch"       { needs = { armed = true, in_range = true }, gives = { struck = true }, act = launch },
  step "hide"         { gives = { hidden = true }, act = flee() },
}
