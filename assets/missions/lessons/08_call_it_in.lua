local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local mission, stage = missions.mission, missions.stage

-- Beyond this many metres, a hidden tank is not on the radar.
local OFF_RADAR = 45

---@param battle Battle
local function hide_the_target(battle)
  local gunner, spotter = battle:tank("Gunner"), battle:tank("Spotter")
  local place = school.find_place(battle, function(place)
    return school.distance(gunner, place) > OFF_RADAR
      and not school.sees(battle, gunner, place)
      and school.sees(battle, spotter, place)
  end)
  school.set_up_target(battle, "Target", place, 20)
end

---@type GoalCheck
local function calls_it_in(battle, state)
  for _, event in ipairs(battle:events("message")) do
    if event.tank == battle:tank("Spotter").id then
      return "done"
    end
  end
  if battle.time - state.began > 5 then
    return "failed", "The spotter saw the target, and told nobody. Call `tank:send`."
  end
  return "open"
end

---@param name string
---@return Stage
local function hunt(name)
  return stage(name) {
    start = hide_the_target,
    goal.custom("Call in the " .. name) { check = calls_it_in },
    goal.event "Destroy it" { kind = "death", who = "Target" },
    goal.deadline "Be quick" {
      seconds = 28,
      reason = "The target still stands. The message must hold its place, "
        .. 'and the gunner must read `tank:events("message")` and drive there.',
    },
  }
end

return mission "Call it in" { hunt "first target", hunt "second target", passed = "One saw, and the other struck." }
