-- Survival against a pack that keeps coming, and then a run for the boat.

local director = require("campaign.director")
local feats = require("campaign.feats")
local goal = require("missions.goal")
local medal = require("missions.medal")

local mission, stage = director.mission, director.stage

local NORTH, SOUTH, EAST = { -24, -45 }, { -28, 47 }, { 2, -46 }

return mission "Thin ice" {
  stage "survive" {
    say = "The boat is two minutes out. Keep off the ice if you can: you can't stop on it.",
    waves = {
      { "Jackal", at = NORTH, after = 4 },
      { after = 10, say = "It won't come while you stare at it. Look away, and swing back when it stops to bite." },
      { "Jackal", at = SOUTH, after = 22 },
      { "Jackal", at = NORTH, after = 28, say = "They hunt in pairs. While you watch one, the other creeps up." },
      { box = "ammo", at = { -54, 2 }, after = 40 },
      { "Jackal", at = SOUTH, count = 2, after = 46 },
      { "Bull", at = EAST, after = 60, say = "A Bull, on ice? Stand with water behind you, and step aside." },
      { "Jackal", at = NORTH, count = 3, after = 72 },
      { box = "ammo", at = { -54, 2 }, after = 80 },
      { "Jackal", at = SOUTH, count = 2, after = 92, say = "Half a minute. Here comes the whole pack." },
      { "Jackal", at = EAST, after = 100 },
    },
    goal.survive "Last until the boat comes" { seconds = 120 },
  },
  stage "escape" {
    say = "The boat is at the east shore. Run for it, and mind the holes!",
    goal.reach "Reach the boat" { at = { 58, 4 }, radius = 7, label = "Boat" },
  },
  medal.finish(),
  feats.at_least("Destroy 8 Jackals", 8, feats.kill "jackal"),
  medal.hurt_under(100),
  passed = "Aboard, with most of your paint.",
}
