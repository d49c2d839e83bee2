-- Two questions lead to each of four answers. The tree remembers nothing, and asks afresh on every think.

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

return ask "is an enemy in sight?" {
  test = is.enemy_in_sight,
  yes = ask "is it close?" { test = is.enemy_within(16), yes = fire "machine gun", no = fire "cannon" },
  no = ask "is it hurt?" { test = is.life_below(0.5), yes = collect "life", no = collect "ammo" },
}
