-- How fast an enemy is being worn down, which foretells how tough it will be in a moment.
--
--   local left = senses.toughness(tank, enemy) - 0.5 * forecast.damage_rate(tank, enemy)  -- in half a second
--
-- A shot lands some time after it is ordered, and other guns do not wait for it. The forecast is made
-- by watching the enemies in sight, so ask for it on every think.

local exports = require("lib.exports")
local senses = require("skills.senses")

local forecast = {}

-- The damage rate is averaged over about this many seconds. An enemy unseen for as long starts afresh.
local AVERAGE_SECONDS = 0.5
-- No more damage a second than this is counted, because one heavy blow says little about the next.
local MOST_RATE = 40

---@class Watch
---@field time number When the enemy was last seen.
---@field toughness number Its toughness then.
---@field rate number The damage that it takes in a second.

---@type table<integer, Watch>
local watches = {}

---@param watch Watch
---@param time number
---@param toughness number
local function update(watch, time, toughness)
  local seconds = time - watch.time
  if seconds < AVERAGE_SECONDS then
    local rate = math.max(0, math.min(MOST_RATE, (watch.toughness - toughness) / seconds))
    watch.rate = watch.rate + (rate - watch.rate) * seconds / AVERAGE_SECONDS
  else
    watch.rate = 0
  end
  watch.time, watch.toughness = time, toughness
end

---Brings the watches up to date, and returns them by id.
---@type fun(tank: Tank): table<integer, Watch>
local watch_enemies = senses.once_a_think(function(tank)
  for _, enemy in ipairs(senses.enemies(tank)) do
    if enemy.visible then
      watches[enemy.id] = watches[enemy.id] or { time = -math.huge, toughness = 0, rate = 0 }
      update(watches[enemy.id], tank.time, senses.toughness(tank, enemy))
    end
  end
  return watches
end)

---The damage that an enemy is taking in a second, from every gun. It is 0 for one out of sight.
---@param tank Tank
---@param enemy Contact
---@return number
function forecast.damage_rate(tank, enemy)
  local watch = enemy.visible and watch_enemies(tank)[enemy.id]
  return watch and watch.rate or 0
end

return exports.watch("skills.forecast", forecast)
