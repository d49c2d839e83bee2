local drill = require("missions.drill")
local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local BOXES = { ammo = { 16 }, armour = { 18 }, power = { 24 } }

local drills = school.shuffle {
  drill "No shells: ammo, then attack" {
    shells = 0, armour = 60, target = 28, boxes = BOXES,
    expect = { "ammo", "kill" },
    why = "It lacked only shells, so the ammo box alone is the cheapest plan.",
  },
  drill "Bare: armour, then attack" {
    target = 28, boxes = BOXES,
    expect = { "armour", "kill" },
    why = "It lacked only armour. The attack `needs` that, and the armour box is the cheapest step that `gives` it.",
  },
  drill "Neither: power, then attack" {
    shells = 0, target = 28, boxes = BOXES,
    expect = { "power", "kill" },
    why = "It lacked both. The power box `gives` both, so its step must `cost` less than the other two together.",
  },
}

return missions.mission "Goal planning" {
  drills[1], drills[2], drills[3],
  school.review(4, "steps"),
  goal.use_brain "Be a planner" { kind = "planner" },
  update = school.note_switches,
  passed = "Three different plans, and you wrote none of them.",
}
