-- Lesson 9: a state machine.

local machines = require("lib.machine")

local machine, state, to = machines.machine, machines.state, machines.to

---@param tank Tank
local function drive_to_a_box(tank)
  local box = tank:bonuses()[1]
  if box then
    tank:go_to(box.x, box.z)
  end
end

---The depot is in the middle of the map.
---@param tank Tank
local function drive_home(tank)
  tank:go_to(0, 0)
end

---@param tank Tank
local function halt(tank)
  tank:stop()
end

---@param tank Tank
---@return boolean
local function is_home(tank)
  return tank:distance_to(0, 0) < 4
end

-- It starts in the first state. A transition takes one of these triggers:
--   to "name" { when = test }    the test is true
--   to "name" { on = "pickup" }  the tank has just taken a box
--   to "name" { after = 5 }      it has been in this state for 5 seconds
return machine "courier" {
  state "fetch" {
    act = drive_to_a_box,
    -- YOUR TURN: go to "deliver" when it takes a box.
  },
  state "deliver" {
    act = drive_home,
    to "unload" { when = is_home },
  },
  state "unload" {
    act = halt,
    -- YOUR TURN: go back to "fetch" after 2 seconds.
  },
}
