-- A behaviour tree: on every think, a selector takes its first branch that does not fail.

local collect = require("skills.collect")
local fire_on_the_move = require("skills.fire_on_the_move")
local is = require("skills.conditions")
local machines = require("lib.machine")
local search = require("skills.search")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")

local parallel, selector, sequence = machines.parallel, trees.selector, trees.sequence
local guard = trees.guard

return parallel "bot" {
  selector "live and win" {
    guard(is.life_below(0.3), collect "life"),
    guard(is.ammo_below(0.05), collect "ammo"),
    sequence "attack" {
      reactive = true,
      target.select(),
      shoot(20),
    },
    search(),
  },
  fire_on_the_move(),
}
