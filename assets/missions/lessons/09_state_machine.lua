local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

local mission, stage = missions.mission, missions.stage

local LOADS = 3
local RING = 6
-- A little under the 2 seconds of the brief, since the referee and the script do not look at the same moments.
local UNLOADING_SECONDS = 1.8

---@param battle Battle
local function scatter_boxes(battle)
  for _, place in ipairs(school.places_around(battle, { 20, 24, 28 })) do
    battle:add_box("ammo", place.x, place.z)
  end
end

---@type GoalCheck
local function unloads(battle, state)
  battle:mark("hold", 0, 0, RING, "Depot")
  local is_home = school.distance(battle:tank("players"), school.MIDDLE) < RING
  if is_home then
    state.arrived = state.arrived or battle.time
    return battle.time - state.arrived >= UNLOADING_SECONDS and "done" or "open"
  elseif state.arrived then
    local advice = 'Is it in "deliver" by then? In "unload" it must stop, and leave `after = 2` seconds.'
    return "failed", "It left the depot before it had unloaded. " .. advice
  elseif battle.time > state.began and #battle:events("pickup") > 0 then
    local reason = 'It took a second box with one on board. "fetch" needs a transition with `on = "pickup"`.'
    return "failed", reason, state.began
  end
  return "open"
end

local lesson = {
  goal.use_brain "Be a state machine" { kind = "machine" },
  update = school.note_switches,
  passed = "Three boxes, and it always knew what it was doing.",
}
for load = 1, LOADS do
  table.insert(lesson, stage("fetch " .. load) {
    start = load == 1 and scatter_boxes or nil,
    goal.collect("Fetch box " .. load .. " of " .. LOADS) {},
    goal.deadline "Be quick" { seconds = 15, reason = 'It did not fetch a box. Does "unload" lead back to "fetch"?' },
  })
  table.insert(lesson, stage("unload " .. load) {
    goal.custom "Unload it at the depot" { check = unloads },
    goal.deadline "Be quick" { seconds = 15, reason = "It never brought the box to the depot." },
  })
end
table.insert(lesson, school.review(3, "states"))

return mission "A state machine" (lesson)
