-- A chase through the passes, in which the ground behind the prey is the danger.

local director = require("campaign.director")
local feats = require("campaign.feats")
local medal = require("missions.medal")

local mission, stage, clear = director.mission, director.stage, director.clear

return mission "Molehills" {
  stage "one" {
    say = "A Mole, in the middle pass. It will run. Watch what it leaves behind.",
    waves = {
      { "Mole", at = { -30, 6 }, facing = 90 },
      { after = 16, say = "You have rockets too: {Weapon3}. They follow a runner, if it's far enough off." },
    },
    clear "Destroy the Mole",
  },
  stage "passes" {
    say = "Two more, north and south, with guards. A mine goes dead after half a minute, so there's no hurry.",
    waves = {
      { "Mole", at = { -22, -40 }, facing = 90 },
      { "Mole", at = { 22, 40 }, facing = 270 },
      { "Watchman", at = { 14, -36 }, facing = 80 },
      { "Pillbox", at = { -6, 36 }, facing = 0 },
    },
    clear "Clear both passes",
  },
  stage "burrow" {
    say = "Their burrow is the east camp. Each ammo box holds a mine for you too: {Weapon4}, and it drops behind you.",
    waves = {
      { box = "ammo", at = { 3, -3 } },
      { "Mole", at = { 62, -8 }, count = 3 },
      { "Pillbox", at = { 60, 12 }, facing = 290 },
      { "Pillbox", at = { 62, -16 }, facing = 240 },
      { "Gnat", at = { 70, 2 }, count = 4, after = 10 },
      { "Bull", at = { 72, 4 }, after = 16 },
      { "Bull", at = { -20, -40 }, after = 24, say = "A Bull, behind you. Lead it over their mines!" },
    },
    clear "Clear out the burrow",
  },
  medal.finish(),
  feats.at_most("Hit none of their mines", 0, feats.hit_by "mine"),
  medal.within(150),
  passed = "The passes are safe to drive.",
}
