-- A decision tree: on every think, its questions are asked from the top, down to one leaf.

local collect = require("skills.collect")
local decision = require("lib.decision")
local fire_on_the_move = require("skills.fire_on_the_move")
local is = require("skills.conditions")
local machines = require("lib.machine")
local search = require("skills.search")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")

local ask = decision.ask
local parallel, selector, sequence = machines.parallel, trees.selector, trees.sequence

local hunt = selector "hunt" { sequence "attack" { reactive = true, target.select(), shoot(20) }, search() }

return parallel "bot" {
  ask "is it hurt?" {
    test = is.life_below(0.3),
    yes = collect "life",
    no = ask "is it out of ammo?" {
      test = is.ammo_below(0.05),
      yes = collect "ammo",
      no = hunt,
    },
  },
  fire_on_the_move(),
}
