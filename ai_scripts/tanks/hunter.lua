-- A behaviour tree: on every think the hunter takes the first branch that does not fail, so a branch
-- higher up interrupts any below it. The gun works beside the tree.

local approach = require("skills.approach")
local collect = require("skills.collect")
local fire_on_the_move = require("skills.fire_on_the_move")
local flee = require("skills.flee")
local is = require("skills.conditions")
local search = require("skills.search")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")

local selector, sequence, parallel = trees.selector, trees.sequence, trees.parallel
local guard, cooldown, timeout, succeed, fail = trees.guard, trees.cooldown, trees.timeout, trees.succeed, trees.fail

-- Once it has got away there is nothing more to do here, so `fail` hands over to the branches below.
local survive = selector "survive" { collect "life", fail(flee()) }

local attack = sequence "attack" {
  reactive = true,
  target.select(),
  selector "engage" { guard(target.is_beyond(20), approach()), shoot(14) },
}

-- A cooldown starts on success, so `succeed` makes it start after a wasted trip too.
local stock_up = cooldown(20, succeed(timeout(8, collect "armour")))

return parallel "hunter" {
  selector "hunt" {
    guard(is.life_below(0.4), survive),
    guard(is.ammo_below(0.05), collect "ammo"),
    attack,
    stock_up,
    search(),
  },
  fire_on_the_move(),
}
