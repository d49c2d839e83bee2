-- A raid on three guarded pumps, each deeper in, and a timed run back out.

local director = require("campaign.director")
local feats = require("campaign.feats")
local goal = require("missions.goal")
local medal = require("missions.medal")

local mission, stage, clear = director.mission, director.stage, director.clear

return mission "Short fuse" {
  stage "north pump" {
    say = "The first pump is in the north pass. They aren't expecting you.",
    waves = {
      { "Pump", at = { 4, -41 } },
      { "Watchman", at = { -34, -38 }, facing = 85 },
      { "Pillbox", at = { -4, -30 }, facing = 280 },
      { "Jackal", at = { 24, -38 }, after = 18 },
    },
    clear("Wreck the north pump", "Pump"),
  },
  stage "south pump" {
    say = "Now they're expecting you. The next is due south, past the oasis.",
    waves = {
      { "Pump", at = { -4, 41 } },
      { "Heron", at = { 4, 30 }, facing = 0 },
      { "Bull", at = { 0, 3 }, facing = 0 },
      { "Magpie", at = { 40, 36 } },
      { "Gnat", at = { -40, 3 }, count = 3, after = 10 },
    },
    clear("Wreck the south pump", "Pump"),
  },
  stage "east pump" {
    say = "The last is in their camp, to the east. Mend first: there'll be no time afterwards.",
    waves = {
      { "Pump", at = { 72, 2 } },
      { "Pillbox", at = { 60, 12 }, facing = 220 },
      { "Pillbox", at = { 62, -14 }, facing = 220 },
      { "Heron", at = { 66, 0 }, facing = 240 },
      { "Magpie", at = { 44, -34 } },
      { "Jackal", at = { 31, -6 }, count = 2, after = 10 },
    },
    clear("Wreck the east pump", "Pump"),
  },
  stage "escape" {
    say = "The pipes are going! Get back to the west camp. Don't stop to fight!",
    waves = {
      { "Mole", at = { 20, -1 }, facing = 270 },
      { "Pillbox", at = { -4, 4 }, facing = 90 },
      { "Bull", at = { -32, 6 }, facing = 90, after = 4 },
      { "Gnat", at = { -58, 0 }, count = 3, after = 6 },
    },
    goal.reach "Get back to the west camp" { at = { -68, -2 }, radius = 8 },
    goal.deadline "Before the pipes burst" { seconds = 50, reason = "The pipes burst." },
  },
  medal.finish(),
  medal.within(150),
  feats.at_least("Destroy 15 tanks and pumps", 15, feats.kill()),
  passed = "The furnace is running hot. Everything that it builds will too.",
}
