-- Gnat: a reactive plan. It comes in a swarm, buzzes round you, and has to stand still to sting.
-- To beat it, save your fire for the one that has stopped. The machine gun suits it, and any hit scares it off.

local flee = require("skills.flee")
local is = require("skills.conditions")
local moves = require("campaign.moves")
local plans = require("lib.plan")
local trees = require("lib.behaviour")

local plan, rule = plans.plan, plans.rule
local sequence, succeed, timeout = trees.sequence, trees.succeed, trees.timeout

local CIRCLE_METRES = 13
-- Each has a way round and a patience of its own, so that a swarm does not sting all at once.
local STEP_DEGREES = math.random() < 0.5 and 50 or -50
local BUZZ_SECONDS = 1.5 + 2 * math.random()

---@param tank Tank
local function circle(tank)
  local prey = moves.prey(tank)
  if prey then
    moves.go_beside(tank, prey, moves.heading_from(tank, prey) + STEP_DEGREES, CIRCLE_METRES)
  end
end

local pester = sequence "buzz and sting" {
  moves.timed("buzz", BUZZ_SECONDS, "Bzzz", circle),
  moves.timed("settle", 1, "Stinging!", moves.face_prey),
  moves.volley("machine gun", 1.5, "Stinging!"),
}

return plan "gnat" {
  rule "scatter" { priority = 3, when = is.just_hit, releaser_safe = true, act = succeed(timeout(1, flee())) },
  rule "pester"  { priority = 2, when = moves.sees_prey(20), releaser_safe = true, act = pester },
  rule "swarm"   { priority = 1, act = moves.hunt() },
}
