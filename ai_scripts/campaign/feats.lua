-- The campaign's own medals, most of which count things that the players do.

local exports = require("lib.exports")
local medal = require("missions.medal")

local feats = {}

---Says whether an event counts.
---@alias EventTest fun(event: BattleEvent, battle: Battle): boolean

---@param battle Battle
---@param id integer?
---@return boolean
local function is_player(battle, id)
  return id ~= nil and battle:tank(id).player
end

---@param battle Battle
---@param state table
---@param test EventTest
---@return integer
local function count(battle, state, test)
  state.count = state.count or 0
  for _, event in ipairs(battle:events()) do
    if test(event, battle) then
      state.count = state.count + 1
    end
  end
  return state.count
end

---@param text string
---@param least integer
---@param test EventTest
---@return Medal
function feats.at_least(text, least, test)
  return medal.custom(text, function(battle, state)
    return count(battle, state, test) >= least
  end)
end

---@param text string
---@param most integer
---@param test EventTest
---@return Medal
function feats.at_most(text, most, test)
  return medal.custom(text, function(battle, state)
    return count(battle, state, test) <= most
  end)
end

---For bringing a friend through with a share of its life.
---@param text string
---@param who Who
---@param share number
---@return Medal
function feats.keep(text, who, share)
  return medal.custom(text, function(battle)
    local friend = battle:tank(who)
    return friend.life >= share * friend.max_life
  end)
end

---A player destroys a tank, of any class or of one.
---@param class? string
---@return EventTest
function feats.kill(class)
  return function(event, battle)
    local is_a_kill = event.kind == "death" and is_player(battle, event.by) and not is_player(battle, event.tank)
    return is_a_kill and (not class or battle:tank(event.tank).class == class)
  end
end

---A player's shell or rocket hits an enemy from behind.
---@type EventTest
function feats.hit_from_behind(event, battle)
  local is_heavy = event.weapon == "cannon" or event.weapon == "rocket"
  local is_on_an_enemy = event.kind == "hit" and is_player(battle, event.by) and not is_player(battle, event.tank)
  return is_heavy and is_on_an_enemy and event.side == "rear"
end

---A player is hit by an enemy's weapon, or by `"ram"`.
---@param weapon string
---@return EventTest
function feats.hit_by(weapon)
  return function(event, battle)
    local is_on_a_player = event.kind == "hit" and is_player(battle, event.tank) and not is_player(battle, event.by)
    return is_on_a_player and event.weapon == weapon
  end
end

---A player takes a kind of box.
---@param bonus string
---@return EventTest
function feats.take(bonus)
  return function(event, battle)
    return event.kind == "pickup" and event.bonus == bonus and is_player(battle, event.tank)
  end
end

return exports.watch("campaign.feats", feats)
