-- The first boss, which calls for help as it weakens.

local director = require("campaign.director")
local feats = require("campaign.feats")
local medal = require("missions.medal")

local mission, stage = director.mission, director.stage

local two_thirds, one_third = director.life_below("Anvil", 2 / 3), director.life_below("Anvil", 1 / 3)

return mission "Anvil" {
  stage "duel" {
    say = "That is a lot of tank. Get behind a rock when it calls a barrage.",
    waves = {
      { "Anvil", at = { 44, 6 }, facing = 270 },
      { after = 11, say = "It turns its back to cool. That's your moment: stop and fire!" },
      { "Gnat", at = { 0, -44 }, count = 3, when = two_thirds, say = "It's calling for help. Gnats, to the north!" },
      { box = "armour", at = { 0, 4 }, when = two_thirds },
      { "Gnat", at = { 0, 52 }, count = 3, when = one_third, say = "Nearly there. Look out for the Bull!" },
      { "Bull", at = { -70, 4 }, when = one_third },
      { box = "ammo", at = { 0, 8 }, when = one_third },
    },
    director.defeat("Destroy the Anvil", "Anvil"),
  },
  medal.finish(),
  feats.at_least("Land 6 shells from behind", 6, feats.hit_from_behind),
  medal.hurt_under(100),
  passed = "The Anvil is scrap. The Foundry will build something cleverer.",
}
