-- An ambush. Each convoy is longer and better guarded, and all drive through the village to the west road.

local director = require("campaign.director")
local feats = require("campaign.feats")
local goal = require("missions.goal")
local medal = require("missions.medal")

local mission, stage, clear = director.mission, director.stage, director.clear

local EAST_ROAD, SOUTH_FARM, NORTH_FIELDS = { 96, -3 }, { 84, 46 }, { 84, -56 }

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
    say = "The next is cutting in from the south-east. It has an escort, but only the Haulers matter.",
    waves = {
      { box = "ammo", at = { 0, 8 } },
      { "Hauler", at = SOUTH_FARM, facing = 270, after = 6 },
      { "Hauler", at = SOUTH_FARM, facing = 270, after = 9 },
      { "Hauler", at = SOUTH_FARM, facing = 270, after = 12, not_on = "easy" },
      { "Gnat", at = SOUTH_FARM, count = 3, after = 14 },
      { "Bull", at = SOUTH_FARM, after = 16 },
    },
    clear("Stop the second convoy", "Hauler"),
  },
  stage "third convoy" {
    say = "The big one is coming from the north-east. There's double damage for you in the square.",
    waves = {
      { box = "ammo", at = { 0, 8 } },
      { box = "double damage", at = { 0, -8 } },
      { "Hauler", at = NORTH_FIELDS, facing = 270, after = 6 },
      { "Hauler", at = NORTH_FIELDS, facing = 270, after = 9 },
      { "Hauler", at = NORTH_FIELDS, facing = 270, after = 12 },
      { "Hauler", at = NORTH_FIELDS, facing = 270, after = 15, not_on = "easy" },
      { "Heron", at = { 60, -30 }, after = 8 },
      { "Heron", at = { 62, 52 }, after = 12 },
      { "Gnat", at = NORTH_FIELDS, count = 3, after = 16 },
      { "Bull", at = NORTH_FIELDS, after = 20 },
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
