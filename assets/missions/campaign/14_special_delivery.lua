-- The valley again, from east to west, with enemies that work together.

local director = require("campaign.director")
local feats = require("campaign.feats")
local goal = require("missions.goal")
local medal = require("missions.medal")

local mission, stage = director.mission, director.stage

return mission "Special delivery" {
  stage "mines" {
    say = "It's the same driver, and he knows what he's carrying. A Mole is on the road: get it before it digs in.",
    waves = {
      { "Mole", at = { 70, -4 }, facing = 230 },
      { "Watchman", at = { 56, 8 }, facing = 50 },
      { "Pillbox", at = { 42, 4 }, facing = 60 },
    },
    goal.reach "Escort the bomb to the mud" { who = "Truck", at = { 56, 8 }, radius = 12 },
  },
  stage "farm" {
    say = "Herons at the farm. Make them aim at you, and not at him.",
    waves = {
      { "Heron", at = { -8, 24 }, facing = 90 },
      { "Heron", at = { -4, -20 }, facing = 110 },
      { "Gnat", at = { 100, -12 }, count = 3, after = 8 },
    },
    goal.reach "Escort the bomb to the farm" { who = "Truck", at = { 0, -4 }, radius = 12 },
  },
  stage "pack" {
    say = "Jackals on both sides, and a Magpie is after our ammo.",
    waves = {
      { "Jackal", at = { -60, -4 }, count = 2 },
      { "Jackal", at = { 50, 14 }, after = 4 },
      { "Magpie", at = { -70, 6 }, after = 4 },
    },
    goal.reach "Escort the bomb round the bend" { who = "Truck", at = { -60, -3 }, radius = 12 },
  },
  stage "depot" {
    say = "They've taken the depot. It's the last stretch, so give them everything.",
    waves = {
      { box = "armour", at = { -68, 6 } },
      { "Pillbox", at = { -108, 22 }, facing = 100 },
      { "Pillbox", at = { -112, 4 }, facing = 90 },
      { "Heron", at = { -132, 12 }, facing = 90 },
      { "Bull", at = { -120, 14 }, after = 3 },
      { "Bull", at = { -10, -6 }, after = 8 },
      { "Jackal", at = { -10, -6 }, after = 14 },
    },
    goal.reach "Escort the bomb to the depot" { who = "Truck", at = { -128, 12 }, radius = 10 },
  },
  director.protect("Keep the truck alive", "Truck"),
  medal.finish(),
  feats.keep("Keep the truck above 40%", "Truck", 0.4),
  medal.within(150),
  passed = "Delivered. The driver has asked for a desk job.",
}
