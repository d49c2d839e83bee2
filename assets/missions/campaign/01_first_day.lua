-- The controls, one at a time, and then the first enemy.

local director = require("campaign.director")
local feats = require("campaign.feats")
local goal = require("missions.goal")
local medal = require("missions.medal")

local mission, stage, clear = director.mission, director.stage, director.clear

---@param event BattleEvent
---@return boolean
local function is_the_machine_gun(event)
  return event.weapon == "machine gun"
end

return mission "First day" {
  stage "drive" {
    say = "Morning, recruit. Hold {Forward} to drive to the ring. {Reverse} backs up.",
    goal.reach "Hold {Forward} to reach the ring" { at = { -50, -8 }, radius = 6 },
  },
  stage "steer" {
    say = "Good. Steer with {Left} and {Right}, and follow the road. The mouse turns your view, and your gun.",
    goal.reach "Steer with {Left} and {Right}" { at = { -24, -28 }, radius = 6 },
  },
  stage "shoot" {
    say = "Aim with the mouse, and fire with {Fire}. Stop first: a braced shell is nearly three times as strong.",
    waves = {
      { "Target", at = { 2, -33 }, facing = 0 },
      { "Target", at = { 6, -22 }, facing = 180 },
    },
    clear "Stop, aim and fire: {Fire}",
  },
  stage "dash" {
    say = "Clean hits. Now press {Dash} as you drive, for a burst of speed. Yellow boxes hold ammo.",
    goal.event "Dash: {Dash}" { kind = "dash" },
    goal.reach "Drive on to the next ring" { at = { 46, -27 }, radius = 6 },
  },
  stage "machine gun" {
    say = "Shells are weak up close. Press {Weapon2} for the machine gun, and hold {Fire}.",
    start = function(battle)
      battle:set_ammo("players", "machine gun", 150)
    end,
    waves = {
      { "Target", at = { 54, -14 }, facing = 90 },
      { "Target", at = { 44, -12 }, facing = 270 },
      { "Target", at = { 56, -32 }, facing = 180 },
    },
    goal.event "Press {Weapon2}, and fire the machine gun" { kind = "fire", test = is_the_machine_gun },
    clear "Destroy the targets",
  },
  stage "pillbox" {
    say = "That one isn't ours! It's a Pillbox. Press {Weapon1} for the cannon, and move when it calls its shot.",
    start = function(battle)
      battle:set_ammo("players", "cannon", 30)
    end,
    waves = {
      { "Pillbox", at = { 6, 12 }, facing = 45 },
      { after = 14, say = "Every tank is thick in front, you too. Drive round and hit its side or its back." },
    },
    clear "Destroy the Pillbox",
  },
  stage "two more" {
    say = "Two more! Hold {Zoom} for a closer look. Red boxes mend you.",
    waves = {
      { "Pillbox", at = { -24, 32 }, facing = 60 },
      { "Pillbox", at = { -16, -24 }, facing = 120 },
    },
    clear "Destroy both Pillboxes",
  },
  medal.finish(),
  medal.within(120),
  feats.at_most("Be hit by 2 shells at most", 2, feats.hit_by "cannon"),
  passed = "Training is over. You start tonight.",
}
