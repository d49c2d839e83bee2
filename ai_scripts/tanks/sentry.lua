-- A decision tree: on every think the sentry asks its questions from the top, down to one leaf.
--
-- A question is asked only while its branch is taken, and an event lasts for one think. So the
-- sentry listens beside the tree, and notes what it hears and feels in `tank.memory`.

local approach = require("skills.approach")
local condition = require("lib.condition")
local decision = require("lib.decision")
local fire_on_the_move = require("skills.fire_on_the_move")
local flee = require("skills.flee")
local is = require("skills.conditions")
local machines = require("lib.machine")
local node = require("lib.node")
local search = require("skills.search")
local senses = require("skills.senses")
local shoot = require("skills.shoot")
local target = require("skills.target")

local ask, random, chance, parallel = decision.ask, decision.random, decision.chance, machines.parallel

local CLOSE_METRES = 26
-- A hit from more than this many degrees off the bow comes from a flank.
local FLANK_DEGREES = 60

local listen = node.action("listen", function(tank)
  for _, event in ipairs(senses.events(tank)) do
    if event.kind == "heard" then
      tank.memory.noise = { x = event.x, z = event.z, time = tank.time }
    elseif event.kind == "hit" and math.abs(tank:bearing_to(event.x, event.z)) > FLANK_DEGREES then
      tank.memory.flank_hit = { time = tank.time }
    end
  end
  tank:draw_circle(tank.x, tank.z, CLOSE_METRES, "red")
  return "running"
end)

---Holds for a while after `listen` makes a note.
---@param name string
---@param key string The note's key in `tank.memory`.
---@param seconds number
---@return Condition
local function lately(name, key, seconds)
  return condition(name, function(tank)
    local note = tank.memory[key]
    return note and tank.time - note.time < seconds
  end)
end

local investigate = node.action("investigate", {
  sign = "Who's there?",
  tick = function(tank)
    local noise = tank.memory.noise
    tank:go_to(noise.x, noise.z)
    tank:draw_line(tank.x, tank.z, noise.x, noise.z, "yellow")
    tank:draw_label(noise.x, noise.z, "heard a shot", "yellow")
    return "running"
  end,
})

local keep_watch = node.action("keep watch", function(tank)
  tank:drive(0, 0.3)
  return "running"
end)

return parallel "sentry" {
  listen,
  ask "seen" {
    test = is.enemy_in_sight,
    yes = ask "close" {
      test = is.enemy_within(CLOSE_METRES),
      yes = parallel "brawl" { target.select(), shoot(20) },
      no = ask "flanked" {
        test = lately("it was hit in the flank", "flank_hit", 3),
        yes = flee(),
        no = parallel "advance" { target.select(), approach() },
      },
    },
    no = ask "heard" {
      test = lately("it heard a shot", "noise", 6),
      yes = investigate,
      no = random "pastime" { hold = 4, chance(3, search()), chance(1, keep_watch) },
    },
  },
  fire_on_the_move(),
}
