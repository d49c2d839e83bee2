-- Driving to a bonus box.
--
--   act = collect "ammo"        -- one box
--   act = collect("life", 0.9)  -- one box, and more until life is at 90%
--
-- It succeeds once it has what it came for, and fails when no such box is left within reach.

local boxes = require("skills.boxes")
local declare = require("lib.declare")
local factory = require("lib.factory")
local given = require("skills.given")
local node = require("lib.node")
local routes = require("skills.routes")
local senses = require("skills.senses")

local LEVELS = { life = senses.life, armour = senses.armour, ammo = senses.ammo }

---By kind, when a box was last counted. One box ends one errand, and not the next in a sequence too.
---@type table<string, number>
local counted_at = {}

---The game knows the kinds in the rules, and refuses a misspelt one. This moves the blame to the script's line.
---@param call Subject
---@param tank Tank
---@param kind string
local function check_kind(call, tank, kind)
  local is_known, problem = pcall(tank.nearest_bonus, tank, kind)
  if not is_known then
    local first_line = tostring(problem):match("[^\n]*")
    declare.fail(call, first_line:match("nearest_bonus[^:]*: (.*)") or first_line)
  end
end

---Makes an action that collects boxes of one kind, handiest first.
---@param kind string Such as `"life"`.
---@param enough? number For life, armour or ammo: it goes on until it has this share, from 0 to 1.
---@return Action
local function collect(kind, enough)
  local call = given.call("collect")
  given.kind("collect", kind)
  given.share("collect", enough or 1)
  local name = senses.plain_name(kind)
  local level_of = enough and LEVELS[name]
  if enough and not level_of then
    declare.fail(call, "only life, armour and ammo have a share that is enough")
  end

  ---@param tank Tank
  ---@return boolean
  local function is_done(tank)
    return counted_at[name] ~= tank.time and boxes.just_took(tank, kind) and (not level_of or level_of(tank) >= enough)
  end

  return node.action("drive to " .. kind, {
    sign = boxes.sign(kind),
    tick = function(tank)
      if is_done(tank) then
        counted_at[name] = tank.time
        return "success"
      end
      local box = boxes.handiest(tank, kind)
      if not box then
        check_kind(call, tank, kind)
      end
      if not box or routes.fight_through(tank, box.x, box.z) == "unreachable" then
        return "failure"
      end
      return "running"
    end,
  })
end

return factory.register('collect("life")', collect)
