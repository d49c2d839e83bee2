-- Holding the lookout against a swarm that grows.

local director = require("campaign.director")
local feats = require("campaign.feats")
local goal = require("missions.goal")
local medal = require("missions.medal")

local mission, stage, clear = director.mission, director.stage, director.clear

local WEST, EAST, NORTH, SOUTH = { -48, 0 }, { 48, 0 }, { 3, -46 }, { -3, 46 }
local LOOKOUT = { 0, 0 }

return mission "Gnats" {
  stage "climb" {
    say = "The aerial is on the lookout, straight up the ramp.",
    waves = { { "Pillbox", at = { 4, 0 }, facing = 270 } },
    clear "Take the lookout",
  },
  stage "send" {
    say = "Stay in the ring while I copy the maps. Do you hear buzzing?",
    waves = {
      { "Gnat", at = EAST, count = 2, after = 4 },
      { after = 10, say = "Gnats! Don't chase them with your gun. Wait until one stops to sting." },
      { "Gnat", at = WEST, count = 3, after = 20 },
      { box = "ammo", at = { 4, 3 }, after = 30 },
      { "Gnat", at = NORTH, count = 2, after = 34 },
      { "Gnat", at = SOUTH, count = 2, after = 36 },
      { box = "rapid fire", at = { -4, -3 }, after = 50, say = "Half way. Have some rapid fire: the orange capsule." },
      { "Gnat", at = EAST, count = 4, after = 52 },
      { "Gnat", at = WEST, count = 4, after = 60, say = "Both ramps at once!" },
      { box = "ammo", at = { 4, -3 }, after = 66 },
      { "Gnat", at = EAST, count = 3, after = 74 },
      { "Gnat", at = WEST, count = 3, after = 78 },
    },
    goal.hold "Hold the lookout" { at = LOOKOUT, radius = 11, seconds = 90 },
  },
  stage "mop up" {
    say = "I have the maps. Swat the rest, and come home.",
    waves = { { "Gnat", at = SOUTH, count = 3 } },
    clear "Swat the rest",
  },
  medal.finish(),
  medal.within(120),
  feats.at_most("Take no life box", 0, feats.take "life"),
  passed = "The maps show a road to the Foundry.",
}
