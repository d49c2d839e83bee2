-- What the campaign's enemies are made of: whom they go for, and the few moves that several of them share.
--
-- No attack comes unannounced. A brain shows a sign first, and leaves an opening afterwards.

local condition = require("lib.condition")
local exports = require("lib.exports")
local node = require("lib.node")
local routes = require("skills.routes")
local search = require("skills.search")
local senses = require("skills.senses")
local trees = require("lib.behaviour")

local moves = {}

-- The hull steers fully when it is this many degrees off.
local FULL_LOCK = 20

---The nearest enemy in sight or, failing that, on radar.
---@param tank Tank
---@return Contact?
function moves.prey(tank)
  for _, enemy in ipairs(senses.enemies(tank)) do
    if enemy.visible then
      return enemy
    end
  end
  return senses.nearest_enemy(tank)
end

---@param metres number
---@return Condition
function moves.sees_prey(metres)
  return condition("prey is in sight within " .. metres .. " m", function(tank)
    local prey = moves.prey(tank)
    return prey ~= nil and prey.visible and prey.distance <= metres, prey and prey.distance
  end)
end

---Pivots the hull toward a bearing.
---@param tank Tank
---@param bearing number
function moves.turn(tank, bearing)
  tank:drive(0, bearing / FULL_LOCK)
end

---Keeps the gun on the prey, and fires a weapon at it while it is in sight.
---@param tank Tank
---@param weapon string
function moves.fire(tank, weapon)
  local prey = moves.prey(tank)
  if prey and prey.visible then
    tank:select_weapon(weapon)
    tank:aim_at_tank(prey.id)
    tank:fire()
  end
end

---Drives to the point that lies some metres from another, on a heading, if there is a way there.
---@param tank Tank
---@param centre {x: number, z: number}
---@param heading number
---@param metres number
function moves.go_beside(tank, centre, heading, metres)
  local x, z = centre.x + metres * math.sin(math.rad(heading)), centre.z - metres * math.cos(math.rad(heading))
  if not tank:can_reach(x, z) then
    x, z = centre.x, centre.z
  end
  routes.go(tank, x, z)
end

---The heading on which the prey sees this tank.
---@param tank Tank
---@param prey Contact
---@return number
function moves.heading_from(tank, prey)
  return tank.heading + prey.bearing + 180
end

---Makes an action that does something for a time, under a sign, and then succeeds.
---@param name string
---@param seconds number
---@param sign string
---@param act fun(tank: Tank)
---@return Action
function moves.timed(name, seconds, sign, act)
  local ends_at = 0
  return node.action(name, {
    sign = sign,
    start = function(tank)
      ends_at = tank.time + seconds
    end,
    tick = function(tank)
      act(tank)
      return node.reached(tank, ends_at) and "success" or "running"
    end,
  })
end

---@param tank Tank
function moves.halt(tank)
  tank:stop()
end

---Stands with its hull and its gun toward the prey.
---@param tank Tank
function moves.face_prey(tank)
  local prey = moves.prey(tank)
  moves.turn(tank, prey and prey.bearing or 0)
  if prey then
    tank:aim_at_tank(prey.id)
  end
end

---Stands with its back to the prey.
---@param tank Tank
function moves.turn_tail(tank)
  local prey = moves.prey(tank)
  moves.turn(tank, prey and prey.bearing % 360 - 180 or 0)
  tank:aim_ahead()
end

---Makes an action that stands and fires one weapon for a time.
---@param weapon string
---@param seconds number
---@param sign string
---@return Action
function moves.volley(weapon, seconds, sign)
  return moves.timed("fire the " .. weapon, seconds, sign, function(tank)
    moves.face_prey(tank)
    moves.fire(tank, weapon)
  end)
end

---Makes a node that drives toward the prey, or else to what the players must guard, or else searches. It never ends.
---@return Node
function moves.hunt()
  local close_in = node.action("close in", function(tank)
    local goal = moves.prey(tank) or tank:marks("protect")[1] or tank:marks("hold")[1]
    tank:aim_ahead()
    return goal and routes.go(tank, goal.x, goal.z) ~= "unreachable" and "running" or "failure"
  end)
  return trees.selector "hunt" { close_in, search() }
end

return exports.watch("campaign.moves", moves)
