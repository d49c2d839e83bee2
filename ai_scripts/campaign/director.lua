-- What the campaign's referees share, on top of the library of goals: a radio voice, waves of enemies and supplies.
--
--   return director.mission "Gnats" {
--     director.stage "swarm" {
--       say = "Here they come.",
--       waves = { { "Gnat", at = { 40, 0 }, count = 3 }, { "Bull", at = { 0, 40 }, after = 20, say = "And a Bull." } },
--       director.clear "Swat them all",
--     },
--   }
--
-- A match file keeps one line of each enemy in reserve, and a wave draws on that line. So the line's `count` is the
-- most that can be in play at once.

local exports = require("lib.exports")
local goal = require("missions.goal")
local missions = require("missions.mission")

local director = {}

---@class Wave
---@field [1] string? The line of the match file. Without one, the wave is only its words or its box.
---@field at number[]? Where they appear, or where the box does.
---@field facing number?
---@field count integer? 1 unless given.
---@field after number? Seconds into the stage.
---@field when (fun(battle: Battle): boolean)? It also waits for this.
---@field not_on string? A difficulty on which it does not come.
---@field say string?
---@field box string? A kind of box to put down.

local VOICE = "Control"
local ENEMIES = "red"
local ENEMY_ROUNDS = { { "cannon", 30 }, { "machine gun", 200 }, { "rocket", 6 }, { "mine", 6 } }
local REARM_SECONDS = 8
-- A player with fewer rounds than this is sent a box, at most this often, to a place this far off.
local LOW_ROUNDS, DROP_SECONDS, DROP_METRES = 10, 20, 9
-- An ammo box brings a player's machine gun up to this many rounds.
local BELT_ROUNDS = 100
local REVIVE_SECONDS = 12
-- After this long with no hit, an enemy may be stranded. It is not put back this near a player.
local STALEMATE_SECONDS, RECALL_METRES = 40, 20

---@param battle Battle
---@param text string
function director.say(battle, text)
  battle:say(text, VOICE)
end

---Those of some tanks that are in play.
---@param battle Battle
---@param who Who
---@return Combatant[]
function director.living(battle, who)
  local living = {}
  for _, tank in ipairs(battle:tanks(who)) do
    if tank.alive then
      table.insert(living, tank)
    end
  end
  return living
end

---Makes a test of whether a tank is in play with less than a share of its life.
---@param who Who
---@param share number
---@return fun(battle: Battle): boolean
function director.life_below(who, share)
  return function(battle)
    local tank = battle:tank(who)
    return tank.alive and tank.life < share * tank.max_life
  end
end

---Whether some seconds have passed since this last said yes for a key.
---@param battle Battle
---@param key string
---@param seconds number
---@return boolean
local function is_due(battle, key, seconds)
  if battle.time < (battle.memory[key] or 0) then
    return false
  end
  battle.memory[key] = battle.time + seconds
  return true
end

---Enemies never run dry, except the Magpie, which has to steal.
---@param battle Battle
---@param tank Combatant
local function rearm(battle, tank)
  if tank.class ~= "magpie" then
    for _, rounds in ipairs(ENEMY_ROUNDS) do
      battle:set_ammo(tank.id, rounds[1], rounds[2])
    end
  end
end

---@param battle Battle
---@param player Combatant
local function drop_ammo(battle, player)
  for turn = 0, 315, 45 do
    local heading = math.rad(player.heading + turn)
    local x, z = player.x + DROP_METRES * math.sin(heading), player.z - DROP_METRES * math.cos(heading)
    if battle:is_open(x, z) and battle:line_of_sight(player.x, player.z, x, z) then
      battle:add_box("ammo", x, z)
      director.say(battle, "You're low on ammo. I've dropped a yellow box near you.")
      return
    end
  end
end

---A player who is destroyed comes back beside one who is not.
---@param battle Battle
local function revive(battle)
  local survivor = director.living(battle, "players")[1]
  for _, player in ipairs(battle:tanks("players")) do
    local key = "player " .. player.id .. " last in play"
    if player.alive then
      battle.memory[key] = battle.time
    elseif survivor and battle.time > (battle.memory[key] or 0) + REVIVE_SECONDS then
      battle:bring_in(player.id, survivor.x, survivor.z)
    end
  end
end

---@param battle Battle
local function supply(battle)
  if is_due(battle, "next rearming", REARM_SECONDS) then
    for _, tank in ipairs(battle:tanks()) do
      if tank.alive and not tank.player then
        rearm(battle, tank)
      end
    end
  end
  for _, player in ipairs(director.living(battle, "players")) do
    if player.rounds < LOW_ROUNDS and is_due(battle, "next drop for " .. player.id, DROP_SECONDS) then
      drop_ammo(battle, player)
    end
  end
  for _, event in ipairs(battle:events("pickup")) do
    local taker = battle:tank(event.tank)
    if event.bonus == "ammo" and taker.player and taker.rounds < BELT_ROUNDS then
      battle:set_ammo(taker.id, "machine gun", BELT_ROUNDS)
    end
  end
  revive(battle)
end

