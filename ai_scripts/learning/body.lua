-- The body of a bot that learns: what it notices, and the skills that it chooses among.
--
-- `pupil.lua` leaves the choice to a trainer in another program, and `tanks/learner.lua` makes it with the network
-- that came of that. Change a feature or a choice here, and that network must be trained again.

local approach = require("skills.approach")
local boxes = require("skills.boxes")
local collect = require("skills.collect")
local fire_on_the_move = require("skills.fire_on_the_move")
local flee = require("skills.flee")
local machines = require("lib.machine")
local prize = require("skills.prize")
local search = require("skills.search")
local senses = require("skills.senses")
local shoot = require("skills.shoot")
local target = require("skills.target")
local trees = require("lib.behaviour")

local body = {}

-- A distance of this many metres is a nearness of a half.
local HALVING_METRES = 30

body.CHOICES = { "brawl", "fight", "snipe", "close in", "flee", "life", "armour", "ammo", "prize", "boost" }

---From 1 for what is here to 0 for what is nowhere.
---@param thing {distance: number}?
---@return number
local function nearness(thing)
  return thing and HALVING_METRES / (HALVING_METRES + thing.distance) or 0
end

---@param holds any
---@return number
local function one_if(holds)
  return holds and 1 or 0
end

---Numbers of about 0 to 1. None depends on the map, so what is learnt on one can serve on another.
---@param tank Tank
---@return number[]
function body.features(tank)
  local enemy = target.easiest(tank)
  local due = prize.due(tank)
  local features = {
    senses.life(tank),
    senses.armour(tank),
    senses.ammo(tank),
    math.min(1, tank.ammo[tank.weapons[1].name] / 5),
    one_if(tank.shielded),
    one_if(next(tank.boosts)),
    tank.stars / 3,
    nearness(enemy),
    one_if(enemy and enemy.visible),
    one_if(enemy and enemy.shielded),
    one_if(enemy and enemy.boost),
    enemy and (enemy.life or tank.max_life) / tank.max_life or 0,
    enemy and (enemy.armour or 0) / tank.max_life or 0,
    enemy and (tank.life + tank.armour - senses.toughness(tank, enemy)) / tank.max_life or 0,
    nearness(due),
    nearness(boxes.nearest_boost(tank)),
  }
  for _, kind in ipairs({ "life", "armour", "ammo" }) do
    local box = boxes.handiest(tank, kind)
    table.insert(features, nearness(box))
    table.insert(features, nearness(box and { distance = math.max(0, box.detour) }))
  end
  return features
end

---@param tank Tank
---@return Status
local function fetch_a_boost(tank)
  local box = boxes.nearest_boost(tank)
  return box and tank:go_to(box.x, box.z) ~= "unreachable" and "running" or "failure"
end

---A choice that searches for an enemy whenever its own skill has nothing to do.
---@param name string
---@param skill Act
---@return Node
local function choice(name, skill)
  return trees.selector(name) { skill, search() }
end

---@param decide fun(tank: Tank): integer? Gives the index of a choice, or nothing to keep to the last.
---@return Node
function body.brain(decide)
  local skills = {
    shoot(12), shoot(22), shoot(34), approach(), flee(),
    collect "life", collect "armour", collect "ammo", prize.collect(), trees.action("fetch a boost", fetch_a_boost),
  }
  local choices = {}
  for index, name in ipairs(body.CHOICES) do
    choices[index] = choice(name, skills[index])
  end
  ---@param tank Tank
  ---@return string?
  function choices.choose(tank)
    return body.CHOICES[decide(tank)]
  end
  return machines.parallel "learner" { target.select(), machines.alternatives "policy" (choices), fire_on_the_move() }
end

return body
