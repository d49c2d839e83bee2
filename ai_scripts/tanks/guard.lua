-- Nested and parallel state machines. The guard walks its round, fights whoever comes near and runs
-- when hurt. An ammo alarm interrupts any of that, and the round then resumes where it stopped.

local approach = require("skills.approach")
local collect = require("skills.collect")
local condition = require("lib.condition")
local flee = require("skills.flee")
local is = require("skills.conditions")
local machines = require("lib.machine")
local node = require("lib.node")
local search = require("skills.search")
local target = require("skills.target")
local trees = require("lib.behaviour")
local weapons = require("skills.weapons")

local machine, state, to, parallel = machines.machine, machines.state, machines.to, machines.parallel
local all, none = condition.all, condition.none

---Drives to a post, which is given in shares of the map's size so that the round fits any map.
---@param east number
---@param south number
---@return Action
local function walk_to(east, south)
  return node.action("walk", function(tank)
    local x, z = east * tank.map.width, south * tank.map.depth
    tank:draw_circle(x, z, 3, "cyan")
    return tank:go_to(x, z) == "moving" and "running" or "success"
  end)
end

---Fires one weapon for as long as it has rounds, and then the best of the others.
---@param name string
---@return Action
local function fire(name)
  return node.action("aim and fire", {
    sign = "spotted",
    tick = function(tank)
      local enemy = target.to_shoot(tank)
      local best = enemy and weapons.best_against(tank, enemy)
      if enemy and best then
        tank:select_weapon((tank.ammo[name] or 0) > 0 and name or best.name)
        tank:aim_at_tank(enemy.id)
        tank:fire()
      end
      return "running"
    end,
  })
end

---@param tank Tank
---@param shot Event
local function take_fright(tank, shot)
  machines.send(tank, "startle", { delay = 0.5, data = shot })
end

---@param tank Tank
---@param shot Event
local function freeze(tank, shot)
  tank:stop()
  tank:aim_at(shot.x, shot.z)
end

-- `after` keeps it from spinning through posts that it cannot reach.
local round = machine "round" {
  history = true,
  state "north post" { act = walk_to(0, -0.35), to "east post"  { on = "success", after = 1 } },
  state "east post"  { act = walk_to(0.35, 0),  to "south post" { on = "success", after = 1 } },
  state "south post" { act = walk_to(0, 0.35),  to "west post"  { on = "success", after = 1 } },
  state "west post"  { act = walk_to(-0.35, 0), to "sweep"      { on = "success", after = 1 } },
  state "sweep"      { act = search(),          to "north post" { after = 15 } },
}

local intruder = to "fight" { when = is.enemy_within(22) }

local duty = machine "duty" {
  state "patrol"   { act = round, intruder, to "startled" { on = "startle" } },
  state "startled" { enter = freeze, intruder, to "patrol" { after = 1.5 } },
  state "fight" {
    act = parallel "attack" { target.select(), approach() },
    to "run"    { when = is.life_below(0.3) },
    to "patrol" { when = none(is.enemy_within(32)), after = 1 },
  },
  state "run" {
    act = trees.selector "get away" { collect "life", flee() },
    to "patrol" { on = "success", after = 1 },
  },
}

return parallel "guard" {
  machine "alarm" {
    state "on duty" { act = duty, to "rearm" { when = all(is.ammo_below(0.1), is.box_on_map "ammo") } },
    state "rearm" { act = collect "ammo", to "on duty" { on = "success" }, to "on duty" { on = "failure", after = 1 } },
  },
  machine "weapon" {
    state "long range"  { act = fire "cannon",      to "short range" { when = is.enemy_within(12) } },
    state "short range" { act = fire "machine gun", to "long range"  { when = none(is.enemy_within(16)), after = 1 } },
  },
  machine "nerves" {
    state "calm"  { to "jumpy" { on = "heard", action = take_fright } },
    state "jumpy" { to "calm"  { after = 12 } },
  },
}
