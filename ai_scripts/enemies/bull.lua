-- Bull: a state machine. It picks a line, calls "Charging!", and cannot steer once it is off.
-- To beat it, drive out of that line, and shoot it while it is dizzy. It stops for no wall and no cliff.

local condition = require("lib.condition")
local machines = require("lib.machine")
local moves = require("campaign.moves")

local machine, state, to = machines.machine, machines.state, machines.to

local CHARGE_METRES = 28

local spot = { x = 0, z = 0 }

---@param tank Tank
local function pick_a_line(tank)
  local prey = moves.prey(tank) or tank
  spot = { x = prey.x, z = prey.z }
end

---@param tank Tank
local function line_up(tank)
  moves.turn(tank, tank:bearing_to(spot.x, spot.z))
end

---@param tank Tank
local function charge(tank)
  tank:drive(1, 0)
  tank:dash()
end

local has_crashed = condition("it has crashed", function(tank)
  return tank.speed < 3, tank.speed
end)

return machine "bull" {
  state "stalk" {
    act = moves.hunt(),
    to "snort" { when = moves.sees_prey(CHARGE_METRES) },
  },
  state "snort" {
    sign = "Charging!", enter = pick_a_line, act = line_up,
    to "charge" { after = 1.4 },
  },
  state "charge" {
    sign = "Charging!", act = charge,
    to "dizzy" { when = has_crashed, after = 0.6 },
    to "dizzy" { after = 2.2 },
  },
  state "dizzy" {
    sign = "Dizzy", act = moves.halt,
    to "stalk" { after = 3 },
  },
}
