local drill = require("missions.drill")
local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local drills = school.shuffle {
  drill "A far target: use the cannon" {
    target = 30, bullets = 200, boxes = { ammo = { 18 } },
    expect = { "kill" }, weapon = "cannon",
    why = "With an enemy in sight and over 16 m off, the answer is the cannon.",
  },
  drill "A near one: use the machine gun" {
    target = 11, bullets = 200, boxes = { ammo = { 18 } },
    expect = { "kill" }, weapon = "machine gun",
    why = "A shell is weak up close: ask `is.enemy_within(16)`.",
  },
  drill "No enemy, and hurt: heal" {
    life = 30, boxes = { life = { 24 }, ammo = { 16 } },
    expect = { "life" },
    why = "With no enemy in sight, ask `is.life_below(0.5)`.",
  },
  drill "No enemy, and well: stock up" {
    boxes = { life = { 16 }, ammo = { 24 } },
    expect = { "ammo" },
    why = "With no enemy in sight and life to spare, the answer is ammo.",
  },
}

return missions.mission "A decision tree" {
  drills[1], drills[2], drills[3], drills[4],
  school.review(3, "leaves"),
  goal.use_brain "Be a decision tree" { kind = "decision" },
  update = school.note_switches,
  passed = "Four situations, and the right answer to each.",
}
