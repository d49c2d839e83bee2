local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local mission, stage = missions.mission, missions.stage

local HURT_LIFE = 25

---@param battle Battle
local function lay_out(battle)
  local places = school.places_around(battle, { 22, 26 })
  battle:bring_in("Bully", places[1].x, places[1].z)
  battle:add_box("life", places[2].x, places[2].z)
end

---The bully cannot be destroyed until the lesson has been shown.
---@param battle Battle
local function keep_the_bully_whole(battle)
  battle:set_life("Bully", 100)
end

---@type GoalCheck
local function leaves_the_box(battle)
  if battle:tank("players").boxes > 0 then
    return "failed", "It took the life box before it needed it. Go only when `tank.life` is under 40."
  end
  return "open"
end

---@type GoalCheck
local function heals(battle, state)
  if battle:tank("players").boxes > 0 then
    return "done"
  elseif battle.time - state.began > 10 then
    local advice = "When `tank.life` is under 40, drive to the box and do not call `attack`: its orders replace yours."
    return "failed", "It fought on with " .. HURT_LIFE .. " life. " .. advice, state.began
  end
  return "open"
end

return mission "Retreat when hurt" {
  stage "fight" {
    start = lay_out,
    update = keep_the_bully_whole,
    goal.event "Hit the bully" { kind = "hit", who = "Bully", count = math.random(3) },
    goal.custom "Save the life box" { lasting = true, check = leaves_the_box },
    goal.deadline "Be quick" { seconds = 20, reason = "It did not fight. While it is well, it should attack." },
  },
  stage "retreat" {
    say = "Your engine is on fire. Get to the life box!",
    start = function(battle)
      battle:set_life("players", HURT_LIFE)
    end,
    update = keep_the_bully_whole,
    goal.custom "Take the life box" { check = heals },
  },
  stage "finish" {
    start = function(battle)
      battle:set_life("Bully", 20)
    end,
    goal.destroy "Finish the fight" { who = "Bully" },
    goal.deadline "Be quick" { seconds = 25, reason = "It healed, and never went back to the fight." },
  },
  passed = "It left the fight, and came back to win it.",
}
