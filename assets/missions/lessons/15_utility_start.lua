-- Lesson 15: utility scoring.

local collect = require("skills.collect")
local senses = require("skills.senses")
local utilities = require("lib.utility")

local utility, option, consider = utilities.utility, utilities.option, utilities.consider

---Makes an input: the distance to the nearest box of a kind, or nil if there is none.
---@param kind string
---@return fun(tank: Tank): number?
local function metres_to(kind)
  return function(tank)
    local box = tank:nearest_bonus(kind)
    return box and box.distance
  end
end

-- A consideration scores 0 when its input is at `from`, and 1 when it is at `to`.
-- senses.life and senses.armour are inputs too, from 0 (empty) to 1 (full).
return utility "needs" {
  option "heal" {
    consider "hurt" { input = senses.life, from = 1, to = 0 },
    -- YOUR TURN: consider how near the life box is.
    act = collect "life",
  },
  option "armour up" {
    -- YOUR TURN: consider how much armour is missing.
    consider "armour is near" { input = metres_to "armour", from = 60, to = 0 },
    act = collect "armour",
  },
}
