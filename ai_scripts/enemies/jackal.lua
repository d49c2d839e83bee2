-- Jackal: utility scoring. It dares not attack while your gun is on it, and bites when you look away.
-- To beat it, look away on purpose. It stops to bite, so swing round as it calls "Biting!". In a pack, watch your back.

local curve = require("lib.curve")
local moves = require("campaign.moves")
local node = require("lib.node")
local stance = require("skills.stance")
local trees = require("lib.behaviour")
local utilities = require("lib.utility")

local utility, option, consider = utilities.utility, utilities.option, utilities.consider

local BITE_METRES, SAFE_METRES = 20, 40

---How many degrees the prey's gun points away from this tank.
---@param tank Tank
---@return number?
local function degrees_off(tank)
  local prey = moves.prey(tank)
  return prey and prey.visible and math.abs((prey.turret - moves.heading_from(tank, prey) + 180) % 360 - 180) or nil
end

---@param tank Tank
---@return number?
local function metres_off(tank)
  local prey = moves.prey(tank)
  return prey and prey.distance
end

---@param tank Tank
local function back_away(tank)
  stance.face(tank, assert(moves.prey(tank)), SAFE_METRES)
end

---@param tank Tank
local function get_behind(tank)
  local prey = assert(moves.prey(tank))
  moves.go_beside(tank, prey, (prey.turret or 0) + 180, BITE_METRES)
end

local watched = consider "watched" { input = degrees_off, from = 40, to = 10 }
local unwatched = consider "unwatched" { input = degrees_off, from = 10, to = 60 }
local in_reach = consider "in reach" { input = metres_off, from = 36, to = BITE_METRES, curve = curve.logistic(0.5) }
local on_the_scent = consider "on the scent" { input = metres_off, from = 90, to = 0, curve = curve.linear(0.6, 1) }

local bite = trees.sequence "bite" {
  moves.timed("crouch", 1, "Biting!", moves.face_prey),
  moves.volley("cannon", 1, "Biting!"),
}

return utility "jackal" {
  option "cower" { watched, weight = 1.2, sign = "Who, me?", act = node.action("back away", back_away) },
  option "bite"  { unwatched, in_reach, act = bite },
  option "sneak" { on_the_scent, weight = 0.4, sign = "Sneaking", act = node.action("get behind", get_behind) },
  option "prowl" { weight = 0.1, act = moves.hunt() },
}
