-- The state machine: a tank attends to one need at a time.
--
--   return require("brains.fsm") { fighting_distance = 25 }
--
-- Needs rank life, then ammo, then kill, then armour. A state lists the needs that outrank it first,
-- and then the way out when its own need is met. Every need ends at a higher level than it starts
-- at, so the machine never flips between two states. The gun works on its own in all of them.
--
-- A sixth state plays for flags, the zone, shelter and boosts, where there are any.

local approach = require("skills.approach")
local collect = require("skills.collect")
local condition = require("lib.condition")
local decision = require("lib.decision")
local factory = require("lib.factory")
local fire_on_the_move = require("skills.fire_on_the_move")
local flee = require("skills.flee")
local is = require("skills.conditions")
local machines = require("lib.machine")
local objective = require("skills.objective")
local search = require("skills.search")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")
local with_defaults = require("brains.options")

local machine, state, to, parallel = machines.machine, machines.state, machines.to, machines.parallel
local all, any, none = condition.all, condition.any, condition.none
local ask, selector = decision.ask, trees.selector

---Distances are metres. Levels are shares, from 0 (empty) to 1 (full).
---@class FsmOptions
---@field fighting_distance? number How far it keeps from its target.
---@field cautious_below? number With less life than this, it leaves the fight.
---@field healed_at? number With this much life, it returns.
---@field rearm_below? number With less ammo than this, it fetches more.
---@field rearmed_at? number With this much ammo, it has enough.
---@field armour_below? number With less armour than this and no fight on, it fetches more.
---@field armoured_at? number With this much armour, it has enough.
---@field danger_distance? number An enemy this near means a fight is on.
local DEFAULTS = {
  fighting_distance = 25,
  cautious_below = 0.25,
  healed_at = 0.6,
  rearm_below = 0.05,
  rearmed_at = 0.15,
  armour_below = 0.15,
  armoured_at = 0.45,
  danger_distance = 30,
}

-- A distance that ends something is this many times the one that starts it.
local SLACK = 1.4
-- A need ends at least this much above the level at which it starts, whatever the options say.
local LEAST_GAIN = 0.1

---The conditions that start and end a need.
---@param supply "life"|"ammo"|"armour"
---@param starts_below number
---@param ends_at number
---@return Condition starts
---@return Condition ends
local function need(supply, starts_below, ends_at)
  local start = math.min(1, starts_below)
  local finish = math.min(1, math.max(ends_at, start + LEAST_GAIN))
  return is[supply .. "_below"](start), is[supply .. "_at_least"](finish)
end

---@param options FsmOptions
---@return Node
local function kill_somebody(options)
  return ask "is a target needed?" {
    test = target.is_invalid,
    yes = selector "find a target" { target.select(), search() },
    no = ask "is it too far to hit?" {
      test = target.is_beyond(options.fighting_distance * SLACK),
      yes = approach(),
      no = shoot(options.fighting_distance),
    },
  }
end

---@param given? FsmOptions
---@return Node
local function fsm(given)
  local options = with_defaults("fsm", DEFAULTS, given)

  local hurt, healed = need("life", options.cautious_below, options.healed_at)
  local unarmed, rearmed = need("ammo", options.rearm_below, options.rearmed_at)
  local bare, armoured = need("armour", options.armour_below, options.armoured_at)
  local in_danger = is.enemy_within(options.danger_distance)
  local safe = none(is.enemy_within(options.danger_distance * SLACK))
  local life_is_near = is.box_within("life", options.danger_distance * SLACK)

  local need_to_run = to "run" { when = all(hurt, in_danger, none(life_is_near)) }
  local need_life = to "life" { when = all(hurt, is.box_on_map "life") }
  local need_ammo = to "ammo" { when = all(unarmed, is.box_on_map "ammo") }
  local need_armour = to "armour" { when = all(bare, safe, is.box_on_map "armour") }
  local must_go = to "objective" { when = objective.is_urgent }
  local may_go = to "objective" { when = objective.is_waiting }

  return parallel "fsm" {
    machine "needs" {
      state "kill" {
        act = kill_somebody(options),
        must_go, need_to_run, need_life, need_ammo, may_go, need_armour,
      },
      state "run" {
        act = flee(),
        must_go,
        to "life" { when = life_is_near },
        to "kill" { when = any(safe, healed) },
      },
      state "life" {
        act = collect "life",
        must_go,
        to "kill" { when = any(healed, none(is.box_on_map "life")) },
      },
      state "ammo" {
        act = collect "ammo",
        must_go, need_to_run, need_life,
        to "kill" { when = any(rearmed, none(is.box_on_map "ammo")) },
      },
      state "armour" {
        act = collect "armour",
        must_go, need_to_run, need_life, need_ammo, may_go,
        to "kill" { when = any(in_danger, armoured, none(is.box_on_map "armour")) },
      },
      state "objective" {
        act = objective.play(),
        to "life" { when = all(none(objective.is_urgent), hurt, is.box_on_map "life") },
        to "kill" { when = none(objective.is_waiting) },
      },
    },
    fire_on_the_move(),
  }
end

return factory.register("fsm { ... }", fsm)
