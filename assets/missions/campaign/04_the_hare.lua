-- Four laps against the Hare. Each lap puts more in the way.

local director = require("campaign.director")
local feats = require("campaign.feats")
local goal = require("missions.goal")
local medal = require("missions.medal")

local mission, stage = director.mission, director.stage

-- The Hare's route in the match file is the same.
local GATES = { { 50, 52 }, { 78, 4 }, { 54, -48 }, { -4, -38 }, { -56, -48 }, { -78, 4 }, { -30, 52 } }
local GATE_RADIUS = 10
local LAPS = 4
-- How long the Hare gives you before it starts.
local HEAD_START = { easy = 12, normal = 4, hard = 0 }

---Counts the gates that some tanks have passed in order, and returns how many. Any of them may take the next.
---@param battle Battle
---@param who string
---@return integer
local function gates_passed(battle, who)
  local key = "gates of " .. who
  local passed = battle.memory[key] or 0
  local gate = GATES[passed % #GATES + 1]
  battle.memory[key] = passed
  for _, tank in ipairs(director.living(battle, who)) do
    if (tank.x - gate[1]) ^ 2 + (tank.z - gate[2]) ^ 2 < GATE_RADIUS ^ 2 then
      battle.memory[key] = passed + 1
    end
  end
  return battle.memory[key]
end

---@param number integer
---@return Goal
local function lap(number)
  return goal.custom("Drive lap " .. number .. " of " .. LAPS) {
    check = function(battle)
      local passed = gates_passed(battle, "players")
      if passed >= number * #GATES then
        return "done"
      end
      local gate = GATES[passed % #GATES + 1]
      battle:mark("reach", gate[1], gate[2], GATE_RADIUS)
      return "open", "ring " .. passed % #GATES + 1 .. " of " .. #GATES
    end,
  }
end

---@type GoalCheck
local function hare_is_still_racing(battle)
  local passed = gates_passed(battle, "Hare")
  if passed >= LAPS * #GATES then
    return "failed", "The Hare finished first."
  end
  local lead = (battle.memory["gates of players"] or 0) - passed
  if lead == 0 then
    return "open", "level"
  end
  local rings = math.abs(lead) == 1 and "1 ring" or math.abs(lead) .. " rings"
  return "open", (lead > 0 and "you lead by " or "it leads by ") .. rings
end

---@param battle Battle
---@return boolean
local function head_start_is_over(battle)
  return battle.time >= HEAD_START[battle.difficulty]
end

return mission "The Hare" {
  stage "lap 1" {
    say = "I've lent you a scout. Drive through each ring, keep to the road, and press {Dash} on the straights. Go!",
    waves = {
      { "Hare", at = { -38, 48 }, facing = 90, when = head_start_is_over },
      { after = 14, say = "Green capsules make you faster. Mud does not." },
    },
    lap(1),
  },
  stage "lap 2" {
    say = "It's cheating: there are Pillboxes by the track. Don't stop, and they'll never hit you.",
    waves = {
      { "Pillbox", at = { 58, 8 }, facing = 120 },
      { "Pillbox", at = { 6, -24 }, facing = 30 },
      { "Pillbox", at = { -60, 0 }, facing = 320 },
    },
    lap(2),
  },
  stage "lap 3" {
    say = "Watchmen, out for a stroll on the road. Go round them.",
    waves = {
      { "Watchman", at = { 74, 26 }, facing = 10 },
      { "Watchman", at = { 24, -50 }, facing = 90 },
      { "Watchman", at = { -74, -26 }, facing = 185 },
    },
    lap(3),
  },
  stage "lap 4" {
    say = "Last lap, and there are Bulls on the track!",
    waves = {
      { "Bull", at = { 74, -20 }, facing = 180 },
      { "Bull", at = { -74, -20 }, facing = 30, after = 12 },
    },
    lap(LAPS),
  },
  goal.custom "Beat the Hare" { check = hare_is_still_racing, lasting = true },
  medal.finish(),
  medal.within(100),
  feats.at_least("Take 5 speed capsules", 5, feats.take "speed"),
  passed = "Slow and steady had nothing to do with it.",
}
