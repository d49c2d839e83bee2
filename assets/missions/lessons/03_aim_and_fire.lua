local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local mission, stage = missions.mission, missions.stage

---@param battle Battle
local function set_up_targets(battle)
  local places = school.places_around(battle, { 18, 22, 26 })
  for i, target in ipairs(battle:tanks("Target")) do
    school.set_up_target(battle, target.id, places[i], 30)
  end
end

return mission "Aim and fire" {
  stage "shoot" {
    start = set_up_targets,
    goal.destroy "Destroy the three targets" { who = "Target" },
    goal.deadline "Be quick" {
      seconds = 25,
      reason = "A target still stands. Call `tank:aim_at_tank(enemy.id)` and `tank:fire()` on every think.",
    },
  },
  school.stay_in_the_ring(6, "It left the ring. Only the turret need turn."),
  passed = "Three targets, three wrecks.",
}
