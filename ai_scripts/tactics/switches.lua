-- Which of the tactician's behaviours are switched on. The brain sets them once, and the tactics read them.
--
--   if switches.on.dodges then ... end
--   rule "retreat" { when = switches.condition "retreats" }

local condition = require("lib.condition")
local factory = require("lib.factory")

local switches = {}

---@class TacticianOptions
---@field dodges? boolean Swerves and dashes from shells and rockets.
---@field angles_hull? boolean Keeps its front toward the guns that are on it.
---@field flanks? boolean Works round to an enemy's side, and shoots at whoever shows a weak one.
---@field takes_cover? boolean Retreats to ground that its pursuer cannot see.
---@field retreats? boolean Leaves a fight that it is losing, toward life and away from fire.
---@field avoids_mines? boolean Drives round the mines that it has seen or laid.
---@field lays_mines? boolean Drops a mine for a pursuer.
---@field shoots_barrels? boolean Sets off a barrel that an enemy is beside.
---@field times_boxes? boolean Sets out for a box before it comes back.
---@field plays_class? boolean Fights as its class is built to.
---@field shares_targets? boolean Tells team-mates of its prey, and joins them on theirs.
---@field plays_objective? boolean Plays for the flags and the zone, and keeps out of the storm.
switches.DEFAULTS = {
  dodges = true,
  angles_hull = true,
  flanks = true,
  takes_cover = true,
  retreats = true,
  avoids_mines = true,
  lays_mines = true,
  shoots_barrels = true,
  times_boxes = true,
  plays_class = true,
  shares_targets = true,
  plays_objective = true,
}

---The switches that there used to be, each with why it is gone.
switches.REMOVED = {
  avoids_crossfire = "it no longer drives round enemies, which cost it more than it saved",
  denies_boxes = "it no longer shoots boxes away, which earned it nothing",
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
