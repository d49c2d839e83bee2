-- Mole: a behaviour tree. It runs from you, drops three mines on the way, and then has to stop for breath.
-- To beat it, never follow in its tracks. Hang back, and shoot it while it pants.

local flee = require("skills.flee")
local moves = require("campaign.moves")
local search = require("skills.search")
local trees = require("lib.behaviour")

local selector, sequence = trees.selector, trees.sequence
local succeed, timeout, times = trees.succeed, trees.timeout, trees.times

local SHY_METRES = 36
-- A mine that is dropped at less than this speed would lie under its own tracks.
local SAFE_SPEED = 4

---@param tank Tank
local function drop_a_mine(tank)
  if tank.speed > SAFE_SPEED and tank.ammo.mine > 0 then
    tank:select_weapon("mine")
    tank:fire()
  end
end

local bolt = sequence "bolt" {
  moves.sees_prey(SHY_METRES),
  times(3, sequence "lay a trail" {
    succeed(timeout(1.2, flee())),
    moves.timed("drop a mine", 0.3, "Mine!", drop_a_mine),
  }),
  succeed(timeout(1, flee())),
  moves.timed("pant", 3, "Out of breath", moves.halt),
}

local dig = sequence "dig" {
  succeed(timeout(4, search())),
  moves.timed("drop a mine", 0.3, "Mine!", drop_a_mine),
}

return selector "mole" { bolt, dig }
