-- Watchman: a decision tree. It walks up and down one beat, and sees only what is in front of it.
-- To beat it, let it go by, halt, and shoot it in the back. One braced shell is enough.

local condition = require("lib.condition")
local decision = require("lib.decision")
local moves = require("campaign.moves")
local node = require("lib.node")
local trees = require("lib.behaviour")

local ask, sequence = decision.ask, trees.sequence

local BEAT_METRES = bjs.options.beat or 30
local VIEW_METRES, VIEW_DEGREES = 38, 50
local ALARM_SECONDS = 5

local sees_you = condition("somebody is in front of it", function(tank)
  local prey = moves.prey(tank)
  return prey and prey.visible and prey.distance < VIEW_METRES and math.abs(prey.bearing) < VIEW_DEGREES
end)

local alarmed_until = 0

local was_hit = condition("it was hit lately", function(tank)
  if tank:events("hit")[1] then
    alarmed_until = tank.time + ALARM_SECONDS
  end
  return tank.time < alarmed_until
end)

-- Its beat runs straight ahead from where it first stands.
local here, there

local walk_the_beat = node.action("walk the beat", function(tank)
  if not here then
    local heading = math.rad(tank.heading)
    here = { x = tank.x, z = tank.z }
    there = { x = tank.x + BEAT_METRES * math.sin(heading), z = tank.z - BEAT_METRES * math.cos(heading) }
  end
  tank:aim_ahead()
  if tank:go_to(there.x, there.z) ~= "moving" then
    here, there = there, here
  end
  return "running"
end)

return ask "sees you" {
  test = sees_you,
  yes = sequence "challenge" { moves.timed("warn", 1.5, "Halt!", moves.face_prey), moves.volley("cannon", 1, "Halt!") },
  no = ask "was hit" {
    test = was_hit,
    yes = moves.timed("look round", ALARM_SECONDS, "Who's there?", moves.face_prey),
    no = walk_the_beat,
  },
}
