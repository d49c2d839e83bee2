-- Sharing targets. Each tank calls out its prey, and heeds the call for the weakest.
--
-- Messages reach only team-mates, so with no team the radio is silent.

local condition = require("lib.condition")
local factory = require("lib.factory")
local node = require("lib.node")
local senses = require("skills.senses")
local switches = require("tactics.switches")

local radio = {}

local TOPIC = "target"
-- A tank calls this often, and a call stands for this long, in seconds.
local CALL_SECONDS, STALE_SECONDS = 1, 3
---Prey is as much worse for each metre away as for this much toughness.
radio.METRE_TOUGHNESS = 1.5

---@class Call
---@field id integer The enemy.
---@field x number
---@field z number
---@field toughness number
---@field time number When it was seen there.

---@type Call?
local heeded

---@param tank Tank
---@return Call?
local function standing_call(tank)
  return heeded and tank.time - heeded.time < STALE_SECONDS and heeded or nil
end

---@param tank Tank
---@param call Call
---@return number
local function effort(tank, call)
  return call.toughness + radio.METRE_TOUGHNESS * tank:distance_to(call.x, call.z)
end

---Team-mates may run other brains, which may mean something else by the same topic.
---@param data any
---@return boolean
local function is_a_call(data)
  if type(data) ~= "table" then
    return false
  end
  for _, field in ipairs { "id", "x", "z", "toughness", "time" } do
    if type(data[field]) ~= "number" then
      return false
    end
  end
  return true
end

---@param tank Tank
local function listen(tank)
  for _, event in ipairs(tank:events("message")) do
    local call, rival = event.data, standing_call(tank)
    if event.topic == TOPIC and is_a_call(call) then
      if not rival or rival.id == call.id or effort(tank, call) < effort(tank, rival) then
        heeded = call
      end
    end
  end
end

---Makes an action that listens, and calls out the tank's prey while that is in sight. It never ends.
---@param prey_of fun(tank: Tank): Foe?
---@return Action
function radio.talk(prey_of)
  local call_at = 0
  return node.action("talk", function(tank)
    if not (tank.team and switches.on.shares_targets) then
      return "running"
    end
    listen(tank)
    local prey = prey_of(tank)
    if prey and prey.contact.visible and node.reached(tank, call_at) then
      local enemy = prey.contact
      local toughness = senses.toughness(tank, enemy)
      tank:send(TOPIC, { id = enemy.id, x = enemy.x, z = enemy.z, toughness = toughness, time = tank.time })
      call_at = tank.time + CALL_SECONDS
    end
    return "running"
  end)
end
factory.register("radio.talk(foes.prey)", radio.talk)

---Whether an enemy is the one that a team-mate has called.
---@param tank Tank
---@param id integer
---@return boolean
function radio.is_called(tank, id)
  local call = standing_call(tank)
  return call ~= nil and call.id == id
end

radio.has_a_call = condition("a team-mate has called an enemy that it cannot sense", function(tank)
  local call = standing_call(tank)
  return call ~= nil and senses.nearest_enemy(tank) == nil, call and call.id
end)

---Makes an action that drives to the called enemy. It fails with no call, or no path.
---@return Action
function radio.answer()
  return node.action("drive to the call", function(tank)
    local call = standing_call(tank)
    return call and tank:go_to(call.x, call.z) ~= "unreachable" and "running" or "failure"
  end)
end
factory.register("radio.answer()", radio.answer)

return radio
