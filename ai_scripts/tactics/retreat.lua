-- Leaving a fight: away from fire, and toward the box that the tank wants most. The gun is not its
-- business, so the tank goes on shooting.

local danger = require("tactics.danger")
local factory = require("lib.factory")
local footwork = require("tactics.footwork")
local manoeuvre = require("tactics.manoeuvre")
local node = require("lib.node")
local plane = require("tactics.plane")
local supplies = require("tactics.supplies")

-- It fears fire this many times as much as in a fight, and each metre from the box costs this much.
local FEAR = 2
local METRE_COST = 1.5

---Makes an action that retreats. It fails with no room to manoeuvre and no box to make for.
---@return Action
local function retreat()
  return node.action("fall back", function(tank)
    local box = supplies.wanted(tank)
    local drove = manoeuvre.drive(tank, function(path)
      local metres = box and plane.distance(path[#path].x, path[#path].z, box.x, box.z) or 0
      return danger.of_being_hit(tank, path) + FEAR * danger.of_fire(tank, path) + METRE_COST * metres
    end)
    return (drove or box and footwork.go(tank, box.x, box.z) ~= "unreachable") and "running" or "failure"
  end)
end

return factory.register("retreat()", retreat)
