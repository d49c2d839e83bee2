local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local mission, stage = missions.mission, missions.stage

local BRACED_BELOW = 2.5
-- A gun obeys a moment late, so a target that was in sight this lately is a fair one.
local LATELY_SECONDS = 1

---@param battle Battle
local function hide_the_target(battle)
  local tank = battle:tank("players")
  local place = school.find_place(battle, function(place)
    local metres = school.distance(tank, place)
    return metres > 24 and metres < 33 and not school.sees(battle, tank, place)
  end)
  school.set_up_target(battle, "Target", place, 20)
end

---@type GoalCheck
local function wastes_nothing(battle, state)
  local tank = battle:tank("players")
  if school.sees(battle, tank, battle:tank("Target")) then
    state.seen_at = battle.time
  end
  if #battle:events("fire") == 0 then
    state.speed = math.abs(tank.speed) -- before any recoil
  elseif battle.time - (state.seen_at or -math.huge) > LATELY_SECONDS then
    return "failed", "It fired at a target that it could not see. Check `enemy.visible` first."
  elseif state.speed > BRACED_BELOW then
    return "failed", "It fired on the move. Call `tank:stop()`, and fire only once `tank.speed` is under 1."
  end
  return "open"
end

---@param name string
---@return Stage
local function hunt(name)
  return stage(name) {
    start = hide_the_target,
    goal.event("Destroy the " .. name) { kind = "death", who = "Target" },
    goal.deadline "Be quick" {
      seconds = 25,
      reason = "The target still stands. Drive toward it until it is in sight, then halt and fire.",
    },
  }
end

return mission "Make it count" {
  hunt "first target",
  hunt "second target",
  goal.custom "Waste no shell" { lasting = true, check = wastes_nothing },
  passed = "Every shell was braced, and had a clear line.",
}
