-- A reactive plan: on every think, the rule with the highest priority whose `when` holds is the one that runs.

local approach = require("skills.approach")
local collect = require("skills.collect")
local fire_on_the_move = require("skills.fire_on_the_move")
local is = require("skills.conditions")
local machines = require("lib.machine")
local plans = require("lib.plan")
local search = require("skills.search")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")

local plan, rule, parallel, selector = plans.plan, plans.rule, machines.parallel, trees.selector

local find_a_target = selector "find a target" { target.select(), search() }

return parallel "bot" {
  plan "live and win" {
    rule "heal" { priority = 50, when = is.life_below(0.3), act = collect "life" },
    rule "rearm" { priority = 40, when = is.ammo_below(0.05), act = collect "ammo" },
    rule "look" { priority = 30, when = target.is_invalid, act = find_a_target },
    rule "close in" { priority = 20, when = target.is_beyond(30), act = approach() },
    rule "shoot" { priority = 10, act = shoot(20) },
  },
  fire_on_the_move(),
}
