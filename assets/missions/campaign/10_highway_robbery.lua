-- An ambush. Each convoy is longer and better guarded, and all drive through the village to the west road.

local director = require("campaign.director")
local feats = require("campaign.feats")
local goal = require("missions.goal")
local medal = require("missions.medal")

local mission, stage, clear = director.mission, director.stage, director.clear

local EAST_ROAD, BEHIND_IT = { 96, -3 }, { 112, -6 }

local is_a_kill, is_a_hauler_destroyed = feats.kill(), feats.kill "hauler"

---@type EventTest
local function is_an_escort_destroyed(event, battle)
  return is_a_kill(event, battle) and not is_a_hauler_destroyed(event, battle)
end

return mission "Highway robbery" {
  stage "first convoy" {
    say = "They're coming from the east. Hide by the houses, let them by, and shoot them in the back.",
    waves = {
      { "Hauler", at = EAST_ROAD, facing = 270, after = 3 },
      { "Hauler", at = EAST_ROAD, facing = 270, after = 7, say = "Those red barrels are very near the road." },
    },
    clear("Stop the first convoy", "Hauler"),
  },
  stage "second convoy" {
    say = "Get back to the village. The next one has an escort, but only the Haulers matter.",
    waves = {
      { box = "ammo", at = { 0, 8 } },
      { "Hauler", at = EAST_ROAD, facing = 270, after = 6 },
      { "Hauler", at = EAST_ROAD, facing = 270, after = 9 },
      { "Hauler", at = EAST_ROAD, facing = 270, after = 12, not_on = "easy" },
      { "Gnat", at = BEHIND_IT, count = 3, after = 14 },
      { "Bull", at = BEHIND_IT, after = 16 },
    },
    clear("Stop the second convoy", "Hauler"),
  },
  stage "third convoy" {
    say = "The last one is the big one. There's double damage for you in the square.",
    waves = {
      { box = "ammo", at = { 0, 8 } },
      { box = "double damage", at = { 0, -8 } },
      { "Hauler", at = EAST_ROAD, facing = 270, after = 6 },
      { "Hauler", at = EAST_ROAD, facing = 270, after = 9 },
      { "Hauler", at = EAST_ROAD, facing = 270, after = 12 },
      { "Hauler", at = EAST_ROAD, facing = 270, after = 15, not_on = "easy" },
      { "Heron", at = { 60, -30 }, after = 10 },
      { "Gnat", at = BEHIND_IT, count = 3, after = 16 },
      { "Bull", at = BEHIND_IT, after = 20 },
    },
    clear("Stop the third convoy", "Hauler"),
  },
  goal.keep_out "Let no Hauler get away" {
    who = "Hauler", at = { -116, 5 }, radius = 10, label = "West road", reason = "A Hauler got away.",
  },
  medal.finish(),
  feats.at_least("Destroy 7 escorts as well", 7, is_an_escort_destroyed),
  feats.at_least("Land 5 shells from behind", 5, feats.hit_from_behind),
  passed = "No steel for the Foundry this week.",
}
