-- A climb under long guns, one storey at a time.

local director = require("campaign.director")
local feats = require("campaign.feats")
local goal = require("missions.goal")
local medal = require("missions.medal")

local mission, stage, clear = director.mission, director.stage, director.clear

return mission "Herons' roost" {
  stage "low ground" {
    say = "A Heron, to the south. It needs two seconds to aim, and starts again if it loses sight of you.",
    waves = { { "Heron", at = { -40, 46 }, facing = 330, after = 2 } },
    clear "Destroy the Heron",
  },
  stage "middle storey" {
    say = "Two more on the next storey. Take a ramp, and go from rock to rock. Up close they panic.",
    waves = {
      { "Heron", at = { -6, -30 }, facing = 250 },
      { "Heron", at = { 24, 30 }, facing = 270 },
      { "Pillbox", at = { -26, -16 }, facing = 250 },
    },
    clear "Clear the middle storey",
  },
  stage "summit" {
    say = "Now the top. Stay there while I get a good look.",
    waves = {
      { "Pillbox", at = { 0, -6 }, facing = 180 },
      { "Heron", at = { 50, -28 }, after = 8 },
      { "Heron", at = { -54, -28 }, after = 16, say = "They want their roost back. Use the pillars." },
      { "Gnat", at = { 28, 52 }, count = 4, after = 22 },
      { "Heron", at = { 0, 58 }, after = 30 },
    },
    goal.hold "Hold the summit" { at = { 0, 0 }, radius = 11, seconds = 30 },
  },
  stage "flock" {
    say = "I can see three convoys on the farm road. Finish here, and we'll meet them.",
    waves = { { "Heron", at = { 62, 2 } } },
    clear "Destroy the rest of the flock",
  },
  medal.finish(),
  medal.accurate(60),
  feats.at_most("Be hit by 5 shells at most", 5, feats.hit_by "cannon"),
  passed = "The roost is empty, and the view is ours.",
}
