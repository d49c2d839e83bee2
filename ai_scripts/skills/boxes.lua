-- Which bonus box to go for.
--
--   local box = boxes.handiest(tank, "armour")
--
-- Time spent on a box is time out of the fight. So a box is judged by its detour: its distance, less
-- if it lies toward the easiest prey and more if it lies the other way.

local senses = require("skills.senses")
local target = require("skills.target")

local boxes = {}

-- Within this many metres of its prey a tank is in the fight, and gains nothing by being nearer.
local FIGHT_METRES = 15
-- The prey will have moved by then, so a metre gained or lost on it counts for only this much.
local PREY_SHARE = 0.6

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

---@type fun(tank: Tank): table<string, HandyBox>
local handiest_by_kind = senses.once_a_think(function(tank)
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
end)

---The box of a kind with the shortest detour, of those that the tank can drive to.
---@param tank Tank
---@param kind string Such as `"life"`.
---@return HandyBox?
function boxes.handiest(tank, kind)
  return handiest_by_kind(tank)[kind]
end

return boxes
