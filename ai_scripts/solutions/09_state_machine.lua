-- Nothing that the tank can sense says whether it has a load. Its state remembers that.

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

return machine "courier" {
  state "fetch"   { act = drive_to_a_box, to "deliver" { on = "pickup" } },
  state "deliver" { act = drive_home,     to "unload"  { when = is_home } },
  state "unload"  { act = halt,           to "fetch"   { after = 2 } },
}
