-- Which bonus box to go for.
--
--   local box = boxes.handiest(tank, "armour")
--
-- Time spent on a box is time out of the fight. So a box is judged by its detour: its distance, less
-- if it lies toward the easiest prey and more if it lies the other way.

local exports = require("lib.exports")
local node = require("lib.node")
local senses = require("skills.senses")
local target = require("skills.target")

local boxes = {}

-- Within this many metres of its prey a tank is in the fight, and gains nothing by being nearer.
local FIGHT_METRES = 25
-- The prey will have moved by then, so a metre gained or lost on it counts for only this much.
local PREY_SHARE = 0.6
-- Weighing boxes is dear, so it is done this often and when the tank takes one, for this many of the nearest.
local SURVEY_SECONDS, SURVEY_BOXES = 0.4, 12

---@class HandyBox: Bonus
---@field detour number What fetching it costs, in metres.

---@param box Bonus
---@param prey Contact?
---@return number
local function detour_to(box, prey)
  if not prey then
    return box.distance
  end
  local onward = math.sqrt((prey.x - box.x) ^ 2 + (prey.z - box.z) ^ 2)
  return box.distance + PREY_SHARE * (math.max(FIGHT_METRES, onward) - math.max(FIGHT_METRES, prey.distance))
end

---@type fun(tank: Tank): Event[]
local pickups = senses.once_a_think(function(tank)
  return tank:events("pickup")
end)

---Whether the tank has taken a box since its last think.
---@param tank Tank
---@param kind? string Only a box of this kind.
---@return boolean
function boxes.just_took(tank, kind)
  for _, event in ipairs(pickups(tank)) do
    if not kind or event.bonus == senses.kind(tank, kind) then
      return true
    end
  end
  return false
end

---From the last survey: the handiest box of each kind, which is false if there is none, and the nearest boost.
---@type table<string, HandyBox|false>, Bonus?
local handiest, boost = {}, nil
local survey_at = 0

---Looks over the boxes if that is due, and says whether it was.
local survey = senses.once_a_think(function(tank)
  if not (node.reached(tank, survey_at) or boxes.just_took(tank)) then
    return false
  end
  handiest, boost, survey_at = {}, nil, tank.time + SURVEY_SECONDS
  local prey = target.easiest(tank)
  for _, box in ipairs(tank:bonuses(nil, SURVEY_BOXES)) do
    ---@cast box HandyBox
    box.detour = detour_to(box, prey)
    local rival = handiest[box.kind]
    if (not rival or box.detour < rival.detour) and tank:can_reach(box.x, box.z) then
      handiest[box.kind] = box
      boost = boost or (box.lasts > 0 or tank.bonus_kinds[box.kind].dropped) and box or nil
    end
  end
  return true
end)

---The box of a kind with the shortest detour, of those that the tank can drive to.
---@param tank Tank
---@param kind string Such as `"life"`.
---@return HandyBox?
function boxes.handiest(tank, kind)
  survey(tank)
  if handiest[kind] == nil then
    kind = senses.kind(tank, kind) or kind
  end
  if handiest[kind] == nil then
    local far = senses.box(tank, kind) --[[@as HandyBox?]]
    if far then
      far.detour = detour_to(far, target.easiest(tank))
    end
    handiest[kind] = far or false
  end
  return handiest[kind] or nil
end

---The nearest box that has a boost in it or was dropped, if one is close by and the tank can drive to it.
---@param tank Tank
---@return Bonus?
function boxes.nearest_boost(tank)
  survey(tank)
  return boost
end

---The sign that a tank shows on its way to a box.
---@param kind string
---@return string
function boxes.sign(kind)
  return (kind == "life" or kind == "ammo" or kind == "armour" or kind == "armor") and kind or "bonus"
end

return exports.watch("skills.boxes", boxes)
