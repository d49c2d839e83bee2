local drill = require("missions.drill")
local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local SAFE_METRES = 22

---@param battle Battle
local function spring_the_ambush(battle)
  local place = school.places_around(battle, { 11 })[1]
  school.set_up_target(battle, "Target", place, 100)
  battle:set_life("players", 20)
end

---@type GoalCheck
local function gets_away(battle, state)
  battle:set_life("Target", 100)
  if school.distance(battle:tank("players"), battle:tank("Target")) > SAFE_METRES then
    battle:remove("Target")
    return "done"
  elseif battle.time - state.began > 10 then
    return "failed", 'It stayed beside an enemy with 20 life. Hurt and in danger, it must "run".', state.began
  end
  return "open"
end

return missions.mission "The thesis's FSM" {
  drill "Rearm, then kill" {
    shells = 0, armour = 60, target = 26, boxes = { ammo = { 20 } },
    expect = { "ammo", "kill" },
    why = "Ammo outranks a kill.",
  },
  drill "With no enemy, fetch armour" {
    boxes = { armour = { 22 } },
    expect = { "armour" },
    why = 'Bare, and with no enemy in sight, it must go from "kill" to "armour".',
  },
  missions.stage "ambush" {
    say = "An ambush, and you are badly hurt!",
    start = spring_the_ambush,
    goal.custom "Run from the enemy" { check = gets_away },
  },
  drill "Heal fully, rearm, then kill" {
    life = 20, shells = 0, target = 34, boxes = { life = { 14, 22 }, ammo = { 16 } },
    expect = { "life", "life", "ammo", "kill" },
    why = 'Life outranks ammo, and "life" must last until it is `healed`, which takes two boxes.',
  },
  school.review_names({ "kill", "run", "life", "ammo", "armour" }, "state"),
  goal.use_brain "Be a state machine" { kind = "machine" },
  update = school.note_switches,
  passed = "Five states, and each need in its place.",
}
