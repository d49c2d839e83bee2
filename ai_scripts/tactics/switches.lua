-- Which of the tactician's behaviours are switched on. The brain sets them once, and the tactics read them.
--
--   if switches.on.dodges then ... end
--   rule "retreat" { when = switches.condition "retreats" }

local condition = require("lib.condition")
local factory = require("lib.factory")

local switches = {}

---@class TacticianOptions
---@field takes_cover? boolean Hides when it is outmatched, and prefers ground that enemies cannot see.
---@field dodges? boolean Swerves from shells and rockets.
---@field avoids_mines? boolean Drives round the mines that it has seen.
---@field avoids_crossfire? boolean Keeps away from the enemies that it is not fighting.
---@field retreats? boolean Leaves a fight that it is losing, toward life and away from fire.
---@field lays_mines? boolean Drops mines where enemies will drive.
---@field times_boxes? boolean Sets out for a box before it comes back.
---@field denies_boxes? boolean Shoots a box away from an enemy who needs it.
---@field plays_class? boolean Fights as its class is built to.
---@field shares_targets? boolean Tells team-mates of its prey, and joins them on theirs.
---@field plays_objective? boolean Plays for the flags, and keeps out of the storm.
switches.DEFAULTS = {
  takes_cover = true,
  dodges = true,
  avoids_mines = true,
  avoids_crossfire = true,
  retreats = true,
  lays_mines = true,
  times_boxes = true,
  denies_boxes = true,
  plays_class = true,
  shares_targets = true,
  plays_objective = true,
}

---@type TacticianOptions
switches.on = switches.DEFAULTS

---@param options TacticianOptions
function switches.set(options)
  switches.on = options
end

---Holds while a behaviour is switched on.
---@param name string
---@return Condition
function switches.condition(name)
  return condition("it " .. name:gsub("_", " "), function()
    return switches.on[name]
  end)
end
factory.register('switches.condition("retreats")', switches.condition)

return switches
