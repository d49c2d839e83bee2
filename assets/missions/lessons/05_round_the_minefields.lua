local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local mission, stage = missions.mission, missions.stage

-- Each minefield lies this many metres along the straight way to the ring, and up to the second to one side of it.
local FIELDS = { { -18, 3 }, { 0, 9 }, { 18, 3 } }

---@param battle Battle
local function lay_out(battle)
  local course = school.between(0, 360)
  local start = school.step(school.MIDDLE, course, -38)
  battle:place("players", start.x, start.z, course)
  battle.memory.ring = school.step(school.MIDDLE, course, 38)
  battle.memory.fields = {}
  for i, field in ipairs(FIELDS) do
    local on_the_way = school.step(school.MIDDLE, course, field[1])
    battle.memory.fields[i] = school.step(on_the_way, course + 90, school.between(-field[2], field[2]))
  end
end

---@param battle Battle
---@return number x
---@return number z
local function the_ring(battle)
  return battle.memory.ring.x, battle.memory.ring.z
end

---@param number integer
---@return Goal
local function minefield(number)
  return goal.keep_out("Keep out of minefield " .. number) {
    at = function(battle)
      return battle.memory.fields[number].x, battle.memory.fields[number].z
    end,
    radius = school.between(5, 8),
    label = "Mines",
    reason = "It drove into a minefield. Call `tank:avoid(x, z, radius)` for each, on every think.",
  }
end

return mission "Round the minefields" {
  stage "cross" {
    start = lay_out,
    goal.reach "Reach the far ring" { at = the_ring },
    minefield(1), minefield(2), minefield(3),
    goal.deadline "Be quick" { seconds = 25, reason = "It never reached the ring. Drive there with `tank:go_to`." },
  },
  passed = "It found a way round.",
}
