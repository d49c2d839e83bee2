-- Hare: a decision tree. It races round its `route`, and takes a nap at every ring that it reaches before you.
-- To beat it, keep going, however far ahead it gets. It does not dash, and a shell sends it spinning.

local condition = require("lib.condition")
local decision = require("lib.decision")
local moves = require("campaign.moves")
local node = require("lib.node")

local ask = decision.ask

local ROUTE = bjs.options.route or { { -20, -20 }, { 20, -20 }, { 20, 20 }, { -20, 20 } }
local NAP_SECONDS = 4.5
local RING_METRES = 6

local ring, wakes_at = 1, 0

local is_asleep = condition("it is asleep", function(tank)
  return tank.time < wakes_at
end)

local is_at_its_ring = condition("it is at its next ring", function(tank)
  return tank:distance_to(ROUTE[ring][1], ROUTE[ring][2]) < RING_METRES, ring
end)

-- The mission marks the ring that you must reach next. The Hare leads if that is in the half lap behind it.
local is_leading = condition("it is in the lead", function(tank)
  local yours = tank:marks("reach")[1]
  for behind = 0, yours and #ROUTE / 2 or -1 do
    local passed = ROUTE[(ring - behind - 1) % #ROUTE + 1]
    if math.abs(passed[1] - yours.x) + math.abs(passed[2] - yours.z) < RING_METRES then
      return true, behind
    end
  end
  return false
end)

---Makes an action that counts a ring as passed, and then rests.
---@param name string
---@param seconds number
---@return Action
local function pass_the_ring(name, seconds)
  return node.action(name, function(tank)
    ring = ring % #ROUTE + 1
    wakes_at = tank.time + seconds
    return "success"
  end)
end

local run = node.action("run", function(tank)
  tank:go_to(ROUTE[ring][1], ROUTE[ring][2])
  return "running"
end)

return ask "asleep" {
  test = is_asleep,
  yes = moves.timed("nap", NAP_SECONDS, "Zzz", moves.halt),
  no = ask "at a ring" {
    test = is_at_its_ring,
    yes = ask "leading" { test = is_leading, yes = pass_the_ring("yawn", NAP_SECONDS), no = pass_the_ring("hurry", 0) },
    no = run,
  },
}
