local goal = require("missions.goal")
local missions = require("missions.mission")
local plane = require("tactics.plane")
local school = require("missions.school")

local mission, stage = missions.mission, missions.stage

local FACING_DEGREES = 20
local FACING_SECONDS = 12
local ALLOWED_SECONDS = 20
-- After this long, looking elsewhere is where it went wrong.
local TURNING_SECONDS = 3

---@param battle Battle
local function send_the_enemy_round(battle)
  local place = school.step(school.MIDDLE, school.between(0, 360), 22)
  battle:bring_in("Circler", place.x, place.z)
end

---@type GoalCheck
local function faces_it(battle, state)
  local tank, enemy = battle:tank("players"), battle:tank("Circler")
  state.faced = state.faced or 0
  if math.abs(plane.turn(tank.heading, school.heading(tank, enemy))) < FACING_DEGREES then
    state.faced = state.faced + battle.time - (state.looked or battle.time)
  elseif battle.time > TURNING_SECONDS then
    state.strayed_at = state.strayed_at or battle.time
  end
  state.looked = battle.time
  if state.faced >= FACING_SECONDS then
    return "done"
  elseif battle.time > ALLOWED_SECONDS then
    local reason = "It faced the enemy for only %d of %d seconds. Steer by `enemy.bearing`: if it lags behind, "
      .. "divide that by a smaller number, and if it turns away, check the sign."
    return "failed", string.format(reason, math.floor(state.faced), FACING_SECONDS), state.strayed_at
  end
  return "open", math.ceil(FACING_SECONDS - state.faced) .. " s"
end

return mission "Face the enemy" {
  stage "turn" { start = send_the_enemy_round, goal.custom "Keep your front to the enemy" { check = faces_it } },
  school.stay_in_the_ring(4, "It left the ring. Turn on the spot: `tank:drive` with a throttle of 0."),
  passed = "It never showed a weak side for long.",
}
