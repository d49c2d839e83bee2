local drill = require("missions.drill")
local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local raids = school.shuffle {
  drill "Shield, ammo, then the target" {
    say = "There is a shield on the lawn. Take it before armour.",
    shells = 0, target = 28, boxes = { shield = { 24 }, armour = { 16 }, ammo = { 20 } },
    expect = { "shield", "ammo", "kill" },
    why = "A raid is protection, then ammo, then the attack. A selector tries its first child first.",
  },
  drill "Armour, ammo, then the target" {
    say = "There is no shield this time. Armour will have to do.",
    shells = 0, target = 28, boxes = { armour = { 24 }, ammo = { 16 } },
    expect = { "armour", "ammo", "kill" },
    why = 'With no shield, `fetch "shield"` fails. A selector then falls back on `fetch "armour"`, spelt so.',
  },
}

return missions.mission "A behaviour tree" {
  raids[1], raids[2],
  school.review(4, "leaves"),
  goal.use_brain "Be a sequence" { kind = "sequence" },
  update = school.note_switches,
  passed = "Two raids, with a fallback when it was needed.",
}
