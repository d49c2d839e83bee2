-- A stage of a lesson that sets up one situation, and checks what the player does about it, in order.
--
--   drill "Rearm, then fight" {
--     shells = 0, boxes = { ammo = { 20 } }, target = 25,
--     expect = { "ammo", "kill" },
--     why = "With no shells, fetch ammo first.",
--   }
--
-- After a pause, it puts the player back in the middle of the map. A drill with a `target` needs a tank called
-- "Target" in reserve.

local goal = require("missions.goal")
local missions = require("missions.mission")
local school = require("missions.school")

---@class Drill
---@field expect string[] What the player must do, in order: take a box of that kind, or `"kill"` the target.
---@field why string The advice that ends the reason for a failure.
---@field say? string What the player is told as it begins.
---@field life? number The player's. It is whole unless this is given.
---@field armour? number The player's. It has none unless this is given.
---@field shells? integer The player's rounds for the cannon, 20 unless this is given.
---@field bullets? integer Those for the machine gun, 0 unless this is given. It has no others.
---@field boxes? table<string, number[]> For each kind, about how many metres off each box lies.
---@field target? number About how many metres off the target stands.
---@field weapon? string The weapon that must destroy it.

local TARGET = "Target"
local TARGET_LIFE = 30
local USUAL_SHELLS = 20
-- Long enough for the last drill's shots to land, and for a brain to notice that its boxes have gone.
local PAUSE_SECONDS = 1
-- The time that the player has for each thing that is expected.
local SECONDS_EACH = 20

---@param battle Battle
---@param body Drill
local function equip(battle, body)
  battle:set_life("players", body.life or battle:tank("players").max_life)
  battle:set_armour("players", body.armour or 0)
  battle:set_ammo("players", "cannon", body.shells or USUAL_SHELLS)
  battle:set_ammo("players", "machine gun", body.bullets or 0)
  battle:set_ammo("players", "rocket", 0)
  battle:set_ammo("players", "mine", 0)
end

---@param battle Battle
---@param body Drill
local function lay_out(battle, body)
  local kinds, distances = {}, {}
  for kind, each in pairs(body.boxes or {}) do
    for _, metres in ipairs(each) do
      table.insert(kinds, kind)
      table.insert(distances, metres)
    end
  end
  distances[#kinds + 1] = body.target
  local places = school.places_around(battle, distances)
  for i, kind in ipairs(kinds) do
    battle:add_box(kind, places[i].x, places[i].z)
  end
  if body.target then
    school.set_up_target(battle, TARGET, places[#places], TARGET_LIFE)
  end
end

---What an event is, in the words of `expect`.
---@param battle Battle
---@param event BattleEvent
---@return string?
local function deed_of(battle, event)
  local is_the_player = event.tank == battle:tank("players").id
  if event.kind == "pickup" and is_the_player then
    return event.bonus
  elseif event.kind == "death" and not is_the_player then
    return "kill"
  end
  return nil
end

---@param deed string
---@return string
local function in_words(deed)
  return deed == "kill" and "destroyed the target" or "took the " .. deed .. " box"
end

---What is wrong with a deed, if anything.
---@param body Drill
---@param deed string
---@param wanted string
---@param event BattleEvent
---@return string?
local function fault_in(body, deed, wanted, event)
  if deed ~= wanted then
    local instead = wanted == "kill" and "destroying the target" or "taking the " .. wanted .. " box"
    return "It " .. in_words(deed) .. " before " .. instead .. ". "
  elseif deed == "kill" and body.weapon and event.weapon ~= body.weapon then
    return "It destroyed the target without the " .. body.weapon .. ". "
  end
  return nil
end

---Turns the target's back to the player. From one unlucky angle, every shell would glance off it.
---@param battle Battle
local function square_up_after_a_bounce(battle)
  if battle:events("bounce")[1] then
    local target = battle:tank(TARGET)
    battle:place(TARGET, target.x, target.z, school.heading(battle:tank("players"), target))
  end
end

---A failure's time is that of the last right deed, since the wrong choice was made then.
---@param body Drill
---@param battle Battle
---@param state table
---@return GoalState
---@return string?
---@return number?
local function check(body, battle, state)
  if battle.time < state.began + PAUSE_SECONDS then
    return "open"
  elseif not state.done then
    battle:place("players", 0, 0)
    equip(battle, body)
    lay_out(battle, body)
    state.done, state.since = 0, battle.time
    return "open"
  end
  square_up_after_a_bounce(battle)
  for _, event in ipairs(battle:events()) do
    local deed = deed_of(battle, event)
    -- A destroyed tank drops salvage, which may lie in anyone's way.
    if deed and deed ~= "salvage" then
      local fault = fault_in(body, deed, body.expect[state.done + 1], event)
      if fault then
        return "failed", fault .. body.why, state.since
      end
      state.done, state.since = state.done + 1, battle.time
      if state.done == #body.expect then
        return "done"
      end
    end
  end
  if battle.time - state.since > SECONDS_EACH then
    return "failed", "It never " .. in_words(body.expect[state.done + 1]) .. ". " .. body.why, state.since
  end
  return "open", #body.expect > 1 and state.done .. " of " .. #body.expect or nil
end

---@param text string Its goal, as the player reads it.
---@return fun(body: Drill): Stage
local function drill(text)
  return function(body)
    return missions.stage(text) {
      say = body.say,
      start = function(battle)
        battle:clear_boxes()
      end,
      goal.custom(text) {
        check = function(battle, state)
          return check(body, battle, state)
        end,
      },
    }
  end
end

return drill
