-- A fight over the boxes: a Magpie that gets none has nothing to fire.

local director = require("campaign.director")
local feats = require("campaign.feats")
local medal = require("missions.medal")

local mission, stage, clear = director.mission, director.stage, director.clear

return mission "Thieves" {
  stage "one" {
    say = "That Magpie is unarmed until it reaches a yellow box. It even tells you what it wants.",
    waves = {
      { "Magpie", at = { -8, 55 }, after = 2 },
      { after = 16, say = "A rocket follows you. Get behind a rock, or meet it with your front." },
    },
    clear "Destroy the Magpie",
  },
  stage "pair" {
    say = "Two more, and a gun on the island. A shot knocks a box away, if you can't get there first.",
    waves = {
      { "Magpie", at = { 28, -48 }, after = 3 },
      { "Magpie", at = { 31, 46 }, after = 3 },
      { "Pillbox", at = { 0, 5 }, facing = 270 },
    },
    clear "Destroy the thieves",
  },
  stage "gang" {
    say = "Here's the whole gang, with Jackals to keep you busy. Stay clear of the lava.",
    waves = {
      { "Magpie", at = { 55, 9 }, after = 4 },
      { "Magpie", at = { -8, -55 }, after = 4 },
      { "Magpie", at = { 8, 55 }, after = 4 },
      { "Jackal", at = { -55, -9 }, after = 10 },
      { "Jackal", at = { 46, -31 }, after = 16 },
    },
    clear "Break up the gang",
  },
  medal.finish(),
  feats.at_least("Take 4 ammo boxes yourself", 4, feats.take "ammo"),
  feats.at_most("Be hit by 6 rockets at most", 6, feats.hit_by "rocket"),
  passed = "The stores are ours, what is left of them.",
}
