local fight = require("tactics.fight")
local foes = require("tactics.foes")
local gunnery = require("tactics.gunnery")
local machines = require("lib.machine")
local plane = require("tactics.plane")
local plans = require("lib.plan")
local search = require("skills.search")
local supplies = require("tactics.supplies")
local with_defaults = require("brains.options")

local plan, rule, parallel = plans.plan, plans.rule, machines.parallel

local DEFAULTS = {
  takes_cover = true,
  dodges = true,
  avoids_mines = true,
  avoids_crossfire = true,
  retreats = true,
  lays_mines = true,
  plays_class = true,
  plays_objective = true,
}

local STICK = 1.3
local KILL = 60
local BASE = 8
local EVEN = 0
local WEAK = 0.5
local RETREAT = 70
local RETREAT_LEAD = 15
local RETREAT_BELOW = 70
local RETREAT_METRES = 25
local HALVING = 30

return function(given)
  local options = with_defaults("tactician", DEFAULTS, given)
  local stock = supplies.new(options)
  local function by_the_odds(tank)
    local prey = foes.prey(tank)
    local mine = foes.own_toughness(tank)
    return BASE + KILL * (1 + WEAK * plane.ramp(prey.toughness, 100, 20)) * plane.ramp(mine - prey.toughness + 30 * (1 - prey.attention), EVEN - 10, EVEN + 50) / (1 + prey.reach / HALVING)
  end
  local function outmatched(tank)
    local mine = foes.own_toughness(tank)
    if not options.retreats or mine > RETREAT_BELOW then return false end
    for _, foe in ipairs(foes.all(tank)) do
      if foe.contact.distance < RETREAT_METRES and foe.attention > 0.3 and foe.toughness > mine + RETREAT_LEAD then return true end
    end
    return false
  end
  local function sticky(act, f) return function(tank) return f(tank) * (act.active and STICK or 1) end end
  local fetch, skirmish = stock.fetch(), fight.skirmish(options)
  return parallel "tactician" {
    plan "move" {
      rule "retreat" { priority = RETREAT, when = outmatched, act = fight.run(options, stock) },
      rule "resupply" { priority = sticky(fetch, stock.appeal), when = stock.box, act = fetch },
      rule "fight" { priority = sticky(skirmish, by_the_odds), when = foes.prey, act = skirmish },
      rule "search" { priority = 5, act = search() },
    },
    gunnery.new(options),
  }
end
