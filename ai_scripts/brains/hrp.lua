-- The hierarchical reactive plan: on every think a tank weighs all its needs afresh.
--
--   return require("brains.hrp") { cautious_below = 0.4 }
--
-- Life, armour and a kill all bid in one currency: what the tank stands to gain, marked down by how far
-- it must drive for it. So it presses a fight that it should win, and leaves one that it would lose for
-- a box that turns the odds. The gun works on its own, whichever rule runs.

local approach = require("skills.approach")
local boxes = require("skills.boxes")
local collect = require("skills.collect")
local condition = require("lib.condition")
local factory = require("lib.factory")
local fire_on_the_move = require("skills.fire_on_the_move")
local is = require("skills.conditions")
local machines = require("lib.machine")
local objective = require("skills.objective")
local plans = require("lib.plan")
local prize = require("skills.prize")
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
---@field cautious_below? number With less life than this, it leaves any fight to fetch more.
---@field healed_at? number Once it is collecting life, it goes on until it has this much.
---@field rearm_below? number With less ammo than this, it fetches more from any distance.
---@field rearmed_at? number With this much ammo, it passes ammo boxes by.
---@field life_detour? number A life box is close if the detour to it is no longer than this.
---@field armour_detour? number The same, for armour.
---@field ammo_detour? number The same, for ammo.
local DEFAULTS = {
  fighting_distance = 25,
  cautious_below = 0.35,
  healed_at = 0.45,
  rearm_below = 0.04,
  rearmed_at = 0.45,
  life_detour = 35,
  armour_detour = 80,
  ammo_detour = 35,
}

-- What it is worth to fill life or armour from empty, to destroy a tank, and to look for one.
local LIFE_WORTH = 35
local ARMOUR_WORTH = 320
local KILL_WORTH = 45
local SEARCH_WORTH = 10
-- What an announced bonus is worth.
local PRIZE_WORTH = 300
-- What a flag or a boost is worth, from wherever the tank is.
local OBJECTIVE_WORTH = 100
-- A drive of this many metres halves a thing's worth.
local HALVING_METRES = 45
-- A tank with this much more life and armour than its enemy is sure to win their fight.
local SURE_LEAD = 20
-- Outbids everything else.
local URGENT = 200
-- It approaches a target that is beyond this many times its fighting distance.
local RANGE_SLACK = 1.3

---@param worth number
---@param metres number
---@return number
local function at_a_distance(worth, metres)
  return worth / (1 + metres / HALVING_METRES)
end

---@param tank Tank
---@param kind "life"|"armour"
---@param worth number
---@return number
local function by_missing(tank, kind, worth)
  local box, missing = boxes.handiest(tank, kind), 1 - senses[kind](tank)
  return box and at_a_distance(worth * missing, box.detour) or 0
end

---@param tank Tank
---@return number
local function by_missing_armour(tank)
  return by_missing(tank, "armour", ARMOUR_WORTH)
end

---@param tank Tank
---@return number
local function by_the_odds(tank)
  local enemy = target.easiest(tank)
  if not enemy then
    return SEARCH_WORTH
  end
  local lead = tank.life + tank.armour - senses.toughness(tank, enemy)
  local chance = math.max(0, math.min(1, (1 + lead / SURE_LEAD) / 2))
  return at_a_distance(KILL_WORTH * chance, enemy.distance)
end

---@param tank Tank
---@return number
local function by_its_distance(tank)
  local spot = prize.due(tank)
  return spot and at_a_distance(PRIZE_WORTH, spot.distance) or 0
end

---@param tank Tank
---@return number
local function by_urgency(tank)
  return objective.is_urgent:holds(tank) and 2 * URGENT or OBJECTIVE_WORTH
end

---@param given? HrpOptions
---@return Node
local function hrp(given)
  local options = with_defaults("hrp", DEFAULTS, given)

  local life_is_needed = all(is.life_below(options.cautious_below), is.box_on_map "life")
  local life_is_close = all(is.life_below(1), is.box_on_the_way("life", options.life_detour))
  local armour_is_close = all(is.armour_below(1), is.box_on_the_way("armour", options.armour_detour))
  local ammo_is_close = all(is.ammo_below(options.rearmed_at), is.box_on_the_way("ammo", options.ammo_detour))
  local out_of_ammo = all(is.ammo_below(options.rearm_below), is.box_on_map "ammo")
  local too_far = target.is_beyond(options.fighting_distance * RANGE_SLACK)

  ---@param tank Tank
  ---@return number
  local function by_missing_life(tank)
    return life_is_needed:holds(tank) and URGENT or by_missing(tank, "life", LIFE_WORTH)
  end

  local find_a_target = selector "find a target" { target.select(), search() }

  local kill_somebody = plan "kill somebody" {
    rule "collect ammo"  { priority = 50, when = ammo_is_close, act = collect "ammo" },
    rule "fetch ammo"    { priority = 40, when = out_of_ammo, act = collect "ammo" },
    rule "select target" { priority = 30, when = target.is_invalid, act = find_a_target },
    rule "approach"      { priority = 20, when = too_far, act = approach() },
    rule "shoot"         { priority = 10, act = shoot(options.fighting_distance) },
  }

  local score = plan "score" {
    rule "collect life" {
      priority = by_missing_life, when = any(life_is_needed, life_is_close), releaser_safe = true,
      act = collect("life", options.healed_at),
    },
    rule "play objective" { priority = by_urgency, when = objective.is_waiting, act = objective.play() },
    rule "collect prize"  { priority = by_its_distance, when = prize.is_due, act = prize.collect() },
    rule "collect armour" { priority = by_missing_armour, when = armour_is_close, act = collect "armour" },
    rule "kill somebody"  { priority = by_the_odds, act = kill_somebody },
  }

  return parallel "hrp" { score, fire_on_the_move() }
end

return factory.register("hrp { ... }", hrp)
