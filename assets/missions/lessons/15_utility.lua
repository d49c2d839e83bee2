local drill = require("missions.drill")
local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local BY_NEED = "A great need outweighs a short drive. Each option must consider both its need and its distance."
local BY_DISTANCE = "The needs were equal, so the nearer box is better. Each option must consider need and distance."

local drills = school.shuffle {
  drill "Dying: life, though it is far" {
    life = 15, armour = 85, boxes = { life = { 32 }, armour = { 14 } },
    expect = { "life" }, why = BY_NEED,
  },
  drill "Bare: armour, though it is far" {
    life = 85, armour = 10, boxes = { life = { 14 }, armour = { 32 } },
    expect = { "armour" }, why = BY_NEED,
  },
  drill "Equal needs, and life is near" {
    life = 85, armour = 85, boxes = { life = { 14 }, armour = { 38 } },
    expect = { "life" }, why = BY_DISTANCE,
  },
  drill "Equal needs, and armour is near" {
    life = 10, armour = 10, boxes = { life = { 38 }, armour = { 14 } },
    expect = { "armour" }, why = BY_DISTANCE,
  },
}

return missions.mission "Utility scoring" {
  drills[1], drills[2], drills[3], drills[4],
  school.review(2, "options"),
  goal.use_brain "Score your options" { kind = "utility" },
  update = school.note_switches,
  passed = "It weighed need against distance, with no threshold anywhere.",
}
