-- Heron: a behaviour tree. It shoots from far off, after two seconds of "Taking aim", and then changes its perch.
-- To beat it, duck out of sight or dash as it fires, and close in between shots. Up close it can only run.

local flee = require("skills.flee")
local is = require("skills.conditions")
local moves = require("campaign.moves")
local trees = require("lib.behaviour")

local selector, sequence, guard = trees.selector, trees.sequence, trees.guard

local RANGE = bjs.options.range or 70
local PANIC_METRES = 16
local PERCH_METRES, PERCH_DEGREES = 45, 20

---@param tank Tank
local function change_perch(tank)
  local prey = moves.prey(tank)
  if prey then
    moves.go_beside(tank, prey, moves.heading_from(tank, prey) + PERCH_DEGREES, PERCH_METRES)
  end
end

-- The guard starts the aim again whenever the prey slips out of sight.
local snipe = sequence "snipe" {
  guard(moves.sees_prey(RANGE), sequence "one shot" {
    moves.timed("take aim", 2, "Taking aim", moves.face_prey),
    moves.volley("cannon", 0.7, "Firing!"),
  }),
  moves.timed("change perch", 2.5, "Moving", change_perch),
}

return selector "heron" {
  guard(is.enemy_within(PANIC_METRES), flee()),
  snipe,
  moves.hunt(),
}
