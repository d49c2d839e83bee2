-- Utility scoring: on every think, each option scores how useful it would be, and the best one runs.

local collect = require("skills.collect")
local fire_on_the_move = require("skills.fire_on_the_move")
local machines = require("lib.machine")
local search = require("skills.search")
local senses = require("skills.senses")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")
local utilities = require("lib.utility")

local utility, option, consider = utilities.utility, utilities.option, utilities.consider
local parallel, selector, sequence = machines.parallel, trees.selector, trees.sequence

local hunt = selector "hunt" { sequence "attack" { reactive = true, target.select(), shoot(20) }, search() }

return parallel "bot" {
  utility "needs" {
    option "heal" {
      act = collect "life",
      consider "hurt" { input = senses.life, from = 0.7, to = 0 },
    },
    option "rearm" {
      act = collect "ammo",
      consider "empty" { input = senses.ammo, from = 0.15, to = 0 },
    },
    option "fight" { weight = 0.4, act = hunt },
  },
  fire_on_the_move(),
}
