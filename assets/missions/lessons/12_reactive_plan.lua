local drill = require("missions.drill")
local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local BOXES = { life = { 24 }, ammo = { 16 } }

local drills = school.shuffle {
  drill "Well and armed: fight" {
    target = 26, boxes = BOXES,
    expect = { "kill" },
    why = "It needed nothing. A rule with no `when` always bids.",
  },
  drill "No shells: rearm, then fight" {
    shells = 0, target = 26, boxes = BOXES,
    expect = { "ammo", "kill" },
    why = "With no shells, a rule for ammo must outbid the attack.",
  },
  drill "Hurt: heal, then fight" {
    life = 25, target = 26, boxes = BOXES,
    expect = { "life", "kill" },
    why = "When it is hurt, the rule for life must outbid the attack. The higher priority wins.",
  },
  drill "Both: heal, rearm, then fight" {
    life = 25, shells = 0, target = 26, boxes = BOXES,
    expect = { "life", "ammo", "kill" },
    why = "When both rules bid, life must have the higher priority. Once it is healed, ammo must still bid.",
  },
}

return missions.mission "A reactive plan" {
  drills[1], drills[2], drills[3], drills[4],
  school.review(3, "rules"),
  goal.use_brain "Be a reactive plan" { kind = "plan" },
  update = school.note_switches,
  passed = "It always put first things first.",
}
