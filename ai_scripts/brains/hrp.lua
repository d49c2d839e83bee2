-- The hierarchical reactive plan: on every think a tank weighs all its needs afresh.
--
--   return require("brains.hrp") { cautious_below = 0.4 }

local approach = require("skills.approach")
local collect = require("skills.collect")
local condition = require("lib.condition")
local fire_on_the_move = require("skills.fire_on_the_move")
local is = require("skills.conditions")
local machines = require("lib.machine")
local plans = require("lib.plan")
local search = require("skills.search")
local senses = require("skills.senses")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")
local with_defaults = require("brains.options")

local plan, rule, parallel, selector = plans.plan, plans.rule, machines.parallel, trees.selector
local all, any = condition.all, condition.any

---Distances are metres. Levels are shares, from 0 (empty) to 1 (full).
---@class HrpOptions
---@field fighting_distance? number How far it keeps from its target.
---@field cautious_below? number With less life than this, it fetches life from any distance.
---@field healed_at? number Once it is collecting life, it goes on until it has this much.
---@field rearm_below? number With less ammo than this, it fetches more from any distance.
---@field life_detour? number A life box this near is close.
---@field armour_detour? number An armour box this near is close.
---@field ammo_detour? number An ammo box this near is close.
local DEFAULTS = {
  fighting_distance = 14,
  cautious_below = 0.4,
  healed_at = 0.7,
  rearm_below = 0.05,
  life_detour = 20,
  armour_detour = 20,
  ammo_detour = 12,
}

local KILL_PRIORITY = 30
local RANGE_SLACK = 1.4

---@param tank Tank
---@return number
local function by_missing_life(tank)
  return 120 * (1 - senses.life(tank))
end

---@param tank Tank
---@return number
local function by_missing_armour(tank)
  return 20 + 50 * (1 - senses.armour(tank))
end

---@param given? HrpOptions
---@return Node
return function(given)
  local options = with_defaults("hrp", DEFAULTS, given)

  local life_is_needed = all(is.life_below(options.cautious_below), is.box_on_map "life")
  local life_is_close = is.box_within("life", options.life_detour)
  local armour_is_close = is.box_within("armour", options.armour_detour)
  local ammo_is_close = all(is.ammo_below(0.5), is.box_within("ammo", options.ammo_detour))
  local out_of_ammo = all(is.ammo_below(options.rearm_below), is.box_on_map "ammo")
  local too_far = target.is_beyond(options.fighting_distance * RANGE_SLACK)

  local find_a_target = selector "find a target" { target.select(), search() }

  local kill_somebody = plan "kill somebody" {
    rule "select target" { priority = 30, when = target.is_invalid, act = find_a_target },
    rule "collect ammo"  { priority = 50, when = ammo_is_close, act = collect "ammo" },
    rule "fetch ammo"    { priority = 40, when = out_of_ammo, act = collect "ammo" },
    rule "approach"      { priority = 20, when = too_far, act = approach() },
    rule "shoot"         { priority = 10, act = shoot(options.fighting_distance) },
  }

  local score = plan "score" {
    rule "collect life" {
      when = any(life_is_needed, life_is_close), priority = by_missing_life, releaser_safe = true,
      act = collect("life", options.healed_at),
    },
    rule "collect armour" { when = armour_is_close, priority = by_missing_armour, act = collect "armour" },
    rule "kill somebody"  { priority = KILL_PRIORITY, act = kill_somebody },
  }

  return parallel "hrp" { score, fire_on_the_move() }
end
