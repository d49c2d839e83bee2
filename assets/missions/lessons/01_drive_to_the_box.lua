local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local mission, stage = missions.mission, missions.stage

---@param battle Battle
local function put_down_a_box(battle)
  local place = school.places_around(battle, { 28 })[1]
  battle:add_box("armour", place.x, place.z)
end

return mission "Drive to the box" {
  stage "drive" {
    say = "There is a box on the lawn. Go and get it.",
    start = put_down_a_box,
    goal.collect "Take the box" {},
    goal.deadline "Be quick" {
      seconds = 12,
      reason = "It never reached the box. Send it there with `tank:go_to(box.x, box.z)`.",
    },
  },
  passed = "It found its own way to the box.",
}
