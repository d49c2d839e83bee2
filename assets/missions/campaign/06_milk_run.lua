-- An escort from west to east. Each stretch of road has an ambush of its own.

local director = require("campaign.director")
local feats = require("campaign.feats")
local goal = require("missions.goal")
local medal = require("missions.medal")

local mission, stage = director.mission, director.stage

return mission "Milk run" {
  stage "woods" {
    say = "Lead the way, and the truck will follow the road. It's a quiet road, they tell me.",
    waves = {
      { "Watchman", at = { -70, 4 }, facing = 230 },
      { "Pillbox", at = { -54, -22 }, facing = 230 },
      { "Pillbox", at = { -38, -2 }, facing = 270 },
    },
    goal.reach "Escort the truck to the bend" { who = "Truck", at = { -56, -6 }, radius = 12 },
  },
  stage "farm" {
    say = "Something is moving at the farm. They go for whoever is nearest, so get in front.",
    waves = {
      { "Gnat", at = { 0, 28 }, count = 3 },
      { "Bull", at = { 24, -14 }, after = 6 },
      { "Pillbox", at = { 22, -6 }, facing = 280 },
    },
    goal.reach "Escort the truck to the farm" { who = "Truck", at = { 0, -4 }, radius = 12 },
  },
  stage "from behind" {
    say = "Behind you! They let you go by.",
    waves = {
      { "Gnat", at = { -50, -12 }, count = 4 },
      { "Bull", at = { -56, -6 }, after = 5 },
      { "Watchman", at = { 56, 8 }, facing = 230 },
      { "Watchman", at = { 68, -2 }, facing = 230 },
    },
    goal.reach "Escort the truck past the mud" { who = "Truck", at = { 56, 8 }, radius = 12 },
  },
  stage "fort" {
    say = "There's the fort. One last roadblock.",
    waves = {
      { "Pillbox", at = { 102, -20 }, facing = 250 },
      { "Pillbox", at = { 104, -5 }, facing = 270 },
      { "Bull", at = { 112, -12 }, after = 2 },
      { "Bull", at = { 10, 0 }, after = 6 },
      { "Gnat", at = { 10, 0 }, count = 3, after = 10 },
    },
    goal.reach "Escort the truck to the fort" { who = "Truck", at = { 128, -12 }, radius = 10 },
  },
  director.protect("Keep the truck alive", "Truck"),
  medal.finish(),
  feats.keep("Keep the truck above 60%", "Truck", 0.6),
  medal.within(150),
  passed = "The fort has its shells.",
}
