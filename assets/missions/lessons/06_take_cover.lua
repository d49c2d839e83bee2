local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local mission, stage = missions.mission, missions.stage

local SPOTS = 6
local WARNING_SECONDS = 8
local HIDING_SECONDS = 2

---Puts the sniper across the tower from one of the spots, and never from the same one twice running.
---@param battle Battle
local function move_the_sniper(battle)
  local memory = battle.memory
  memory.spot = ((memory.spot or 0) + math.random(SPOTS - 1)) % SPOTS
  local heading = memory.spot * 360 / SPOTS + school.between(-8, 8)
  local place = school.step(school.MIDDLE, heading + 180, 40)
  battle:remove("Sniper")
  battle:bring_in("Sniper", place.x, place.z, heading)
  battle:set_ammo("Sniper", "cannon", 0)
end

---@type GoalCheck
local function hides_in_time(battle, state)
  for spot = 1, SPOTS do
    local place = school.step(school.MIDDLE, spot * 360 / SPOTS, 13)
    battle:mark("reach", place.x, place.z, 2.5)
  end
  battle:mark_tanks("avoid", "Sniper", "Sniper")
  local left = state.began + WARNING_SECONDS - battle.time
  if left > 0 then
    return "open", math.ceil(left) .. " s"
  elseif school.sees(battle, battle:tank("Sniper"), battle:tank("players")) then
    return "failed", "The sniper saw it. Drive to a spot for which `tank:line_of_sight` is false."
  end
  return left > -HIDING_SECONDS and "open" or "done"
end

---@param number integer
---@return Stage
local function round(number)
  return stage("round " .. number) {
    say = "The sniper has moved. Get out of its sight.",
    start = move_the_sniper,
    goal.custom("Hide from the sniper, " .. number .. " of 3") { check = hides_in_time },
  }
end

return mission "Take cover" { round(1), round(2), round(3), passed = "The sniper never had a shot." }
