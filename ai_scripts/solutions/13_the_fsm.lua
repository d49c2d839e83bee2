-- A state lists the needs that outrank it, and then the way out when its own need is met.

local collect = require("skills.collect")
local condition = require("lib.condition")
local flee = require("skills.flee")
local is = require("skills.conditions")
local machines = require("lib.machine")
local shoot = require("skills.shoot")
local target = require("skills.target")

local machine, state, to = machines.machine, machines.state, machines.to
local all, any, none = condition.all, condition.any, condition.none

-- Each need starts at one level, and ends at a higher one.
local hurt, healed = is.life_below(0.3), is.life_at_least(0.8)
local unarmed, rearmed = is.ammo_below(0.01), is.ammo_at_least(0.1)
local bare, armoured = is.armour_below(0.2), is.armour_at_least(0.5)
local in_danger, safe = is.enemy_within(15), none(is.enemy_within(25))

local fight = machines.parallel "fight" { target.select(), shoot(20) }

local need_to_run = to "run" { when = all(hurt, in_danger) }
local need_life = to "life" { when = hurt }
local need_ammo = to "ammo" { when = unarmed }
local need_armour = to "armour" { when = all(bare, none(is.enemy_in_sight)) }

return machine "needs" {
  state "kill" { act = fight, need_to_run, need_life, need_ammo, need_armour },
  state "run"  { act = flee(), to "life" { when = safe }, to "kill" { when = healed } },
  state "life" { act = collect "life", to "kill" { when = healed } },
  state "ammo" { act = collect "ammo", need_to_run, need_life, to "kill" { when = rearmed } },
  state "armour" {
    act = collect "armour",
    need_to_run, need_life, need_ammo,
    to "kill" { when = any(armoured, is.enemy_in_sight) },
  },
}
