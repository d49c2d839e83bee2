-- A behaviour tree: on every think the hunter takes the first branch that does not fail, so a branch
-- higher up interrupts any below it. The gun works beside the tree.

local approach = require("skills.approach")
local collect = require("skills.collect")
local fire_on_the_move = require("skills.fire_on_the_move")
local flee = require("skills.flee")
local is = require("skills.conditions")
local machines = require("lib.machine")
local search = require("skills.search")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")

local selector, sequence = trees.selector, trees.sequence
local guard, cooldown, timeout, succeed, fail = trees.guard, trees.cooldown, trees.timeout, trees.succeed, trees.fail

-- Once it has got away there is nothing more to do here, so `fail` hands over to the branches below.
local survive = selector "survive" { collect "life", fail(flee()) }

-- A sequence resumes at its running child, so the box has to be near only when the trip starts.
-- A cooldown starts on success, so `succeed` makes it start after a wasted trip too.
local stock_up = cooldown(20, sequence "stock up" {
  is.box_within("armour", 20),
  succeed(timeout(8, collect "armour")),
})

local attack = sequence "attack" {
  reactive = true,
  target.select(),
  selector "engage" { guard(target.is_beyond(28), approach()), shoot(20) },
}

local hunt = selector "hunt" {
  guard(is.life_below(0.4), survive),
  guard(is.ammo_below(0.05), collect "ammo"),
  stock_up,
  attack,
  search(),
}

-- `hunt` ends whenever a branch succeeds. This parallel starts it again, which a tree's own would not.
return machines.parallel "hunter" { hunt, fire_on_the_move() }
