-- A state machine: the tank is in one state, and stays there until one of its transitions fires.

local collect = require("skills.collect")
local fire_on_the_move = require("skills.fire_on_the_move")
local is = require("skills.conditions")
local machines = require("lib.machine")
local search = require("skills.search")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")

local machine, state, to = machines.machine, machines.state, machines.to
local parallel, selector, sequence = machines.parallel, trees.selector, trees.sequence

local hunt = selector "hunt" { sequence "attack" { reactive = true, target.select(), shoot(20) }, search() }

return parallel "bot" {
  machine "needs" {
    state "fight" {
      act = hunt,
      to "heal" { when = is.life_below(0.3), after = 1 },
      to "rearm" { when = is.ammo_below(0.05), after = 1 },
    },
    state "heal" {
      act = collect "life",
      to "fight" { on = "success" },
      to "fight" { after = 10 },
    },
    state "rearm" {
      act = collect "ammo",
      to "fight" { on = "success" },
      to "fight" { after = 10 },
    },
  },
  fire_on_the_move(),
}
