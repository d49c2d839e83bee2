-- Driving to a bonus box.
--
--   act = collect "ammo"        -- one box
--   act = collect("life", 0.9)  -- box after box, until life is at 90%
--
-- It succeeds once it has what it came for, and fails when no such box is left within reach.

local boxes = require("skills.boxes")
local given = require("skills.given")
local node = require("lib.node")
local senses = require("skills.senses")

---Makes an action that collects boxes of one kind, handiest first.
---@param kind string Such as `"life"`.
---@param enough? number For life, armour or ammo: it goes on until it has this share, from 0 to 1.
---@return Action
local function collect(kind, enough)
  given.name("collect", kind)
  given.share("collect", enough or 1)
  local level_of = enough and senses[kind]
  return node.action("drive to " .. kind, function(tank)
    if boxes.just_took(tank, kind) and (not level_of or level_of(tank) >= enough) then
      return "success"
    end
    local box = boxes.handiest(tank, kind)
    if not box then
      -- The game knows the kinds in the rules, and refuses a misspelt one.
      tank:nearest_bonus(kind)
    end
    if not box or tank:go_to(box.x, box.z) == "unreachable" then
      return "failure"
    end
    return "running"
  end)
end

return collect
