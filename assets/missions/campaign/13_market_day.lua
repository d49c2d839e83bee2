-- A siege of the square, from one street after another.

local director = require("campaign.director")
local feats = require("campaign.feats")
local medal = require("missions.medal")

local mission, stage, clear = director.mission, director.stage, director.clear

local WEST, EAST, NORTH, SOUTH = { -58, 0 }, { 58, 0 }, { 0, -52 }, { 0, 52 }

---@param battle Battle
---@return boolean
local function a_gun_still_stands(battle)
  return battle:tank("West gun").alive or battle:tank("East gun").alive
end

return mission "Market day" {
  stage "west" {
    say = "I'm in the truck, so do take care of it. First wave, from the west!",
    waves = {
      { "Gnat", at = WEST, count = 4, after = 4 },
      { "Bull", at = WEST, after = 10 },
    },
    clear "Beat off wave 1 of 4",
  },
  stage "north and south" {
    say = "I have a bearing. Jackals next, north and south.",
    waves = {
      { box = "ammo", at = { -10, 0 } },
      { "Jackal", at = NORTH, count = 2, after = 6 },
      { "Jackal", at = SOUTH, after = 10 },
    },
    clear "Beat off wave 2 of 4",
  },
  stage "east" {
    say = "Nearly there. There's a Heron at the east gate, and it can see me from there!",
    waves = {
      { box = "life", at = { 10, 0 } },
      { "Heron", at = EAST, after = 5 },
      { "Magpie", at = NORTH, after = 5 },
      { "Gnat", at = SOUTH, count = 4, after = 12 },
    },
    clear "Beat off wave 3 of 4",
  },
  stage "all sides" {
    say = "One more minute. They're coming down every street!",
    waves = {
      { box = "ammo", at = { -10, 0 } },
      { "Bull", at = EAST, after = 6 },
      { "Gnat", at = NORTH, count = 4, after = 8 },
      { "Jackal", at = SOUTH, count = 2, after = 14 },
      { "Heron", at = WEST, after = 18 },
      { "Magpie", at = EAST, after = 20 },
      { "Bull", at = NORTH, after = 24 },
    },
    clear "Beat off wave 4 of 4",
  },
  director.protect("Keep the radio truck alive", "Radio truck"),
  medal.finish(),
  feats.keep("Keep the truck above 50%", "Radio truck", 0.5),
  medal.custom("Keep one of your Pillboxes standing", a_gun_still_stands),
  passed = "Got it. We know where the Foundry's gate is.",
}
