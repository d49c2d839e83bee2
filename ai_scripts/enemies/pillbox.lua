-- Pillbox: a state machine. It never moves, and fires at the spot where you stood when it called "Firing!".
-- To beat it, drive off that spot, halt, and shoot while it reloads. Its hull never turns, so go round the side.

local machines = require("lib.machine")
local moves = require("campaign.moves")

local machine, state, to = machines.machine, machines.state, machines.to

local RANGE = bjs.options.range or 45

---@param tank Tank
local function pick_a_spot(tank)
  local prey = moves.prey(tank)
  if prey then
    tank:aim_at(prey.x, prey.z, prey.y)
  end
end

---@param tank Tank
local function fire(tank)
  tank:fire()
end

return machine "pillbox" {
  state "watch" {
    act = pick_a_spot,
    to "aim" { when = moves.sees_prey(RANGE), after = 0.5 },
  },
  state "aim" {
    sign = "Firing!", enter = pick_a_spot,
    to "fire" { after = 1 },
  },
  state "fire" {
    sign = "Firing!", act = fire,
    to "reload" { after = 0.6 },
  },
  state "reload" {
    sign = "Reloading",
    to "watch" { after = 2 },
  },
}
