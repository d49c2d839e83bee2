-- Lesson 10: a decision tree.

local collect = require("skills.collect")
local decision = require("lib.decision")
local is = require("skills.conditions")
local node = require("lib.node")

local ask = decision.ask

---Makes an action that halts, and fires one weapon at the nearest enemy.
---@param weapon string
---@return Action
local function fire(weapon)
  return node.action("fire the " .. weapon, function(tank)
    tank:stop()
    tank:select_weapon(weapon)
    tank:aim_at_tank(tank:enemies()[1].id)
    tank:fire()
    return "running"
  end)
end

-- Tests:   is.enemy_in_sight   is.enemy_within(metres)   is.life_below(share), where 0.5 is half
-- Leaves:  fire "cannon"   fire "machine gun"   collect "life"   collect "ammo"
return ask "is an enemy in sight?" {
  test = is.enemy_in_sight,
  -- YOUR TURN: put another `ask` in place of each of these two leaves.
  yes = fire "cannon",
  no = collect "ammo",
}
