-- The medals of a mission. One is won if it holds at the moment that the mission is passed.

local exports = require("lib.exports")

local medal = {}

---@class Medal: Subject
---@field holds fun(battle: Battle, state: table): boolean `state` is the medal's own to fill.

---The players' total of one of their figures.
---@param battle Battle
---@param figure string
---@return number
local function total(battle, figure)
  local sum = 0
  for _, player in ipairs(battle:tanks("players")) do
    sum = sum + player[figure]
  end
  return sum
end

---Your own.
---@param text string
---@param holds fun(battle: Battle, state: table): boolean
---@return Medal
function medal.custom(text, holds)
  return { kind = "medal", name = text, where = bjs.where(2), holds = holds }
end

---For passing at all.
---@return Medal
function medal.finish()
  return medal.custom("Finish the mission", function()
    return true
  end)
end

---@param seconds integer
---@return Medal
function medal.within(seconds)
  return medal.custom(string.format("Finish within %d:%02d", seconds / 60, seconds % 60), function(battle)
    return battle.time <= seconds
  end)
end

---@param damage number
---@return Medal
function medal.hurt_under(damage)
  return medal.custom("Take under " .. damage .. " damage", function(battle)
    return total(battle, "damage_taken") < damage
  end)
end

---@param percent number
---@return Medal
function medal.accurate(percent)
  return medal.custom("Hit with " .. percent .. "% of your shots", function(battle)
    return total(battle, "hits") * 100 >= total(battle, "shots") * percent
  end)
end

return exports.watch("missions.medal", medal)
