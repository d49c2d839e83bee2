-- Lesson 17: tuning. YOUR TURN: the plan is sound, and its five numbers are not.

local collect = require("skills.collect")
local fire_on_the_move = require("skills.fire_on_the_move")
local flee = require("skills.flee")
local is = require("skills.conditions")
local machines = require("lib.machine")
local plans = require("lib.plan")
local search = require("skills.search")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")

local plan, rule = plans.plan, plans.rule

local FIGHTING_DISTANCE = 5 -- metres that it keeps from its target. @tune 2..40
local RUN_WITHIN = 40 -- it runs from an enemy within this many metres. @tune 0..50
local HEAL_BELOW = 0.1 -- it fetches life when it has less than this share. @tune 0..1
local REARM_BELOW = 0 -- the same, for ammo. @tune 0..0.5
local ARMOUR_BELOW = 0 -- the same, for armour. @tune 0..1

local attack = trees.sequence "attack" { reactive = true, target.select(), shoot(FIGHTING_DISTANCE) }

return machines.parallel "soldier" {
  plan "needs" {
    rule "run"       { priority = 5, when = is.enemy_within(RUN_WITHIN), act = flee() },
    rule "heal"      { priority = 4, when = is.life_below(HEAL_BELOW), act = collect "life" },
    rule "rearm"     { priority = 3, when = is.ammo_below(REARM_BELOW), act = collect "ammo" },
    rule "armour up" { priority = 2, when = is.armour_below(ARMOUR_BELOW), act = collect "armour" },
    rule "hunt"      { priority = 1, act = trees.selector "hunt" { attack, search() } },
  },
  fire_on_the_move(),
}
