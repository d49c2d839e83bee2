-- Each option is worth its need times its nearness.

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

return utility "needs" {
  option "heal" {
    consider "hurt" { input = senses.life, from = 1, to = 0 },
    consider "life is near" { input = metres_to "life", from = 60, to = 0 },
    act = collect "life",
  },
  option "armour up" {
    consider "bare" { input = senses.armour, from = 1, to = 0 },
    consider "armour is near" { input = metres_to "armour", from = 60, to = 0 },
    act = collect "armour",
  },
}
