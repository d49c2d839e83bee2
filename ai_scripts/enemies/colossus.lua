-- Colossus, the last boss: a state machine with a behaviour tree for each third of its life. It fires rockets, then
-- it charges like a Bull, and at the end it does all that it knows. To beat it, put a pillar between you and each
-- attack, and shoot its back whenever it stops to cool.

local is = require("skills.conditions")
local machines = require("lib.machine")
local moves = require("campaign.moves")
local trees = require("lib.behaviour")

local machine, state, to = machines.machine, machines.state, machines.to
local selector, sequence = trees.selector, trees.sequence

local RANGE = 45

---@param weapon string
---@param sign string
---@return Node
local function salvo(weapon, sign)
  return sequence(weapon .. " salvo") { moves.timed("load", 1.8, sign, moves.face_prey), moves.volley(weapon, 3, sign) }
end

---@return Node
local function stampede()
  return sequence "stampede" {
    moves.timed("snort", 1.8, "Charging!", moves.face_prey),
    moves.timed("charge", 2.5, "Charging!", function(tank)
      tank:drive(1, 0)
      tank:dash()
    end),
  }
end

---Makes a phase: it finds its prey, makes two attacks, and cools down.
---@param first Node
---@param second Node
---@param cooling_seconds number
---@return Node
local function phase(first, second, cooling_seconds)
  local cool_down = moves.timed("cool down", cooling_seconds, "Overheated", moves.turn_tail)
  return selector "fight" { sequence "attack" { moves.sees_prey(RANGE), first, second, cool_down }, moves.hunt() }
end

return machine "colossus" {
  state "proud" {
    act = phase(salvo("cannon", "Barrage!"), salvo("rocket", "Rockets!"), 6),
    to "angry" { when = is.life_below(2 / 3) },
  },
  state "angry" {
    act = phase(stampede(), stampede(), 5),
    to "desperate" { when = is.life_below(1 / 3) },
  },
  state "desperate" {
    act = phase(salvo("rocket", "Rockets!"), stampede(), 4.5),
  },
}
