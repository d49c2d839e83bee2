-- What there is to play for beside kills: flags, the zone, the calm inside the storm, and a boost
-- or a dropped box close by.
--
-- At any moment a tank has one errand or none. In a deathmatch with no such box near it has none, so a
-- brain that uses this skill fights there just as it would without.

local boxes = require("skills.boxes")
local condition = require("lib.condition")
local exports = require("lib.exports")
local factory = require("lib.factory")
local node = require("lib.node")
local routes = require("skills.routes")

local objective = {}

-- Each errand starts at one distance and ends at another, so that a tank does not dither at the line.
local STORM_MARGIN, STORM_SAFE_SHARE = 10, 0.6
local POST_LEFT, POST_REACHED = 32, 12
local BOOST_NEAR, BOOST_LOST = 22, 30

-- For the zone they are shares of its radius. It sets out for the next one this many seconds early.
local ZONE_LEFT, ZONE_REACHED, ZONE_WARNING = 0.9, 0.5, 4
-- In a team of this many or more, one tank in this many defends.
local DEFENDER_IN = 3

---@class Errand
---@field name string
---@field x number
---@field z number
---@field urgent boolean? True if it comes before the tank's own needs.
---@field sign string? What the tank shows meanwhile, if not "objective".

---@type Errand?, number?
local errand, errand_time

---@param name string
---@return boolean
local function was(name)
  return errand ~= nil and errand.name == name
end

---@param storm Storm
---@return Errand?
local function shelter(storm)
  local limit = storm.radius - STORM_MARGIN
  if was "leave the storm" then
    limit = math.min(limit, storm.radius * STORM_SAFE_SHARE + STORM_MARGIN)
  end
  return storm.distance > limit and { name = "leave the storm", x = storm.x, z = storm.z, urgent = true } or nil
end

---@param zone Zone
---@return Errand?
local function take_zone(zone)
  if zone.moves_in and zone.moves_in < ZONE_WARNING then
    return { name = "take the next zone", x = zone.next_x, z = zone.next_z }
  end
  local limit = zone.radius * (was "take the zone" and ZONE_REACHED or ZONE_LEFT)
  return zone.distance > limit and { name = "take the zone", x = zone.x, z = zone.z } or nil
end

---Team-mates agree on who defends without a word, by the order of their ids.
---@param tank Tank
---@return boolean
local function defends(tank)
  local place = 1
  for _, ally in ipairs(tank:allies()) do
    place = place + (ally.id < tank.id and 1 or 0)
  end
  return place % DEFENDER_IN == 0
end

---@param tank Tank
---@param ours Flag
---@param theirs Flag
---@return Errand?
local function play_flags(tank, ours, theirs)
  local recover = { name = "recover our flag", x = ours.x, z = ours.z, urgent = true }
  if theirs.carrier == tank.id then
    -- There is no capture without our own flag, so a carrier goes for that first if it lies loose, or if
    -- no team-mate is alive to chase it.
    if not ours.at_home and (not ours.carrier or #tank:allies() == 0) then
      return recover
    end
    return { name = "carry the flag home", x = ours.home_x, z = ours.home_z, urgent = true }
  end
  if not ours.at_home and (theirs.carrier or ours.distance < theirs.distance or defends(tank)) then
    return recover
  elseif defends(tank) then
    local strayed = ours.distance > (was "guard our flag" and POST_REACHED or POST_LEFT)
    return strayed and { name = "guard our flag", x = ours.x, z = ours.z } or nil
  elseif theirs.carrier then
    local behind = theirs.distance > (was "escort the carrier" and POST_REACHED or POST_LEFT)
    return behind and { name = "escort the carrier", x = theirs.x, z = theirs.z } or nil
  end
  return { name = "take their flag", x = theirs.x, z = theirs.z, urgent = theirs.distance < POST_LEFT }
end

---@param tank Tank
---@return Errand?
local function take_boost(tank)
  local box = boxes.nearest_boost(tank)
  if not box or box.distance >= BOOST_LOST then
    return nil
  end
  local name = "take " .. box.kind
  -- A box on another storey is near only as the crow flies.
  local ground = box.distance < BOOST_NEAR and not was(name) and tank:ground(box.x, box.z)
  if was(name) or ground and math.abs(ground.height - tank.y) < 3 then
    return { name = name, x = box.x, z = box.z, sign = "bonus" }
  end
  return nil
end

---This think's errand.
---@param tank Tank
---@return Errand?
local function current(tank)
  if errand_time ~= tank.time then
    local storm = tank.lives and tank:storm()
    local found = storm and shelter(storm)
    if tank.mode == "capture the flag" then
      local ours, theirs = tank:flags()
      found = ours and theirs and play_flags(tank, ours, theirs)
    elseif tank.mode == "hold the zone" then
      found = take_zone(tank:zone() --[[@as Zone]])
    end
    errand, errand_time = not (found and found.urgent) and take_boost(tank) or found or nil, tank.time
  end
  return errand
end

objective.is_waiting = condition("there is an objective", function(tank)
  local found = current(tank)
  return found ~= nil, found and found.name
end)

objective.is_urgent = condition("the objective is urgent", function(tank)
  local found = current(tank)
  return found and found.urgent, found and found.name
end)

---Drives to the errand's place. Succeeds when there is no errand, and fails if it cannot be reached.
---@return Action
function objective.play()
  local play
  play = node.action("play the objective", function(tank)
    local found = current(tank)
    if not found then
      return "success"
    end
    play.sign = found.sign or "objective"
    tank:draw_label(found.x, found.z, found.name, "purple")
    local drive = found.urgent and routes.go or routes.fight_through
    return drive(tank, found.x, found.z) == "unreachable" and "failure" or "running"
  end)
  return play
end
factory.register("objective.play()", objective.play)

return exports.watch("skills.objective", objective)
