-- Anvil, the first boss: a state machine. It keeps its thick front to you and fires a barrage, and then it has to
-- turn its back to cool down. To beat it, keep moving or hide through the barrage, and halt to fire while it is
-- "Overheated". Do not crowd it: it has a machine gun for that.

local is = require("skills.conditions")
local machines = require("lib.machine")
local moves = require("campaign.moves")

local machine, state, to = machines.machine, machines.state, machines.to

local RANGE = 40
local TOO_CLOSE = 13

return machine "anvil" {
  state "advance" {
    act = moves.hunt(),
    to "swat" { when = is.enemy_within(TOO_CLOSE), after = 1 },
    to "load" { when = moves.sees_prey(RANGE), after = 1 },
  },
  state "swat" {
    act = moves.volley("machine gun", 1.5, "Back off!"),
    to "load" { on = "success" },
  },
  state "load" {
    sign = "Barrage!", act = moves.face_prey,
    to "barrage" { after = 2 },
  },
  state "barrage" {
    act = moves.volley("cannon", 4.5, "Barrage!"),
    to "cool down" { on = "success" },
  },
  state "cool down" {
    sign = "Overheated", act = moves.turn_tail,
    to "advance" { after = 6 },
  },
}
