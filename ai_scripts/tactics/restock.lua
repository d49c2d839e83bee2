-- The boxes on the map, and those that are about to come back.
--
-- Nothing tells a tank how long a box stays away, so it times each kind as the match goes on.

local boxes = require("skills.boxes")
local plane = require("tactics.plane")
local senses = require("skills.senses")
local switches = require("tactics.switches")

local restock = {}

-- It looks at no more than this many of the nearest boxes.
local MOST_BOXES = 24
-- A box is expected from this many seconds before it is due, until it is this many late.
local EARLY_SECONDS, LATE_SECONDS = 6, 1
-- A box that the tank takes came from a spot within this many metres.
local OWN_METRES = 6
-- After a gap of this many seconds, as when the tank was dead, it cannot tell when a spot was emptied.
local GAP_SECONDS = 1

---@class Supply: Bonus
---@field wait number? The seconds until it is back, if it is away.

---When each empty spot was first seen empty, and the shortest absence yet seen of each kind.
---@type table<integer, number>, table<string, number>
local emptied_at, absences = {}, {}
---Whether each spot had its box at the last look. It is nothing for a spot that was too far to look at.
---@type table<integer, boolean>
local was_full = {}
local looked_at = 0

---Notes whether a spot has its box, and says in how many seconds an empty one will, if that is known.
---@param tank Tank
---@param spot Bonus
---@param is_full boolean
---@param metres number
---@return number?
local function watch(tank, spot, is_full, metres)
  local id, kind = spot.id, spot.kind
  if is_full and emptied_at[id] then
    absences[kind], emptied_at[id] = math.min(absences[kind] or math.huge, tank.time - emptied_at[id]), nil
  elseif not is_full and (was_full[id] or metres < OWN_METRES and boxes.just_took(tank, kind)) then
    emptied_at[id] = tank.time
  end
  was_full[id] = is_full
  return emptied_at[id] and absences[kind] and emptied_at[id] + absences[kind] - tank.time
end

---The nearest boxes, and then the spots among them where one is expected. Ask for it twice a second or so.
---@param tank Tank
---@return Supply[]
function restock.supplies(tank)
  local found, is_full = tank:bonuses(nil, MOST_BOXES), {}
  ---@cast found Supply[]
  if not switches.on.times_boxes then
    return found
  elseif tank.time - looked_at > GAP_SECONDS then
    was_full = {}
  end
  looked_at = tank.time
  for _, box in ipairs(found) do
    is_full[box.id] = true
  end
  local horizon = #found == MOST_BOXES and found[#found].distance or math.huge
  for _, spot in ipairs(senses.spots(tank)) do
    local metres = plane.distance(tank.x, tank.z, spot.x, spot.z)
    if metres >= horizon then
      was_full[spot.id] = nil
    else
      local wait = watch(tank, spot, is_full[spot.id] == true, metres)
      if wait and wait < EARLY_SECONDS and wait > -LATE_SECONDS then
        found[#found + 1] =
          { id = spot.id, kind = spot.kind, lasts = spot.lasts, x = spot.x, z = spot.z, distance = metres, wait = wait }
      end
    end
  end
  return found
end

return restock
