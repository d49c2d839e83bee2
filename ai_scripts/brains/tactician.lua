-- The tactician: a reactive plan for the tracks, with reflexes over it and the gun beside it.
--
--   return require("brains.tactician") { dodges = false }
--
-- It picks its fights by the odds, shows its front and shoots at flanks, takes the boxes that cost it
-- little time, and leaves a fight that it is losing. An option here switches each behaviour off.

local condition = require("lib.condition")
local factory = require("lib.factory")
local foes = require("tactics.foes")
local footwork = require("tactics.footwork")
local gunnery = require("tactics.gunnery")
local machines = require("lib.machine")
local objective = require("skills.objective")
local plans = require("lib.plan")
local radio = require("tactics.radio")
local search = require("skills.search")
local skirmish = require("tactics.skirmish")
local supplies = require("tactics.supplies")
local switches = require("tactics.switches")
local with_defaults = require("brains.options")

local plan, rule, parallel = plans.plan, plans.rule, machines.parallel
local all, may = condition.all, switches.condition

-- Boxes and fights bid what they are worth, marked down by distance. These bid the same from anywhere.
local SEARCH_WORTH = 4
local CALL_WORTH = 8
local OBJECTIVE_WORTH = 40
local RETREAT_WORTH = 60
local MODE_WORTHS = { ["capture the flag"] = 120, ["hold the zone"] = 150 }
local URGENT = 200
-- Whichever of a box and a fight the tank is busy with bids this many times as much, so it does not dither.
local COMMITMENT = 1.3

---@param act Node
---@param worth fun(tank: Tank): number
---@return fun(tank: Tank): number
local function committed(act, worth)
  return function(tank)
    return worth(tank) * (act.active and COMMITMENT or 1)
  end
end

---@param tank Tank
---@return number
local function by_urgency(tank)
  local usual = MODE_WORTHS[tank.mode] or OBJECTIVE_WORTH
  return objective.is_urgent:holds(tank) and URGENT or usual
end

local mode_has_one = condition("the mode has an objective", function(tank)
  return tank.mode ~= "deathmatch" and tank.mode ~= "team deathmatch", tank.mode
end)

---@param given? TacticianOptions
---@return Node
local function tactician(given)
  switches.set(with_defaults("tactician", switches.DEFAULTS, given, switches.REMOVED))

  local has_an_objective = all(may "plays_objective", mode_has_one, objective.is_waiting)
  local should_retreat = all(may "retreats", foes.outmatch_it)
  local fetch, attack, errand = supplies.fetch(), skirmish.attack(), objective.play()

  -- A flag goes to whoever gets there first, mines or no mines.
  ---@param tank Tank
  ---@return boolean
  local function is_racing(tank)
    return errand.active and tank.mode == "capture the flag"
  end

  local move = plan "move" {
    rule "play objective" { priority = by_urgency, when = has_an_objective, act = errand },
    rule "retreat"        { priority = RETREAT_WORTH, when = should_retreat, act = skirmish.retreat() },
    rule "resupply"       { priority = committed(fetch, supplies.worth), when = supplies.box_is_wanted, act = fetch },
    rule "fight"          { priority = committed(attack, skirmish.worth), when = foes.have_prey, act = attack },
    rule "answer a call"  { priority = CALL_WORTH, when = radio.has_a_call, act = radio.answer() },
    rule "search"         { priority = SEARCH_WORTH, act = search() },
  }

  -- The reflexes come after the plan, so that their orders replace its own.
  return parallel "tactician" { radio.talk(foes.prey), move, footwork.reflexes(is_racing), gunnery.fire_at_will() }
end

return factory.register("tactician { ... }", tactician)
