-- Being there for an announced bonus.
--
--   rule "collect prize" { when = prize.is_due, act = prize.collect() }

local condition = require("lib.condition")
local exports = require("lib.exports")
local factory = require("lib.factory")
local node = require("lib.node")
local routes = require("skills.routes")
local senses = require("skills.senses")

local prize = {}

-- It sets out this many seconds sooner than a straight drive would need, and from no further than this many metres.
local EARLY_SECONDS = 0.5
local FURTHEST = 90
-- It leaves the bonus to an enemy that is nearer to it by this many metres.
local HEAD_START = 2

---@param tank Tank
---@param spot Bonus
---@return boolean
local function is_a_lost_race(tank, spot)
  for _, enemy in ipairs(senses.enemies(tank)) do
    if enemy.age == 0 and math.sqrt((enemy.x - spot.x) ^ 2 + (enemy.z - spot.z) ^ 2) < spot.distance - HEAD_START then
      return true
    end
  end
  return false
end

---The spot of an announced bonus that is there, or will be by the time that the tank is.
---@type fun(tank: Tank): Bonus?
prize.due = senses.once_a_think(function(tank)
  for _, spot in ipairs(tank:announced()) do
    local is_due = spot.due_in < spot.distance / tank.max_speed + EARLY_SECONDS
    if is_due and spot.distance < FURTHEST and not is_a_lost_race(tank, spot) and tank:can_reach(spot.x, spot.z) then
      return spot
    end
  end
  return nil
end)

prize.is_due = condition("an announced bonus is due", function(tank)
  local spot = prize.due(tank)
  return spot ~= nil, spot and spot.due_in
end)

---Makes an action that drives to that bonus, and waits there for it. It fails when none is due.
---@return Action
function prize.collect()
  return node.action("drive to the prize", {
    sign = "bonus",
    tick = function(tank)
      local spot = prize.due(tank)
      if not spot then
        return "failure"
      end
      -- A shot may have knocked the box off its spot.
      local box = spot.due_in == 0 and senses.box(tank, spot.kind) or spot
      return routes.go(tank, box.x, box.z) == "unreachable" and "failure" or "running"
    end,
  })
end
factory.register("prize.collect()", prize.collect)

return exports.watch("skills.prize", prize)
