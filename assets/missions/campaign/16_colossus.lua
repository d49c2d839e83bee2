-- The last boss. Each third of its life brings new attacks, and new help.

local director = require("campaign.director")
local feats = require("campaign.feats")
local medal = require("missions.medal")

local mission, stage, clear = director.mission, director.stage, director.clear

local two_thirds, one_third = director.life_below("Colossus", 2 / 3), director.life_below("Colossus", 1 / 3)

return mission "Colossus" {
  stage "doormen" {
    say = "This is the casting floor. It's too quiet, apart from those two.",
    waves = {
      { "Pillbox", at = { -12, -6 }, facing = 170 },
      { "Pillbox", at = { 12, -6 }, facing = 190 },
    },
    clear "Destroy the guards",
  },
  stage "duel" {
    say = "The floor is shaking. Get behind a pillar!",
    waves = {
      { "Colossus", at = { 0, -46 }, facing = 180, after = 4 },
      { after = 16, say = "Without the pumps it overheats after two attacks. Shoot its back!" },
      { "Gnat", at = { 46, 8 }, count = 4, when = two_thirds, say = "You've made it angry. It's going to charge!" },
      { box = "armour", at = { 0, 0 }, when = two_thirds },
      { "Jackal", at = { -46, 8 }, count = 2, when = one_third, say = "It's coming apart. Finish it!" },
      { box = "rapid fire", at = { 0, 0 }, when = one_third },
    },
    director.defeat("Destroy the Colossus", "Colossus"),
  },
  medal.finish(),
  medal.within(150),
  feats.at_most("Take no life box", 0, feats.take "life"),
  passed = "The Foundry is cold. Come home, Commander.",
}
