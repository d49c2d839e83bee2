-- A goal planner: it searches for the cheapest steps from the facts that hold to the goal that it wants.

local collect = require("skills.collect")
local fire_on_the_move = require("skills.fire_on_the_move")
local goap = require("lib.goap")
local is = require("skills.conditions")
local machines = require("lib.machine")
local search = require("skills.search")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")

local planner, goal, step = goap.planner, goap.goal, goap.step
local parallel, selector, sequence = machines.parallel, trees.selector, trees.sequence

local hunt = selector "hunt" { sequence "attack" { reactive = true, target.select(), shoot(20) }, search() }

return parallel "bot" {
  planner "soldier" {
    facts = {
      fit = is.life_at_least(0.3),
      armed = is.ammo_at_least(0.05),
      won = false, -- no sense tells this: it is true once a step that gives it succeeds
    },

    goal "win" { wants = { won = true } },

    step "heal" { gives = { fit = true }, act = collect "life" },
    step "rearm" { gives = { armed = true }, act = collect "ammo" },
    step "fight" { needs = { fit = true, armed = true }, gives = { won = true }, act = hunt },
  },
  fire_on_the_move(),
}