---The tank of a line that is out of play and has been used least.
---@param battle Battle
---@param line string
---@return Combatant?
local function spare(battle, line)
  local best
  for _, tank in ipairs(battle:tanks(line)) do
    if tank.out and (not best or tank.deaths < best.deaths) then
      best = tank
    end
  end
  return best
end

---@param battle Battle
---@param wave Wave
local function send(battle, wave)
  local at = wave.at or {}
  for _ = 1, wave[1] and (wave.count or 1) or 0 do
    local tank = spare(battle, wave[1])
    if tank then
      battle:bring_in(tank.id, at[1], at[2], wave.facing)
      battle.memory["entrance of " .. tank.id] = at
      rearm(battle, tank)
    end
  end
  if wave.box then
    battle:add_box(wave.box, at[1], at[2])
  end
  if wave.say then
    director.say(battle, wave.say)
  end
end

---Sends the waves that are due, and notes whose enemies are still to come.
---@param battle Battle
---@param stage string
---@param waves Wave[]
---@param seconds number
local function send_waves(battle, stage, waves, seconds)
  local memory = battle.memory
  memory.to_come = {}
  for number, wave in ipairs(waves) do
    local key = "wave " .. number .. " of " .. stage
    local is_waiting = not memory[key] and wave.not_on ~= battle.difficulty
    if is_waiting and seconds >= (wave.after or 0) and (not wave.when or wave.when(battle)) then
      memory[key] = true
      send(battle, wave)
    elseif is_waiting and wave[1] and not wave.when then
      memory.to_come[wave[1]] = true
      memory.to_come[ENEMIES] = true
    end
  end
end

---A stage whose words come from Control, and which may have `waves`.
---@param name string
---@return fun(body: table): Stage
function director.stage(name)
  return function(body)
    local waves = body.waves or {}
    body.waves = nil
    body.speaker = VOICE
    body.update = function(battle, seconds)
      send_waves(battle, name, waves, seconds)
    end
    return missions.stage(name)(body)
  end
end

---A mission in which nobody runs out of ammo for good, and a fallen partner comes back.
---@param name string
---@return fun(body: table): fun(battle: Battle)
function director.mission(name)
  return function(body)
    body.update = supply
    return missions.mission(name)(body)
  end
end

---Whether a tank could be moved to a place with no player seeing it go, or standing there.
---@param battle Battle
---@param tank Combatant
---@param place number[]
---@return boolean
local function can_slip_away(battle, tank, place)
  for _, player in ipairs(director.living(battle, "players")) do
    local is_in_the_way = (player.x - place[1]) ^ 2 + (player.z - place[2]) ^ 2 < RECALL_METRES ^ 2
    if is_in_the_way or battle:line_of_sight(player.x, player.z, tank.x, tank.z) then
      return false
    end
  end
  return true
end

---A blast can throw an enemy on to a cliff, out of reach. So in a stalemate they go back to where they came in.
---@param battle Battle
---@param state table
local function recall_strays(battle, state)
  if battle:events("hit")[1] or not state.recall_at then
    state.recall_at = battle.time + STALEMATE_SECONDS
  elseif battle.time > state.recall_at then
    state.recall_at = nil
    for _, tank in ipairs(director.living(battle, ENEMIES)) do
      local entrance = battle.memory["entrance of " .. tank.id]
      if entrance and can_slip_away(battle, tank, entrance) then
        battle:place(tank.id, entrance[1], entrance[2])
      end
    end
  end
end

---A goal that is done when the stage's waves have come, and no enemy is left. It marks them.
---@param text string
---@param line? string Only the enemies of this line count.
---@return Goal
function director.clear(text, line)
  local who = line or ENEMIES
  return goal.custom(text) {
    check = function(battle, state)
      if not line then
        recall_strays(battle, state)
      end
      local left = #director.living(battle, who)
      battle:mark_tanks("destroy", who)
      if left > 0 then
        return "open", left .. " left"
      elseif battle.memory.to_come[who] then
        return "open", "more coming"
      end
      return "done"
    end,
  }
end

---@param tank Combatant
---@return string
local function life_left(tank)
  return math.ceil(100 * tank.life / tank.max_life) .. "% life"
end

---A goal that is done when a boss is destroyed. It shows the life that is left.
---@param text string
---@param who Who
---@return Goal
function director.defeat(text, who)
  return goal.custom(text) {
    check = function(battle)
      local boss = battle:tank(who)
      battle:mark_tanks("destroy", who)
      return boss.deaths > 0 and "done" or "open", life_left(boss)
    end,
  }
end

---A lasting goal, which fails if a friend is destroyed. It shows the life that is left.
---@param text string
---@param who Who
---@return Goal
function director.protect(text, who)
  return goal.custom(text) {
    lasting = true,
    check = function(battle)
      local friend = battle:tank(who)
      if friend.deaths > 0 then
        return "failed", "The " .. friend.name:lower() .. " was destroyed."
      end
      battle:mark_tanks("protect", who)
      return "open", life_left(friend)
    end,
  }
end

return exports.watch("campaign.director", director)
