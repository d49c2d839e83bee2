-- A bullfight on the parade ground: one, then one with guns behind it, then more.

local director = require("campaign.director")
local feats = require("campaign.feats")
local medal = require("missions.medal")

local mission, stage, clear = director.mission, director.stage, director.clear

return mission "Bull run" {
  stage "one" {
    say = "Here it comes. When it calls its charge, turn aside and press {Dash}.",
    waves = {
      { "Bull", at = { 48, 8 }, facing = 270, after = 2 },
      { after = 14, say = "While it's dizzy, stop and fire. Up close, use the machine gun: {Weapon2}." },
    },
    clear "Destroy the Bull",
  },
  stage "crossfire" {
    say = "Another, and it has brought guns. Put a post between you, and let it do the crashing.",
    waves = {
      { "Pillbox", at = { 6, -26 }, facing = 180, after = 3 },
      { "Bull", at = { -50, -24 }, facing = 90, after = 3 },
      { "Pillbox", at = { 36, 34 }, facing = 300, after = 10 },
    },
    clear "Destroy the Bull and its guns",
  },
  stage "pair" {
    say = "Two at once. I've sent you some armour: the blue box in the middle.",
    waves = {
      { box = "armour", at = { 6, 12 } },
      { "Bull", at = { 50, -28 }, facing = 220, after = 5 },
      { "Bull", at = { -50, 32 }, facing = 0, after = 5 },
    },
    clear "Destroy both Bulls",
  },
  stage "herd" {
    say = "And here's the rest of the herd!",
    waves = {
      { "Bull", at = { 50, -28 }, facing = 220, after = 4 },
      { "Bull", at = { -50, -24 }, facing = 90, after = 8 },
      { "Bull", at = { -50, 32 }, facing = 0, after = 12 },
    },
    clear "Stop the stampede",
  },
  medal.finish(),
  feats.at_most("Be rammed 4 times at most", 4, feats.hit_by "ram"),
  medal.within(120),
  passed = "The camp is quiet, and somewhat dented.",
}
