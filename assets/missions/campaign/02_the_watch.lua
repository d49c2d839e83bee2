-- A stalk through the lanes. The first Watchman starts with its back turned.

local director = require("campaign.director")
local feats = require("campaign.feats")
local medal = require("missions.medal")

local mission, stage, clear = director.mission, director.stage, director.clear

return mission "The watch" {
  stage "one" {
    say = "There's a Watchman up the street, with its back to you. Stop, and give it one shell.",
    waves = { { "Watchman", at = { -32, 0 }, facing = 90 } },
    clear "Destroy the Watchman",
  },
  stage "ring road" {
    say = "Three more are on the ring road. Your radar shows them through walls. Wait at a corner, and let them pass.",
    waves = {
      { "Watchman", at = { -26, -26 }, facing = 90 },
      { "Watchman", at = { 26, 26 }, facing = 270 },
      { "Watchman", at = { 34, 14 }, facing = 0 },
      { after = 20, say = "A wreck leaves a green box of salvage. It's yours." },
    },
    clear "Clear the ring road",
  },
  stage "gates" {
    say = "They've turned out the whole watch. Red barrels explode, if anyone should be standing near one.",
    waves = {
      { "Watchman", at = { 0, -52 }, facing = 180 },
      { "Watchman", at = { 0, 52 }, facing = 0 },
      { "Watchman", at = { -34, -44 }, facing = 180 },
      { "Watchman", at = { -34, 20 }, facing = 0 },
      { "Pillbox", at = { -18, -4 }, facing = 90 },
    },
    clear "Clear the town",
  },
  stage "harbour" {
    say = "Only the harbour gate is left.",
    waves = {
      { "Pillbox", at = { 57, -3 }, facing = 270 },
      { "Watchman", at = { 56, 3 }, facing = 270 },
    },
    clear "Take the harbour gate",
  },
  medal.finish(),
  feats.at_least("Shell 4 tanks from behind", 4, feats.hit_from_behind),
  medal.hurt_under(25),
  passed = "The town is ours again.",
}
