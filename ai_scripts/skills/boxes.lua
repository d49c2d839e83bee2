-- Which bonus box to go for.
--
--   local box = boxes.handiest(tank, "armour")
--
-- Time spent on a box is time out of the fight. So a box is judged by its detour: its distance, less
-- if it lies toward the easiest prey and more if it lies the other way.

local node = require("lib.node")
local senses = require("skills.senses")
local target = require("skills.target")

local boxes = {}

-- Within this many metres of its prey a tank is in the fight, and gains nothing by being nearer.
local FIGHT_METRES = 15
-- The prey will have moved by then, so a metre gained or lost on it counts for only this much.
local PREY_SHARE = 0.6
-- Weighing every box is dear, so it is done this often, and when the tank takes one.
local SURVEY_SECONDS = 0.4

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

---The handiest box of each kind.
---@param tank Tank
---@return table<string, HandyBox>
local function survey(tank)
  local best, prey = {}, target.easiest(tank)
  for _, box in ipairs(tank:bonuses()) do
    ---@cast box HandyBox
    box.detour = detour_to(box, prey)
    local rival = best[box.kind]
    if (not rival or box.detour < rival.detour) and tank:can_reach(box.x, box.z) then
      best[box.kind] = box
    end
  end
  return best
end

---Whether the tank has taken a box since its last think.
---@param tank Tank
---@param kind? string Only a box of this kind.
---@return boolean
function boxes.just_took(tank, kind)
  for _, event in ipairs(senses.events(tank)) do
    if event.kind == "pickup" and (not kind or event.bonus == kind) then
      return true
    end
  end
  return false
end

local handiest, survey_at = {}, 0

---@type fun(tank: Tank): table<string, HandyBox>
local handiest_by_kind = senses.once_a_think(function(tank)
  if node.reached(tank, survey_at) or boxes.just_took(tank) then
    handiest, survey_at = survey(tank), tank.time + SURVEY_SECONDS
  end
  return handiest
end)

---The box of a kind with the shortest detour, of those that the tank can drive to.
---@param tank Tank
---@param kind string Such as `"life"`.
---@return HandyBox?
function boxes.handiest(tank, kind)
  return handiest_by_kind(tank)[kind]
end

return boxes
