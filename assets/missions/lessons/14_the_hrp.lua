local drill = require("missions.drill")
local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local drills = school.shuffle {
  drill "Well armoured: go for the kill" {
    armour = 80, target = 38, boxes = { armour = { 15 } },
    expect = { "kill" },
    why = "With 80 armour, a box is worth less than a kill: compute the rule's priority from what is missing.",
  },
  drill "Bare: armour, then the kill" {
    target = 30, boxes = { armour = { 20 } },
    expect = { "armour", "kill" },
    why = "With no armour, a box close by must outbid a kill.",
  },
  drill "Hurt: two life boxes, then kill" {
    life = 20, armour = 100, target = 30, boxes = { life = { 15, 24 } },
    expect = { "life", "life", "kill" },
    why = "One box ends the releaser, but not the need: make the rule `releaser_safe`.",
  },
  drill "No shells: ammo, then the kill" {
    shells = 0, armour = 100, target = 30, boxes = { ammo = { 22 } },
    expect = { "ammo", "kill" },
    why = 'Fetching ammo is part of killing somebody: give the sub-plan a rule called "fetch ammo".',
  },
}

---@type GoalCheck
local function has_a_sub_plan(battle)
  for _, event in ipairs(battle:events("switch")) do
    if event.to == "fetch ammo" and event.owner ~= "kill somebody" then
      return "failed", 'The rule "fetch ammo" belongs in the sub-plan "kill somebody".'
    end
  end
  return "open"
end

return missions.mission "The thesis's HRP" {
  drills[1], drills[2], drills[3], drills[4],
  school.review_names({ "collect life", "collect armour", "kill somebody", "fetch ammo", "shoot" }, "rule"),
  goal.use_brain "Be a reactive plan" { kind = "plan" },
  goal.custom "Kill through a sub-plan" { lasting = true, check = has_a_sub_plan },
  update = school.note_switches,
  passed = "It weighed each need afresh, on two levels.",
}
